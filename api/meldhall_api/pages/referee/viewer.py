"""The one viewer, for a hand played here, a typed record and a dispute's record.

The page holds every step. Whatever changes says in which steps it is seen, so the server can show
any one of them, and the script needs to know nothing about pinochle.
"""

import asyncio
from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from typing import Annotated, Any, NamedTuple

from litestar.params import QueryParameter

from meldhall_api.pages.referee import words
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_engine.audit.walkthrough import Walkthrough, walk_through
from meldhall_engine.cards import PLACE, Card
from meldhall_engine.core.seats import Seat
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import HandRecord, write_record
from meldhall_engine.text.notation import points_as_written, write_rules
from meldhall_service.audits import reviews

AtStep = Annotated[int, QueryParameter(ge=0)]


class HeldCardSpan(NamedTuple):
    """A card that is in a hand from step `first` to `last`.

    In the steps `proves` it shows up a renege.
    """

    card: Card | None
    first: int
    last: int
    proves: list[int]


async def render_hand(
    request: PageRequest,
    template: str,
    record: HandRecord,
    step: int,
    names: Mapping[Seat, str],
    **values: Any,
) -> Html:
    """Render the viewer for a hand, in a template that extends `referee/viewer.html`."""
    walk, review = await asyncio.to_thread(walk_through, record), None
    if "solve" in request.query_params:
        try:
            review = (await reviews.audit_hand(request.ctx, request.viewer, record, True)).review
        except reviews.SolverBusy as refusal:
            request.refusal = refusal
    return request.render(
        f"referee/{template}",
        walk=walk,
        review=review,
        slips={(p.trick, p.seat): p for p in (review.plays if review else ()) if p.gave_away},
        now=min(step, len(walk.steps)),
        held={seat: held_by(walk, seat) for seat in walk.hands},
        names=names,
        words=words,
        written=lambda points: points_as_written(record.rules, points),
        rules_line=write_rules(record.rules),
        has_changes=record.rules != PRESETS[record.rules.preset],
        text=write_record(record),
        **values,
    )


def held_by(walk: Walkthrough, seat: Seat) -> list[HeldCardSpan]:
    """List every card that a seat holds at any step, and when."""
    hands = [Counter(each[seat]) for each in (walk.hands, *(step.hands for step in walk.steps))]
    proofs = [
        (step.number, found.proof.card)
        for step in walk.steps
        for found in step.findings
        if step.seat == seat and found.kind == "renege" and found.proof and found.proof.card
    ]
    held = []
    for card in sorted(set().union(*hands), key=lambda card: PLACE[card] if card else len(PLACE)):
        for copy in range(max(hand[card] for hand in hands)):
            there = [hand[card] > copy for hand in hands]
            for is_there, run in groupby(range(len(hands)), there.__getitem__):
                steps = list(run)
                proves = [at for at, proof in proofs if proof == card and at in steps and not copy]
                if is_there:
                    held.append(HeldCardSpan(card, steps[0], steps[-1], proves))
    return held
