"""Who is in a tournament: entering, arriving, leaving and standing in."""

from collections.abc import Sequence

import click

from meldhall_api.cli.shared.lookup import (
    find_player,
    matching_name,
    unerased_players,
    warn_of_doubles,
)
from meldhall_api.cli.shared.options import WHOLE_NUMBER, WholeNumberRange, json_option
from meldhall_api.cli.shared.remote import Json
from meldhall_api.cli.shared.replies import show
from meldhall_api.cli.tournament.client import TournamentClient, with_tournament
from meldhall_api.cli.tournament.reports import reprint_notice
from meldhall_engine.refusals import NotFound

_entrants_argument = click.argument("who", nargs=-1, required=True, metavar="ENTRANT...")
_new_option = click.option("--new", is_flag=True, help="Add a name that is not known as a player.")


@click.command()
@click.argument("players", nargs=-1, required=True)
@click.option("--name", help="The partnership's own name.")
@click.option("--seed", type=WHOLE_NUMBER, help="1 is the strongest.")
@click.option(
    "--table", type=WHOLE_NUMBER, help="A table to keep, for somebody who cannot move about."
)
@click.option("--from-round", type=WHOLE_NUMBER, help="A latecomer's first round, if not the next.")
@_new_option
@json_option
@with_tournament
def enter(
    client: TournamentClient, players: tuple[str, ...], new: bool, as_json: bool, **fields: object
) -> None:
    """Enter a player or a partnership, before the start or late. One who had left comes back.

    \b
    Examples:
      meldhall tournament enter Ann Bob --name "The Regulars" --seed 1
      meldhall tournament enter Ivy --new
    """
    people = _find_or_add_players(client, players, new)
    entered = client.send("POST", "entrants", {"players": [each["id"] for each in people]} | fields)
    said = f"Entered {' & '.join(each['name'] for each in people)}."
    show(as_json, entered, said, *reprint_notice(client))


@click.command("check-in")
@_entrants_argument
@json_option
@with_tournament
def check_in(client: TournamentClient, who: tuple[str, ...], as_json: bool) -> None:
    """Mark entrants as here.

    \b
    Example:
      meldhall tournament check-in Ann Cara "The Regulars"
    """
    _set_presence(client, who, as_json, "Checked in", presence="present")


@click.command()
@_entrants_argument
@click.option("--after-match", is_flag=True, help="Let them finish the match that they are in.")
@click.option(
    "--after-round", type=WHOLE_NUMBER, help="The last round that is theirs, past or to come."
)
@json_option
@with_tournament
def withdraw(client: TournamentClient, who: tuple[str, ...], as_json: bool, **when: object) -> None:
    """Take entrants out. A game that they have begun is lost; an empty chair is given away.

    \b
    Examples:
      meldhall tournament withdraw Ann --after-match
      meldhall tournament withdraw Bob --after-round 3
    """
    last = when["after_round"]
    done = "Withdrawn" if last is None else f"Withdrawn after round {last}"
    _set_presence(client, who, as_json, done, presence="withdrawn", **when)


@click.command("return")
@_entrants_argument
@json_option
@with_tournament
def come_back(client: TournamentClient, who: tuple[str, ...], as_json: bool) -> None:
    """Take back entrants who withdrew or had not come.

    \b
    Example:
      meldhall tournament return Ann
    """
    _set_presence(client, who, as_json, "Back in", presence="present")


@click.command("no-show")
@_entrants_argument
@json_option
@with_tournament
def no_show(client: TournamentClient, who: tuple[str, ...], as_json: bool) -> None:
    """Mark entrants who did not come.

    \b
    Example:
      meldhall tournament no-show Dan
    """
    _set_presence(client, who, as_json, "Did not come", presence="no_show")


@click.command()
@click.argument("leaving")
@click.argument("joining")
@click.option(
    "--from-round", type=WHOLE_NUMBER, help="Their first round.  [default: the game in play]"
)
@_new_option
@json_option
@with_tournament
def substitute(
    client: TournamentClient,
    leaving: str,
    joining: str,
    from_round: int | None,
    new: bool,
    as_json: bool,
) -> None:
    """Put one player in another's place. The entrant keeps its score.

    \b
    Examples:
      meldhall tournament substitute Bob Ivy --new
      meldhall tournament substitute Cara Jo --from-round 4
    """
    entrant = client.entrant(leaving)
    members = zip(entrant["players"], entrant["names"], strict=True)
    old = find_player(leaving, [{"id": id_, "name": name} for id_, name in members])
    (relief,) = _find_or_add_players(client, [joining], new)
    body = {"leaving": old["id"], "joining": relief["id"], "from_round": from_round}
    reply = client.send("POST", f"entrants/{entrant['id']}/substitute", body)
    since = f" from round {from_round}" if from_round else ""
    show(as_json, reply, f"{relief['name']} takes the place of {old['name']}{since}.")


@click.command("keep-table")
@click.argument("entrant")
@click.argument("table", type=WholeNumberRange(0))
@json_option
@with_tournament
def keep_table(client: TournamentClient, entrant: str, table: int, as_json: bool) -> None:
    """Keep an entrant at one table. Table 0 lets them move again.

    \b
    Example:
      meldhall tournament keep-table Ann 1
    """
    reply = client.send(
        "PATCH", f"entrants/{client.entrant(entrant)['id']}", {"table": table or None}
    )
    where = f"at table {table}" if table else "anywhere"
    show(as_json, reply, f"{reply['name']} will sit {where}.")


@click.command()
@click.argument("entrant")
@click.argument("number", type=WholeNumberRange(0))
@json_option
@with_tournament
def seed(client: TournamentClient, entrant: str, number: int, as_json: bool) -> None:
    """Seed an entrant before the start. Seed 0 leaves them unseeded.

    \b
    Example:
      meldhall tournament seed "The Regulars" 1
    """
    reply = client.send(
        "PATCH", f"entrants/{client.entrant(entrant)['id']}", {"seed": number or None}
    )
    show(as_json, reply, f"{reply['name']}: {f'seed {number}' if number else 'no seed'}.")


def _find_or_add_players(
    client: TournamentClient, typed: Sequence[str], add_new: bool
) -> list[Json]:
    """Find players by name.

    A name that is not known may be a slip, so it becomes a player only if that is asked for.
    """
    known = unerased_players(client.remote)
    for name in typed:
        if add_new and not matching_name(name, known):
            added = client.remote.send("POST", "/v1/players", {"name": name})
            warn_of_doubles(name, added)
            known.append({"id": added["id"], "name": name})
    try:
        return [find_player(name, known) for name in typed]
    except NotFound as refusal:
        raise NotFound(refusal.code, f"{refusal} For somebody new, add --new.") from None


def _set_presence(
    client: TournamentClient, who: Sequence[str], as_json: bool, done: str, **body: object
) -> None:
    # Every name is found first, so that a slip in one changes nobody.
    ids = dict.fromkeys(client.entrant(typed)["id"] for typed in who)
    changed = [client.send("PUT", f"entrants/{id_}/presence", body) for id_ in ids]
    show(
        as_json, changed, *(f"{done}: {each['name']}." for each in changed), *reprint_notice(client)
    )
