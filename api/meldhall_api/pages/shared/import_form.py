"""The form that every import's page has: the sheet, and the choices about how to read it."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Awaitable, Callable, Iterable, Iterator
from hashlib import sha256
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode

import msgspec

from meldhall_api.pages.shared.forms import BadField, validated_struct
from meldhall_api.pages.shared.page_request import PageRequest
from meldhall_engine.refusals import Invalid, Malformed
from meldhall_engine.text.notation import code_in_words
from meldhall_engine.text.whole_numbers import whole_number
from meldhall_service.accounts.name_matching import is_player_id
from meldhall_service.spreadsheets.choices import Choices, parse_row_ranges
from meldhall_service.spreadsheets.reading import NotImported
from meldhall_service.spreadsheets.rows import MOST_BYTES

Report = TypeVar("Report")
_Pairs = list[tuple[str, str]]

# A browser will not send a file twice, so a preview's form carries it back as base64.
LARGEST = MOST_BYTES * 3 // 2

_SINGLE = ("sheet", "header", "dates", "date", "forget")
_OF_ONE_SHEET = ("header", "column", "only", "skip", "keep")
_WORDS = {
    "sheet": "Read the sheet {}",
    "header": "The headings are in row {}",
    "column": "Column {} is {}",
    "only": "Read only the rows where {} is “{}”",
    "skip": "Leave out the rows where {} is “{}”",
    "keep": "Read the rows where {} is “{}”",
    "same": "{} is {}",
    "new": "{} is a new player",
    "dates": "Dates have the {}",
    "date": "Games with no date were played on {}",
    "forget": "Forget my choices for earlier files",
}


class ImportForm:
    """A spreadsheet that was posted, with the choices about how to read it.

    A control's value is the query that the API would take for it, so they all read alike.
    """

    def __init__(self, request: PageRequest, data: bytes, carried: dict[str, str]) -> None:
        self._request, self.data, self.carried = request, data, carried
        self._earlier = _parse_choices(request.form_data.all("chosen"))
        self._chosen = self._with_new_choices()

    @classmethod
    async def read(cls, request: PageRequest) -> "ImportForm":
        """Take the spreadsheet from an upload, a preview's hidden field, or pasted text."""
        try:
            data = await request.upload("file") or urlsafe_b64decode(request.form_data.raw("kept"))
        except ValueError:
            detail = "The file was damaged on its way. Choose it again."
            raise Malformed("bad_form", detail) from None
        if data:
            return cls(request, data, {"kept": urlsafe_b64encode(data).decode()})
        if not (text := request.form_data.raw("text")).strip():
            raise BadField("text", "Paste something here, or choose a file that is not empty.")
        return cls(request, text.encode(errors="replace"), {"text": text})

    async def send(self, run: Callable[[Choices, bool], Awaitable[Report]]) -> Report:
        """Preview the spreadsheet, or import it.

        `run` takes the choices, and whether only to preview. It imports only what was shown.
        """
        request = self._request
        try:
            if request.form_data.flag("import") and not request.form_data.flag("look"):
                if request.form_data.raw("shown") in ("", self.fingerprint):
                    return await run(self.choices, False)
                detail = "Nothing is saved yet. Look over what your changes do, and then go on."
                request.refusal = Invalid("changed_choices", detail)
        except NotImported:
            pass  # The preview says why.
        try:
            return await run(self.choices, True)
        except Invalid as refusal:
            if refusal.code not in ("bad_choice", "bad_form"):
                raise
            request.refusal, self._chosen = refusal, self._earlier
            return await run(self.choices, True)

    @property
    def choices(self) -> Choices:
        fields: dict[str, Any] = {}
        for name, value in self._chosen:
            fields[name] = value if name in _SINGLE else [*fields.get(name, ()), value]
        if (header := whole_number(fields.get("header", ""))) is not None:
            fields["header"] = header
        return validated_struct(Choices, **fields | {"forget": "forget" in fields})

    @property
    def fingerprint(self) -> str:
        """A digest of the choices, to tell whether they are those that the preview showed."""
        return sha256(msgspec.json.encode(self._chosen)).hexdigest()[:12]

    @property
    def left_out(self) -> set[int]:
        return parse_row_ranges(self.choices.skip)

    def made(self) -> Iterator[tuple[str, str]]:
        """Each choice so far: the value of its control, and its words."""
        for name, value in self._chosen:
            yield urlencode({name: value}), _choice_in_words(name, value)

    @staticmethod
    def query(parameters: dict[str, Any]) -> str:
        return urlencode(parameters, doseq=True)

    def _with_new_choices(self) -> _Pairs:
        form_data = self._request.form_data
        new = _parse_choices(
            value for name, value in form_data if name.partition("-")[0] == "choice"
        )
        new += [(name, form_data.raw(name).strip()) for name in ("header", "skip", "date")]
        for name, one, other in (("only", "filter", "value"), ("same", "spelling", "player")):
            if form_data.raw(one).strip() and (name == "only" or form_data.raw(other).strip()):
                new.append((name, f"{form_data.raw(one).strip()}={form_data.raw(other).strip()}"))
        chosen = self._earlier + [(name, value) for name, value in new if value]
        if dict(chosen).get("sheet", form_data.raw("sheet_shown")) != form_data.raw("sheet_shown"):
            chosen = [(name, value) for name, value in chosen if name not in _OF_ONE_SHEET]
        # A later choice about the same thing takes the place of an earlier one.
        return list({_choice_key(name, value): (name, value) for name, value in chosen}.values())


def _parse_choices(queries: Iterable[str]) -> _Pairs:
    return [pair for query in queries for pair in parse_qsl(query) if pair[0] in _WORDS]


def _choice_key(name: str, value: str) -> tuple[str, str]:
    """What a choice is about, so that a later one about the same thing can replace it."""
    if name in ("column", "same"):
        return name, value.rpartition("=")[0]
    return name, "" if name in _SINGLE else value


def _choice_in_words(name: str, value: str) -> str:
    if name in ("skip", "keep") and "=" not in value:
        verb, noun = "Leave out" if name == "skip" else "Read", "row" if value.isdigit() else "rows"
        return f"{verb} {noun} {value}"
    if (name, value) == ("header", "0"):
        return "There are no headings"
    if (name, value) == ("new", "*"):
        return "Every other doubtful name is a new player"
    if _WORDS[name].count("{}") < 2:
        return _WORDS[name].format(code_in_words(value) if name == "dates" else value)
    left, _, right = value.rpartition("=") if name in ("column", "same") else value.partition("=")
    right = "the player whom you chose" if is_player_id(right) else right
    return _WORDS[name].format(left.removeprefix("$"), "not read" if right == "ignore" else right)
