"""Entering scores and forfeits, and changing a pairing."""

from collections.abc import Callable, Iterator

import click
import msgspec

from meldhall_api.cli.shared.options import WHOLE_NUMBER, json_option
from meldhall_api.cli.shared.remote import Callback, Json
from meldhall_api.cli.shared.replies import show
from meldhall_api.cli.tournament.client import (
    TournamentClient,
    check_unlikely_figures,
    confirm_option,
    rulings_option,
    stage_option,
    sure_option,
    with_tournament,
)
from meldhall_api.cli.tournament.reports import progress_in_words
from meldhall_client import Refused
from meldhall_engine.refusals import Conflict
from meldhall_engine.rules import Rules
from meldhall_engine.scores.limits import is_unlikely_score
from meldhall_engine.text.notation import scores_in_words
from meldhall_engine.text.whole_numbers import whole_number

_round_option = click.option(
    "--round", "round_", type=WHOLE_NUMBER, help="The round.  [default: the one being played]"
)


def _match_arguments(command: Callback) -> Callback:
    return click.argument("where", metavar="TABLE|MATCH")(_round_option(stage_option(command)))


# Or a score such as -140 would be taken for an option.
@click.command(context_settings={"ignore_unknown_options": True})
@_match_arguments
@click.argument("scores", nargs=-1, required=True, type=WHOLE_NUMBER)
@click.option("--winner", metavar="ENTRANT", help="Who won, when the scores cannot tell.")
@click.option("--game", type=WHOLE_NUMBER, help="Which game of a best of N.")
@click.option("--final", is_flag=True, help="The game ended here, though a ruling left it open.")
@sure_option
@rulings_option
@confirm_option
@json_option
@with_tournament
def result(
    client: TournamentClient,
    where: str,
    round_: int | None,
    stage: int | None,
    scores: tuple[int, ...],
    winner: str | None,
    sure: bool,
    as_json: bool,
    **fields: object,
) -> None:
    """Enter a game's totals as played, with the sides in the order that `seating` shows.

    To correct a score, enter it again with its round or its match's id.

    \b
    Examples:
      meldhall tournament result 3 1520 -140
      meldhall tournament result 3 1520 1610 --winner Ann --game 2
      meldhall tournament result 3 1250 980 --round 1
    """
    match = client.match(where, round_, stage)
    if whole_number(where) is not None and round_ is None:
        _check_not_repeated(client, match, lambda last: _has_these_scores(last, scores))
    rules = msgspec.convert(client.overview()["rules"], Rules)
    if (
        len(scores) > 1
        and is_unlikely_score(rules, scores)
        and not _has_these_scores(match, scores)
    ):
        check_unlikely_figures(sure, [f"{scores_in_words(scores)} for {client.describe(match)}"])
    if winner is not None:
        entrant = client.entrant_in(match, winner)
        fields["winner"] = next(n for n, side in enumerate(match["sides"]) if entrant in side)
    try:
        _change_match(client, match, "result", fields | {"scores": scores}, as_json)
    except Refused as refusal:
        if refusal.code == "needs_game":
            refusal.detail += f" For the latest, add --game {len(match['results']) or 1}."
        elif refusal.code == "needs_winner":
            refusal.detail += " Add --winner and a name."
        elif refusal.code == "struck_out":
            refusal.detail = "A ruling set this very score aside. If it came up again, add --final."
        raise


@click.command()
@_match_arguments
@click.argument("absent", nargs=-1)
@click.option("--take-back", is_flag=True, help="Take a forfeit back, so that the match is played.")
@confirm_option
@json_option
@with_tournament
def forfeit(
    client: TournamentClient,
    where: str,
    round_: int | None,
    stage: int | None,
    absent: tuple[str, ...],
    take_back: bool,
    confirm: bool,
    as_json: bool,
) -> None:
    """Record who did not play a match: one side, or both.

    \b
    Examples:
      meldhall tournament forfeit 3 Ann
      meldhall tournament forfeit 3 --round 2 --take-back
    """
    if bool(absent) == take_back:
        raise click.UsageError("Either name those who did not play, or give --take-back.")
    match = client.match(where, round_, stage)
    ids = [client.entrant_in(match, typed) for typed in absent]
    if ids and whole_number(where) is not None and round_ is None:
        _check_not_repeated(client, match, lambda last: set(last["absent"]) == set(ids))
    _change_match(client, match, "forfeit", {"absent": ids, "confirm": confirm}, as_json)


@click.command()
@click.argument("who", nargs=2, metavar="ENTRANT ENTRANT")
@_round_option
@confirm_option
@json_option
@with_tournament
def swap(
    client: TournamentClient, who: tuple[str, str], round_: int | None, confirm: bool, as_json: bool
) -> None:
    """Have two entrants change places in a round.

    \b
    Example:
      meldhall tournament swap Ann Dan
    """
    first, second = map(client.entrant, who)
    body = {"entrants": [first["id"], second["id"]], "round": round_, "confirm": confirm}
    reply = client.send("POST", "swap", body)
    show(as_json, reply, f"{first['name']} and {second['name']} have changed places.")


def _has_these_scores(match: Json, scores: tuple[int, ...]) -> bool:
    return any(game["played"] == list(scores) for game in match["results"])


def _check_not_repeated(
    client: TournamentClient, match: Json, has_it: Callable[[Json], bool]
) -> None:
    """Refuse a result that the last match at this table already has.

    A table's number passes to its next match at once, so the same command would reach that.
    """
    done = (m for m in client.items("matches", status="done") if m["table"] == match["table"])
    last = max(done, key=lambda each: each["version"], default=None)
    if last and not match["scores"] and has_it(last):
        raise Conflict(
            "repeated",
            f"That is already in, for the last match at this table:\n  {client.describe(last)}\n"
            f"Nothing was changed. If the same has happened again, name {match['id']} in place of"
            " the table.",
        )


def _change_match(
    client: TournamentClient, match: Json, route: str, body: Json, as_json: bool
) -> None:
    """Send a change to a match, and print the outcome.

    If the tournament moves on, say so, since table numbers now mean other matches.
    """
    view = client.overview()
    match = client.send(
        "PUT", f"matches/{match['id']}/{route}", body | {"version": match["version"]}
    )
    lines = list(_outcome_in_words(client, match))
    if (after := progress_in_words(client.overview())) != progress_in_words(view):
        lines.append(after)
    show(as_json, match, *lines)


def _outcome_in_words(client: TournamentClient, match: Json) -> Iterator[str]:
    yield client.describe(match)
    if match["absent"]:
        yield f"Forfeited by {', '.join(client.entrants[id_]['name'] for id_ in match['absent'])}."
    elif match["forfeited"]:
        yield f"Forfeited by {' and '.join(client.side(match, n) for n in match['forfeited'])}."
    if match["winner"] is not None:
        yield f"{client.side(match, match['winner'])} won."
    elif match["status"] == "ready":
        yield f"Game {len(match['results'])} is to be played."
