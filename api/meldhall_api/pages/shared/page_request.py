"""A browser's request, and the two replies to it: a page, or being sent on to one."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any, cast
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from litestar import Response
from litestar.datastructures import Cookie, UploadFile
from markupsafe import Markup, escape

from meldhall_api.pages.shared import cookies
from meldhall_api.pages.shared.forms import FormData, FormState
from meldhall_api.pages.shared.templating import templates
from meldhall_api.web.addresses import public_url
from meldhall_api.web.api_request import LONGEST_KEY, ApiRequest
from meldhall_api.web.problems import status_code_and_detail
from meldhall_client.loopback import is_loopback
from meldhall_engine.chain import join_with_lengths
from meldhall_engine.refusals import Refusal
from meldhall_service.accounts import browser_passes, sign_in
from meldhall_service.accounts.sign_in import Pass
from meldhall_service.runtime.callers import Caller, Unauthenticated
from meldhall_service.store.request_keys import RequestKey

Html = Response[str]

_LONGEST_NOTICE = 300


class PageRequest(ApiRequest):
    """A request for a page, or a post of a form.

    In an action, `form_data` is the form. While its page is shown again, `refusal` says why.
    """

    form_data = FormData()
    refusal: Refusal | None = None
    shown_at: str | None = None
    # What `only_for` takes for the reader's own, such as their entrant's id.
    own: frozenset[str] = frozenset()
    # Stands either side of the content of a page that is to be shared.
    content_mark = Markup()

    @property
    def caller(self) -> Caller:
        """Whoever is signed in for this page. A stranger is refused."""
        if self.viewer is None:
            raise Unauthenticated("not_signed_in", "You need to sign in for that.")
        return self.viewer

    @property
    def holder(self) -> Pass | None:
        """Whose browser this is, even where their pass is no good. `viewer` says what it may do."""
        holder: Pass | None = self.scope.get("auth", (None, []))[0]
        return holder

    @property
    def passes(self) -> list[Pass]:
        """All that this browser holds, newest first: a full sign-in, cards, and a guest's name."""
        passes: list[Pass] = self.scope.get("auth", (None, []))[1]
        return passes

    @property
    def is_shut_out(self) -> bool:
        """Whether the site is for members only, and this browser is no member's."""
        if not self.ctx.settings.members_only:
            return False
        # On an unknown address no session has been read, so a cookie has the benefit of the doubt.
        if "auth" not in self.scope:
            return not self.cookies.get(cookies.SESSION)
        return all(each.guest for each in self.passes)

    async def sign_in(self, player: str, used: Pass | None = None) -> Cookie:
        """Give the browser one more session. It keeps those of other kinds."""
        new = await sign_in.open_session(self.ctx, player, used, self.passes)
        displaced = browser_passes.passes_replaced_by(self.passes, new)
        await sign_in.sign_out(self.ctx, displaced)
        kept = (each for each in self.passes if each not in displaced)
        return cookies.session_cookie(self, (new, *kept))

    @property
    def page_url(self) -> str:
        """The page's own address, which after a refusal is not the request's."""
        query = f"?{self.url.query}" if self.url.query else ""
        return (self.shown_at or quote(self.url.path)) + query

    @property
    def public_url(self) -> str:
        return public_url(self.ctx.settings, self)

    @property
    def is_only_local(self) -> bool:
        """Whether no other device could open a link that this server gives out."""
        return is_loopback(urlsplit(self.public_url).hostname or "")

    async def read_form(self) -> None:
        """Read the posted fields into `form_data`."""
        fields: Iterable[tuple[str, object]]
        if self.content_type[0] == "application/x-www-form-urlencoded":
            # Litestar drops blank fields, and one that was emptied would come back filled in.
            fields = parse_qsl((await self.body()).decode(errors="replace"), keep_blank_values=True)
        else:
            fields = (await self.form()).multi_items()
        self.form_data = FormData((name, value) for name, value in fields if isinstance(value, str))

    async def upload(self, name: str) -> bytes:
        """Return the content of an uploaded file, which is empty if none was chosen."""
        file = (await self.form()).get(name)
        return await file.read() if isinstance(file, UploadFile) else b""

    async def idempotency_key(self) -> RequestKey | None:
        """The key that makes a double click act once. Each form that is shown has its own."""
        key = self.form_data.raw("_key")
        if not key.isalnum() or len(key) > LONGEST_KEY:
            return None
        fields = (part.encode(errors="replace") for field in self.form_data for part in field)
        fingerprint = sha256(join_with_lengths(self.url.path.encode(), *fields)).hexdigest()
        # Going back and sending the form with other answers is a new request, not a misuse.
        return RequestKey(self.caller.id, f"form {fingerprint}", b"", self.ctx.now())

    def form_state(self, action: str) -> FormState:
        """The state in which to show the form that posts to `action`."""
        if self.refusal and action.partition("?")[0] == self.url.path:
            return FormState(action, self.form_data, self.refusal)
        return FormState(action, None, None)

    @property
    def is_refresh(self) -> bool:
        """Whether a page that is open asks for its live part again."""
        return "meldhall-refresh" in self.headers

    def only_for(self, owners: str, html: str) -> Markup:
        """Show something, such as a highlight, to a reader who owns one of these ids.

        It must be no secret, and then it may be on a shared page.
        """
        return Markup() if self.own.isdisjoint(owners.split()) else escape(html)

    def milliseconds_until(self, deadline: int) -> Markup:
        return escape(deadline - self.ctx.now())

    def render(self, template: str, /, **values: Any) -> Html:
        """Reply with a page from `templates/`. The template is given this request as `request`."""
        # A live part that refreshes itself must not take a notice meant for the whole page.
        notice = "" if self.is_refresh else unquote(self.cookies.get(cookies.NOTICE, ""))
        page = templates.get_template(f"{template}.html")
        taken = [cookies.make_cookie(self, cookies.NOTICE, "")] if notice else []
        return self.reply(page.render(request=self, notice=notice, **values), *taken)

    def reply(self, html: str | bytes, *also: Cookie) -> Html:
        return Response(
            cast(str, html),  # Litestar sends bytes as they are.
            status_code=status_code_and_detail(self.refusal)[0] if self.refusal else 200,
            media_type="text/html",
            headers={"Cache-Control": "no-store"},
            cookies=also,
        )

    def redirect(self, path: str, notice: str = "", *also: Cookie) -> Html:
        """Send the browser on to `path`, where `notice` is shown once."""
        if notice:
            said = quote(notice[:_LONGEST_NOTICE], safe="")
            also += (cookies.make_cookie(self, cookies.NOTICE, said, seconds=30),)
        return Response(
            "", status_code=303, media_type="text/html", headers={"Location": path}, cookies=also
        )
