"""Who is playing: entries, check-in, seeds, withdrawals, substitutes and swaps."""

from collections.abc import Iterable
from typing import get_args

from litestar import get

from meldhall_api.pages.desk.frame import DESK, desk_url, load_desk, render_desk, run_desk_command
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import BadField, FormData
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_words import TournamentWords
from meldhall_api.web.parameters import PathId
from meldhall_engine.tournament import Amend, ChangeEntries, SetPresence, Swap, Tournament
from meldhall_engine.tournament.commands import CheckInAll
from meldhall_engine.tournament.draws.swaps import swappable_rounds
from meldhall_engine.tournament.entry_changes import first_round_of, is_removable
from meldhall_engine.tournament.scores.adjustments import adjustable_stages
from meldhall_engine.tournament.setup import MAX_KNOCKOUT_ENTRANTS, Presence
from meldhall_service.accounts.name_matching import name_key
from meldhall_service.store.paging import EVERYTHING
from meldhall_service.tournaments import adjustments, entries, entry_by_name, reports, self_entry

_PLAYERS = f"{DESK}/players"
_ENTRANT = f"{DESK}/entrants/{{entrant:str}}"
_MOST_SUGGESTED = 2000
_NEW = "new"
_PRESENCE_NOTICES = {
    "present": "Playing: {}.",
    "expected": "Not checked in: {}.",
    "withdrawn": "{} withdrew.",
    "no_show": "{} did not come.",
}


async def _name_suggestions(request: PageRequest, words: TournamentWords) -> list[str]:
    known = (await entry_by_name.known_players_for(request.ctx, words.state)).names
    others = {name for id_, name in known.items() if id_ not in words.state.entered}
    return sorted(others, key=name_key)[:_MOST_SUGGESTED]


def _typed_player(form: FormData, field: str, label: str) -> str:
    """Return the name in a box, or the id that was then chosen of several who have that name."""
    name = form.text(field, label)
    chosen, _, for_name = form.raw(f"{field}-is").partition(" ")
    return chosen[:64] if for_name == name and chosen != _NEW else name


def _said_to_be_new(form: FormData) -> list[str]:
    """The names that are like a member's, and that the director has said are somebody else's."""
    answers = (form.raw(f"{field}-is").partition(" ") for field in ("player", "partner"))
    return [name for chosen, _, name in answers if chosen == _NEW]


def typed_players(form: FormData, size: int) -> tuple[list[str], list[str]]:
    """Read an entrant's names, and those of them that are said to be new."""
    boxes = [("player", "Name"), ("partner", "Partner")][:size]
    return [_typed_player(form, *box) for box in boxes], _said_to_be_new(form)


def _sorted_by_name(words: TournamentWords, ids: Iterable[str]) -> list[str]:
    return sorted(ids, key=lambda id_: name_key(words.names[id_]))


@get(_PLAYERS)
async def players_page(request: PageRequest, tournament: PathId) -> Html:
    words = await load_desk(request, tournament)
    entrants = (await reports.entrants(request.ctx, tournament, EVERYTHING)).items
    entrants.sort(key=lambda entrant: (-entrant.stage, name_key(entrant.name)))
    known = await _name_suggestions(request, words)
    entry = await self_entry.view(request.ctx, request.caller, tournament)
    return await render_desk(
        request,
        words,
        "players",
        entry=entry,
        entrants=entrants,
        adjusted=await adjustments.by_entrant(request.ctx, words.state),
        known=known,
    )


@action(_PLAYERS, players_page)
async def add_entrant(request: PageRequest, tournament: PathId) -> Html:
    form, state = request.form_data, (await load_desk(request, tournament)).state
    names, new = typed_players(form, state.setup.entrant_size)
    team = form.maybe_text("team", "Team name")
    key = await request.idempotency_key()
    first = form.maybe_number("from_round", "First round", 1, 1000)
    id_ = await entry_by_name.enter(
        request.ctx,
        request.caller,
        key,
        tournament,
        names=names,
        team=team,
        from_round=first,
        new=new,
    )
    words = await load_desk(request, tournament)
    entered = " & ".join(words.names[player] for player in words.state.entrant(id_).players)
    said = f"Entered {entered}{' again, with their scores so far' * (id_ in state.entrants)}."
    return request.redirect(f"{desk_url(tournament)}/players?adding=yes", said)


@action(f"{_PLAYERS}/check-in", players_page)
async def check_in(request: PageRequest, tournament: PathId) -> Html:
    """Check one entrant in or out, or everybody in.

    One form has every row's button, which a thousand forms would make slow to show.
    """
    form = request.form_data
    if form.flag("everybody"):
        await run_desk_command(request, tournament, CheckInAll())
    elif form.flag("present"):
        await run_desk_command(request, tournament, SetPresence(form.raw("present"), "present"))
    else:
        await run_desk_command(request, tournament, SetPresence(form.raw("expected"), "expected"))
    return request.redirect(f"{desk_url(tournament)}/players")


@get(_ENTRANT)
async def entrant_page(request: PageRequest, tournament: PathId, entrant: PathId) -> Html:
    words = await load_desk(request, tournament)
    state, view = words.state, await reports.entrant(request.ctx, tournament, entrant)
    playing = state.active() if state.status == "running" else []
    playing = [e for e in playing if state.stage.flights.get(e) == state.stage.flights.get(entrant)]
    others = _sorted_by_name(words, set(playing) - {entrant}) if entrant in playing else []
    return await render_desk(
        request,
        words,
        "entrant",
        entrant=view,
        adjusted=(await adjustments.by_entrant(request.ctx, state))[entrant],
        stages=[(n, f"Stage {n}") for n in adjustable_stages(state, entrant)],
        known=await _name_suggestions(request, words),
        others=[(id_, words.names[id_]) for id_ in others],
        rounds=[(n, f"Round {n}") for n in swappable_rounds(state.stage)] if others else [],
        removable=is_removable(state, entrant),
        seated_from=first_round_of(state, entrant),
        **_default_rounds(state, entrant),
    )


def _default_rounds(state: Tournament, entrant: str) -> dict[str, int | None]:
    """Suggest a leaver's last round and a substitute's first.

    Somebody who has begun a game finishes its round, and a substitute starts with the next.
    """
    if state.status != "running" or state.stage.terms.is_knockout:
        return {"last_round": None, "first_round": None}
    stage, now = state.stage, state.stage.started
    own = [match for match in state.round(stage, now) if entrant in match.entrants]
    online = state.setup.play == "online"
    begun = any(match.has_score or (online and match.legs) for match in own)
    first = now + (begun or state.rounds_complete == now)
    by_game = online or stage.terms.best_of > 1 or first > stage.length
    return {"last_round": now if begun else None, "first_round": None if by_game else first}


@action(f"{_ENTRANT}/place", entrant_page)
async def set_seed_and_table(request: PageRequest, tournament: PathId, entrant: PathId) -> Html:
    form, words = request.form_data, await load_desk(request, tournament)
    table = form.maybe_number("table", "Table", 1, MAX_KNOCKOUT_ENTRANTS)
    if form.flag("seeding"):
        seed = form.maybe_number("seed", "Seed", 1, MAX_KNOCKOUT_ENTRANTS)
        await run_desk_command(request, tournament, Amend(entrant, seed, table))
    else:
        await run_desk_command(request, tournament, Amend(entrant, table=table))
    return request.redirect(
        f"{desk_url(tournament)}/players", f"Saved for {words.names.get(entrant)}."
    )


@action(f"{_ENTRANT}/presence", entrant_page)
async def set_presence(request: PageRequest, tournament: PathId, entrant: PathId) -> Html:
    form, words = request.form_data, await load_desk(request, tournament)
    presence: Presence = form.choice("presence", "Presence", get_args(Presence))
    last = form.maybe_number("after_round", "When", 0, 1000)
    command = SetPresence(entrant, presence, form.flag("after_match"), last)
    key = await request.idempotency_key()
    await entries.set_presence(request.ctx, request.caller, tournament, command, key)
    name = words.names.get(entrant)
    said = (
        _PRESENCE_NOTICES[presence].format(name)
        if last is None
        else f"Round {last} is the last for {name}."
    )
    return request.redirect(f"{desk_url(tournament)}/players", said)


@action(f"{_ENTRANT}/remove", entrant_page)
async def remove_entrant(request: PageRequest, tournament: PathId, entrant: PathId) -> Html:
    words, confirm = await load_desk(request, tournament), request.form_data.flag("confirm")
    await run_desk_command(request, tournament, ChangeEntries(removing=(entrant,), confirm=confirm))
    said = f"Removed {words.names.get(entrant, 'them')}."
    return request.redirect(desk_url(tournament) + ("" if confirm else "/players"), said)


@action(f"{_ENTRANT}/substitute", entrant_page)
async def substitute_player(request: PageRequest, tournament: PathId, entrant: PathId) -> Html:
    form = request.form_data
    if not (leaving := form.raw("leaving")[:64]):
        raise BadField("leaving", "Choose who is leaving.")
    first = form.maybe_number("from_round", "First round", 1, 1000)
    await entry_by_name.substitute(
        request.ctx,
        request.caller,
        await request.idempotency_key(),
        tournament,
        entrant=entrant,
        leaving=leaving,
        name=_typed_player(form, "player", "Substitute"),
        from_round=first,
        new=_said_to_be_new(form),
    )
    said = f"{form.raw('player')} is playing as a substitute{f' from round {first}' * bool(first)}."
    return request.redirect(f"{desk_url(tournament)}/players", said)


@action(f"{_ENTRANT}/swap", entrant_page)
async def swap_entrants(request: PageRequest, tournament: PathId, entrant: PathId) -> Html:
    form, words = request.form_data, await load_desk(request, tournament)
    other = form.choice("other", "Change places with", words.state.entrants)
    number = form.number("round", "Round", 1, 1000)
    await run_desk_command(
        request, tournament, Swap(entrant, other, number, confirm=form.flag("confirm"))
    )
    said = f"{words.names.get(entrant)} and {words.names[other]} changed places in round {number}."
    return request.redirect(desk_url(tournament), said)
