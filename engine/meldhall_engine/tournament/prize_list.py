"""The prizes that a director offers, and the pot that pays them. Money is in whole cents."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta, Struct

from meldhall_engine.refusals import Invalid
from meldhall_engine.streams.text_refs import TextRef
from meldhall_engine.text.money import Currency, write_percent

PrizeKind = Literal["place", "high_game", "high_round"]

MAX_PRIZES = 200
MAX_PLACE = 200
MAX_CENTS = 100_000_000
# Shares are in hundredths of a percent.
WHOLE_POT = 10_000

Cents = Annotated[int, Meta(ge=0, le=MAX_CENTS, description="In cents.")]
Ordinal = Annotated[int, Meta(ge=1, le=MAX_PLACE)]


class PrizeRule(Struct, frozen=True, kw_only=True):
    """What a prize is given for, and its fixed sum if it has one."""

    kind: PrizeKind = "place"
    place: Annotated[Ordinal, Meta(description="1 is the best of those in the running.")] = 1
    flight: Annotated[Ordinal | None, Meta(description="Only this flight is in the running.")] = (
        None
    )
    round: Annotated[
        Ordinal | None, Meta(description="A high score counts in this round of stage 1 alone.")
    ] = None
    either_partner: Annotated[bool, Meta(description="One partner with the tag is enough.")] = False
    cents: Cents | None = None


class PotRule(Struct, frozen=True, kw_only=True):
    """The pot is `pot` and a `fee` from each player."""

    pot: Cents = 0
    fee: Cents = 0
    currency: Currency = "$"
    one_each: Annotated[bool, Meta(description="Nobody takes a second prize.")] = False


class PrizeCategory(NamedTuple):
    """What the prizes that are given down one ranking have in common."""

    kind: PrizeKind
    flight: int | None
    round: int | None
    tag: TextRef | None
    either_partner: bool


class Prize(PrizeRule, frozen=True, kw_only=True):
    """One prize on offer. With neither `cents` nor a `share` it is a trophy, or an honour."""

    share: int | None = None
    tag: TextRef | None = None
    title: TextRef | None = None

    @property
    def contest(self) -> PrizeCategory:
        return PrizeCategory(self.kind, self.flight, self.round, self.tag, self.either_partner)


class PrizeList(PotRule, frozen=True, kw_only=True):
    """A tournament's prizes, in the order in which they are given, and its pot."""

    prizes: tuple[Prize, ...] = ()

    @property
    def tags(self) -> list[TextRef]:
        return list(dict.fromkeys(prize.tag for prize in self.prizes if prize.tag))


def checked_prizes(prizes: Iterable[Prize]) -> tuple[Prize, ...]:
    """Refuse prizes that cannot be given, and put the others in the order of giving."""
    prizes = list(prizes)
    if len(prizes) > MAX_PRIZES:
        raise Invalid("too_many_prizes", f"A tournament has at most {MAX_PRIZES} prizes.")
    for prize in prizes:
        if prize.cents is not None and prize.share is not None:
            raise Invalid("bad_prize", "A prize is a fixed sum or a share of the pot, not both.")
        if prize.round and prize.kind == "place":
            raise Invalid("bad_prize", "Only a high game or a high round can be for one round.")
        if prize.either_partner and not prize.tag:
            raise Invalid("bad_prize", "One partner can be enough only in a prize for a tag.")
    for (_, place), count in Counter((each.contest, each.place) for each in prizes).items():
        if count > 1:
            advice = "Give it another place, or change the one that is there."
            raise Invalid("prize_twice", f"That prize is listed for place {place} twice. {advice}")
    if (shared := sum(prize.share or 0 for prize in prizes)) > WHOLE_POT:
        raise Invalid("over_the_pot", f"The shares would add up to {write_percent(shared)}.")

    contests = list(dict.fromkeys(prize.contest for prize in prizes))

    def order(prize: Prize) -> tuple[int, ...]:
        kind, listed = get_args(PrizeKind).index(prize.kind), contests.index(prize.contest)
        return kind, bool(prize.tag), prize.flight or 0, prize.round or 0, listed, prize.place

    return tuple(sorted(prizes, key=order))
