"""The question that is asked before a person is added under a name like a member's."""

from meldhall_api.pages.shared.page_request import PageRequest
from meldhall_api.pages.shared.questions import Answer, Question
from meldhall_service.accounts.name_matching import name_key
from meldhall_service.members import doubles


async def check_not_likely_double(request: PageRequest, name: str) -> None:
    """Ask about a likely double, unless that has been answered. The very same name is not asked."""
    alike = [
        each.name for each in await doubles.with_similar_name(request.ctx, request.caller, name)
    ]
    if alike and name_key(name) not in map(name_key, alike) and not request.form_data.flag("new"):
        detail = f"{name} may be a member already. Is it {' or '.join(alike)}? Nobody was added."
        raise Question("likely_double", detail, Answer(f"No, add {name}", "new"))
