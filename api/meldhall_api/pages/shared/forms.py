"""Reading the fields of a posted form, and showing a refused form again."""

from collections.abc import Collection, Iterable, Iterator
from datetime import date
from typing import TypeVar

import msgspec

from meldhall_engine.refusals import Invalid, Refusal
from meldhall_engine.text.whole_numbers import whole_number

Choice = TypeVar("Choice", bound=str)
Checked = TypeVar("Checked")


class BadField(Invalid):
    """A refusal that the form shows beside one of its fields."""

    def __init__(self, field: str, detail: str) -> None:
        super().__init__("bad_field", detail)
        self.field = field


class FormData:
    """The fields of a form, as they were typed.

    A method that checks a field takes its `label`, with which a refusal begins.
    """

    def __init__(self, fields: Iterable[tuple[str, str]] = ()) -> None:
        self._values: dict[str, list[str]] = {}
        for name, value in fields:
            self._values.setdefault(name, []).append(value)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return ((name, value) for name, values in self._values.items() for value in values)

    def all(self, name: str) -> list[str]:
        """Every value of a field, as for a group of tick boxes."""
        return self._values.get(name, [])

    def raw(self, name: str) -> str:
        """A field's last value, unchecked, or else the empty string."""
        return self._values.get(name, [""])[-1]

    def flag(self, name: str) -> bool:
        """Whether a box was ticked, or a button pressed."""
        return bool(self.raw(name))

    def maybe_text(self, name: str, label: str, longest: int = 200) -> str | None:
        text = self.raw(name).strip()
        if len(text) > longest:
            raise BadField(name, f"{label}: use at most {longest:,} characters.")
        return text or None

    def text(self, name: str, label: str, longest: int = 200) -> str:
        return _required(self.maybe_text(name, label, longest), name, label)

    def maybe_number(self, name: str, label: str, low: int, high: int) -> int | None:
        text = self.raw(name).strip()
        if not text:
            return None
        number = whole_number(text)
        if number is None or not low <= number <= high:
            raise BadField(name, f"{label}: give a whole number from {low:,} to {high:,}.")
        return number

    def number(self, name: str, label: str, low: int, high: int) -> int:
        return _required(self.maybe_number(name, label, low, high), name, label)

    def maybe_date(self, name: str, label: str) -> date | None:
        """A date as a browser's date box sends it."""
        text = self.raw(name).strip()
        try:
            return date.fromisoformat(text) if text else None
        except ValueError:
            raise BadField(name, f"{label}: write it year first, as in 2026-03-27.") from None

    def choice(self, name: str, label: str, choices: Collection[Choice]) -> Choice:
        for choice in choices:
            if choice == self.raw(name):
                return choice
        raise BadField(name, f"{label}: choose one.")


def _required(value: Checked | None, name: str, label: str) -> Checked:
    if value is None:
        raise BadField(name, f"{label}: fill this in.")
    return value


def validated_struct(kind: type[Checked], **fields: object) -> Checked:
    """Build a struct and hold it to its limits, as the API does. Its constructor checks none."""
    try:
        return msgspec.convert(msgspec.to_builtins(fields), kind)
    except msgspec.ValidationError as error:
        raise Invalid("bad_form", f"That cannot be used: {str(error)[:200]}.") from None


class FormState:
    """A form as it is to be shown: fresh, or as it was typed if it was refused."""

    def __init__(self, action: str, form: FormData | None, refusal: Refusal | None) -> None:
        self.action = action
        self._form = form
        self._refusal = refusal

    @property
    def refused(self) -> bool:
        return self._refusal is not None

    def filled(self, form: FormData) -> "FormState":
        """The same form with these answers in place of its usual ones, unless it was refused."""
        return self if self.refused else FormState(self.action, form, None)

    def value(self, name: str, default: object = "") -> str:
        if self._form is None or not self._form.all(name):
            return "" if default is None else str(default)
        return self._form.raw(name)

    def has(self, name: str, value: object, default: bool) -> bool:
        """Whether this box is ticked, or this option chosen."""
        return default if self._form is None else str(value) in self._form.all(name)

    def error(self, name: str) -> str | None:
        refusal = self._refusal
        return refusal.detail if isinstance(refusal, BadField) and refusal.field == name else None
