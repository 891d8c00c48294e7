"""What describes a house rule, and how descriptions are attached to the fields of `Rules`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args, get_type_hints

from msgspec import UNSET, Meta, Struct, UnsetType

Section = Literal["The deal", "Bidding", "Meld", "Play", "Scoring"]
# A sentence that is said unless the rule is off or 0; a sentence for each of the rule's values;
# or a function of the whole rule set. `rule_sheet.game_rules` fills in the sentences' {blanks}.
SheetText = str | Mapping[Any, str] | Callable[[Any], Iterable[str]]
YES_OR_NO = {True: "Yes", False: "No"}


@dataclass(frozen=True, kw_only=True)
class HouseRule:
    """One option of a game, with its limits and all the words for it."""

    # For the API.
    help: str
    # For the form. A rule with no section is not among those that the form offers to change.
    label: str
    section: Section | None
    hint: str | None = None
    # A number's least and greatest values, or the label of each value that can be chosen.
    limits: tuple[int, int] | None = None
    answers: Mapping[Any, str] | None = None
    # For the rules sheet. None where the sentence of another rule gives this one's value too.
    sheet: SheetText | None
    # For a rule whose default is `UNSET`: the value that this stands for.
    when_unset: Any = 0
    # False if the audit of a single hand cannot depend on it.
    about_a_hand: bool = True
    # Taken from the field.
    name: str = ""

    @property
    def meta(self) -> Meta:
        """The annotation that makes msgspec check the limits and put the help in the schema."""
        least, most = self.limits or (None, None)
        return Meta(description=self.help, ge=least, le=most, extra={"house_rule": self})

    def value_in(self, rules: Struct) -> Any:
        value = getattr(rules, self.name)
        return self.when_unset if value is UNSET else value

    def sentences(self, rules: Struct) -> list[str]:
        """What the rules sheet says of this rule, with the blanks not yet filled in."""
        value = self.value_in(rules)
        if callable(self.sheet):
            return list(self.sheet(rules))
        if isinstance(self.sheet, Mapping):
            return [self.sheet[value]] if value in self.sheet else []
        return [self.sheet] if self.sheet and value else []


def house_rules_of(struct: type[Struct]) -> dict[str, HouseRule]:
    """Collect the descriptions from a struct's annotations, by name and in its order."""
    found = {}
    for name, hint in get_type_hints(struct, include_extras=True).items():
        if annotated := get_args(hint):
            kind, meta = get_args(annotated[0]) if UnsetType in annotated else annotated
            rule = meta.extra["house_rule"]
            answers = YES_OR_NO if kind is bool else rule.answers
            found[name] = replace(rule, name=name, answers=answers)
    return found
