"""Saving house rules under a name, and deleting them."""

from litestar import get

from meldhall_api.pages.desk import house_rules
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.questions import Answer, Question
from meldhall_engine.refusals import Conflict
from meldhall_engine.text.notation import write_rules
from meldhall_service.tournaments import saved_rules

_SAVED = "/rules/saved"


@get(_SAVED)
async def saved_rules_page(request: PageRequest) -> Html:
    saved = await saved_rules.list_all(request.ctx, request.caller)
    listed = [
        (each, write_rules(each.rules), house_rules.summarise_changes(each.rules)) for each in saved
    ]
    values = house_rules.form_values(saved)
    return request.render("desk/saved_rules", listed=listed, saving=True, **values)


@action(_SAVED, saved_rules_page)
async def save_rules(request: PageRequest) -> Html:
    ctx, caller, form = request.ctx, request.caller, request.form_data
    name, rules = form.text("name", "Name"), house_rules.read_rules(form)
    try:
        saved = await saved_rules.save(ctx, caller, name, rules, replace=form.flag("replace"))
    except Conflict as refusal:
        if refusal.code != "name_taken":
            raise
        replace = Answer("Replace them", "replace", "yes")
        detail = f"{refusal.detail} Replacing them changes no tournament that has been created."
        raise Question(refusal.code, detail, replace) from None
    return request.redirect(_SAVED, f"Saved {saved.name}. Choose it when you create a tournament.")


@action(f"{_SAVED}/delete", saved_rules_page)
async def delete_rules(request: PageRequest) -> Html:
    await saved_rules.delete(request.ctx, request.caller, request.form_data.text("saved", "Rules"))
    return request.redirect(_SAVED, "Deleted. Tournaments that chose those rules keep them.")
