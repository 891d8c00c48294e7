"""Looking at tournaments. These commands change nothing."""

from functools import partial

import click

from meldhall_api.cli.shared.options import WHOLE_NUMBER, json_option
from meldhall_api.cli.shared.remote import Json, Remote, with_remote
from meldhall_api.cli.shared.replies import Columns, local_time, show, show_list
from meldhall_api.cli.tournament.client import (
    TournamentClient,
    rulings_in_words,
    stage_option,
    with_tournament,
)
from meldhall_engine.text.notation import code_in_words, counted, scores_in_words
from meldhall_engine.tournament.setup import AWAY, flight_name


@click.command("list")
@json_option
@with_remote
def list_tournaments(remote: Remote, as_json: bool) -> None:
    """List the server's tournaments, newest first.

    \b
    Example:
      meldhall tournament list
    """
    columns = {"Name": "name", "Status": "status", "Id": "id"}
    show_list(as_json, remote.items("/v1/tournaments"), columns, "There are no tournaments.")


@click.command("show")
@json_option
@with_tournament
def show_tournament(client: TournamentClient, as_json: bool) -> None:
    """Show a tournament's terms, and how far it has got.

    \b
    Example:
      meldhall tournament show -t "Friday night"
    """
    view = client.overview()
    play = "with real cards" if view["play"] == "cards" else "online"
    terms = f"{counted(view['entrants'], 'entrant')}, {view['rules']['preset']} rules, {play}."
    stages = (f"Stage {n}: {_stage_in_words(stage)}." for n, stage in enumerate(view["stages"], 1))
    show(
        as_json,
        view,
        progress_in_words(view),
        *ties_in_words(client, view),
        terms,
        *stages,
        f"Its id is {view['id']}.",
    )


@click.command()
@json_option
@with_tournament
def entrants(client: TournamentClient, as_json: bool) -> None:
    """List the entrants, in order of entry.

    \b
    Example:
      meldhall tournament entrants
    """
    columns: Columns = {
        "Name": "name",
        "Players": lambda e: None if (both := " & ".join(e["names"])) == e["name"] else both,
        ">Seed": "seed",
        ">Keeps table": "table",
        "Presence": lambda e: code_in_words(e["presence"]),
    }
    show_list(as_json, client.items("entrants"), columns, "Nobody has entered.")


@click.command()
@json_option
@with_tournament
def seating(client: TournamentClient, as_json: bool) -> None:
    """Show who is to sit at each table now, and who waits or sits out.

    \b
    Example:
      meldhall tournament seating
    """
    view = client.overview()
    running = client.items("matches", stage=view["stage"]) if view["status"] == "running" else []
    now = [
        match
        for match in running
        if match["status"] == "ready"
        or (match["round"] == view["round"] and (match["bye"] or match["status"] == "waiting"))
    ]
    # A bye is news only beside a round in play, and for somebody who is here with no table.
    playing = {id_ for match in now if not match["bye"] for side in match["sides"] for id_ in side}
    here = {id_ for id_, each in client.entrants.items() if each["presence"] not in AWAY}
    idle = here - playing if playing else set()
    now = [m for m in now if not m["bye"] or any(idle.intersection(side) for side in m["sides"])]
    now.sort(key=lambda match: (match["status"] != "ready", match["table"] or 0))
    show_list(
        as_json, now, _match_columns(client, view), f"{progress_in_words(view)} Nobody is seated."
    )


@click.command()
@stage_option
@click.option("--round", "round_", type=WHOLE_NUMBER, help="Only this round's.")
@click.option("--entrant", help="Only this entrant's.")
@click.option("--status", type=click.Choice(["waiting", "ready", "done"]))
@json_option
@with_tournament
def matches(
    client: TournamentClient,
    round_: int | None,
    entrant: str | None,
    as_json: bool,
    **filters: object,
) -> None:
    """List the matches drawn so far, with their scores and ids.

    \b
    Example:
      meldhall tournament matches --round 2
    """
    only = client.entrant(entrant)["id"] if entrant else None
    found = client.items("matches", round=round_, entrant=only, **filters)
    columns = {"Match": "id", **_match_columns(client, client.overview())}
    show_list(as_json, found, columns, "There are no such matches.")


@click.command()
@stage_option
@json_option
@with_tournament
def standings(client: TournamentClient, stage: int | None, as_json: bool) -> None:
    """Show the standings, overall or in one stage.

    \b
    Example:
      meldhall tournament standings
    """
    columns: Columns = {
        ">Rank": "rank",
        "Name": _ranked_name,
        ">Group": "group",
        "Flight": lambda row: (
            row["flight"] and f"{flight_name(row['flight'])} {row['flight_rank']}"
        ),
        ">Won": "wins",
        ">Drawn": lambda row: row["draws"] or None,
        ">Lost": "losses",
        ">Byes": lambda row: row["byes"] or None,
        ">Points": "points",
        ">Difference": "difference",
        "Decided by": lambda row: code_in_words(row["decided_by"]),
    }
    show_list(as_json, client.items("standings", stage=stage), columns, "Nobody has played.")


@click.command()
@json_option
@with_tournament
def log(client: TournamentClient, as_json: bool) -> None:
    """Show who changed what, oldest first.

    \b
    Example:
      meldhall tournament log
    """
    columns: Columns = {"When": lambda entry: local_time(entry["at"]), "Who": "by", "What": "text"}
    show_list(as_json, client.items("log"), columns, "Nothing has happened.")


def reprint_notice(client: TournamentClient) -> list[str]:
    """Say whose tally cards must be printed again, if seats have changed."""
    if not (changed := client.overview()["reprint"]):
        return []
    rounds = ", ".join(map(str, changed["rounds"]))
    names = {each["id"]: each["name"] for each in client.items("entrants")}
    moved = "; ".join(names[id_] for id_ in changed["entrants"])
    return [f"Seats have changed in round {rounds}. Print new cards for: {moved}."]


def ties_in_words(client: TournamentClient, view: Json) -> list[str]:
    return [
        f"Level for {counted(tie['places'], 'place')}: "
        + "; ".join(client.entrants[id_]["name"] for id_ in tie["entrants"])
        for tie in view["ties"]
    ]


def _ranked_name(row: Json) -> str:
    notes = (
        row["shared_with"] and f"shared with {' and '.join(row['shared_with'])}",
        code_in_words(row["presence"]) if row["presence"] in AWAY else "",
        row["left_out"] and "left out",
        *(f"{each['points']:+}: {each['reason']}" for each in row["adjustments"]),
    )
    noted = ", ".join(filter(None, notes))
    return f"{row['name']} ({noted})" if noted else str(row["name"])


def progress_in_words(view: Json) -> str:
    """Say in a sentence how far a tournament has got."""
    if view["status"] == "open":
        return f"{view['name']} is open for entries."
    if view["status"] == "finished":
        why = "" if view["ending"] == "completed" else f" ({code_in_words(view['ending'])})"
        return f"{view['name']} is over{why}."
    if view["ties"]:
        return f"{view['name']} waits for a tie to be broken. See `meldhall tournament tie`."
    if view["clock_held"]:
        return f"{view['name']} has round {view['round']} seated. `resume` starts its clock."
    state = "paused at" if view["paused"] else "in"
    stage = f"stage {view['stage']}, " if len(view["stages"]) > 1 else ""
    return f"{view['name']} is {state} {stage}round {view['round']} of {view['rounds']}."


def _stage_in_words(stage: Json) -> str:
    terms = (
        code_in_words(stage["format"]),
        stage["rounds"] and counted(stage["rounds"], "round"),
        stage["groups"] > 1 and f"{stage['groups']} groups",
        stage["best_of"] > 1 and f"best of {stage['best_of']}",
        stage["advance"] and f"{stage['advance']} go on",
        stage["flights"] and f"in {len(stage['flights'])} flights",
    )
    return ", ".join(filter(None, terms))


def _match_columns(client: TournamentClient, view: Json) -> Columns:
    def side(index: int, match: Json) -> str | None:
        return client.side(match, index) if index < len(match["sides"]) else None

    return {
        ">Round": "round",
        "Flight": lambda match: match["flight"] and flight_name(match["flight"]),
        ">Table": "table",
        **{f"Side {index + 1}": partial(side, index) for index in range(3)},
        "Score": _game_scores,
        "Note": partial(_match_note, over=view["status"] == "finished"),
    }


def _game_scores(match: Json) -> str:
    """Write the scores game by game, since more points may still lose a best of three."""
    games = (game["scores"] for game in match["results"] if game["scores"])
    totals, lines = ", ".join(map(scores_in_words, games)), " ".join(rulings_in_words(match))
    return f"{totals} ({lines})".lstrip() if lines else totals


def _match_note(match: Json, *, over: bool) -> str:
    notes = {
        "forfeit": match["absent"] or any(g["forfeited_by"] is not None for g in match["results"]),
        "held for a dispute": match["held"],
        "time called": match["time_called"],
        "score to be confirmed": any((g["report"] or {}).get("final") for g in match["results"]),
        "no result" if over else "waiting": match["status"] == "waiting" and not match["bye"],
    }
    return next((note for note, applies in notes.items() if applies), "")
