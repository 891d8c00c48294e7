"""Starting, stopping and going back."""

import click

from meldhall_api.cli.shared.options import WHOLE_NUMBER, json_option
from meldhall_api.cli.shared.remote import Json
from meldhall_api.cli.shared.replies import show
from meldhall_api.cli.tournament.client import TournamentClient, confirm_option, with_tournament
from meldhall_api.cli.tournament.reports import progress_in_words, ties_in_words


@click.command()
@json_option
@with_tournament
def start(client: TournamentClient, as_json: bool) -> None:
    """Seed the field and call the first round.

    \b
    Example:
      meldhall tournament start
    """
    _send_command(client, "start", as_json)


@click.command()
@json_option
@with_tournament
def pause(client: TournamentClient, as_json: bool) -> None:
    """Stop the clocks and call no more matches. Scores can still be entered.

    \b
    Example:
      meldhall tournament pause
    """
    _send_command(client, "pause", as_json)


@click.command()
@json_option
@with_tournament
def resume(client: TournamentClient, as_json: bool) -> None:
    """Go on after a pause or an early end, or start the round or the clock that waits.

    \b
    Example:
      meldhall tournament resume
    """
    _send_command(client, "resume", as_json)


@click.command()
@click.argument("round_", metavar="ROUND", type=WHOLE_NUMBER)
@confirm_option
@json_option
@with_tournament
def undo(client: TournamentClient, round_: int, confirm: bool, as_json: bool) -> None:
    """Take back a round and any after it, and pause.

    Taking back the very first round opens the tournament for entries again.

    \b
    Example:
      meldhall tournament undo 3
    """
    _send_command(client, "undo", as_json, round=round_, confirm=confirm)


@click.command()
@click.option(
    "--after-round", type=WHOLE_NUMBER, help="Leave the rounds after this out of the standings."
)
@click.option(
    "--reports/--no-reports", default=True, help="First confirm the scores that were sent in?"
)
@json_option
@with_tournament
def end(client: TournamentClient, after_round: int | None, reports: bool, as_json: bool) -> None:
    """End early. Decided matches stand, and a round with no result counts for nothing.

    In a round that is part played, each unfinished table scores a draw and its own average.

    \b
    Examples:
      meldhall tournament end
      meldhall tournament end --after-round 2
    """
    said = []
    if after_round is not None:
        # A score that completed the round would begin the next, perhaps in another stage.
        client.send("POST", "end", {"after_round": after_round})
    for match in filter(_awaits_confirming, client.items("matches")):
        if reports:
            seen = {"version": match["version"]}
            confirmed = client.send("POST", f"matches/{match['id']}/confirm", seen)
            said.append(f"Confirmed {client.describe(confirmed)}")
        else:
            said.append(f"Sent in, and not counted: {client.describe(match)}")
    reply = client.send("POST", "end")
    show(as_json, reply, *said, progress_in_words(reply))


def _awaits_confirming(match: Json) -> bool:
    games = (game for game in match["results"] if not game["disputes"])
    return not match["held"] and any((game["report"] or {}).get("final") for game in games)


@click.command()
@click.argument("who", nargs=-1, metavar="[ENTRANT]...")
@click.option("--lots", is_flag=True, help="Have lots drawn.")
@json_option
@with_tournament
def tie(client: TournamentClient, who: tuple[str, ...], lots: bool, as_json: bool) -> None:
    """Say who goes on to the next stage, of those who are level. With no choice, list them.

    \b
    Examples:
      meldhall tournament tie Ann Cara
      meldhall tournament tie --lots
    """
    if who or lots:
        chosen = [client.entrant(typed)["id"] for typed in who]
        _send_command(client, "tie", as_json, entrants=chosen, lots=lots)
    else:
        view = client.overview()
        show(as_json, view["ties"], *(ties_in_words(client, view) or ["There is no tie to break."]))


def _send_command(client: TournamentClient, route: str, as_json: bool, **body: object) -> None:
    reply = client.send("POST", route, body or None)
    show(as_json, reply, progress_in_words(reply))
