"""Screening play for the use of unseen cards: in files, or on a server."""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click
import msgspec

from meldhall_api.cli.shared import lookup
from meldhall_api.cli.shared.files import FILE, lines_of
from meldhall_api.cli.shared.options import data_option, json_option, rules_option
from meldhall_api.cli.shared.output import (
    FINDING,
    UNUSABLE_INPUT,
    print_error,
    print_json,
    printable,
    progress_bar,
)
from meldhall_api.cli.shared.remote import Remote, server_option
from meldhall_engine.decisions import PlayedHand, hand_of_record, read_hands
from meldhall_engine.decisions.display import decision_text
from meldhall_engine.records import BadRecord, read_record
from meldhall_engine.refusals import Refusal
from meldhall_engine.screen import words
from meldhall_engine.screen.report_lines import ScreenLine, TellingDecision
from meldhall_engine.text.notation import counted, parse_rules

# A hand is found by its source, line and number.
Hands = dict[tuple[str, int | None, int], PlayedHand]


@click.command()
@click.argument("files", nargs=-1, type=FILE)
@rules_option
@click.option("--tournament", metavar="NAME", help="Screen this tournament, on a server.")
@click.option("--ladder", metavar="NAME", help="Screen this ladder, on a server.")
@click.option("--player", metavar="NAME", help="Screen all this player's games, on a server.")
@click.option("--decisions", is_flag=True, help="Show the decisions behind a flag, card by card.")
@json_option
@server_option
@click.option("--token", envvar="MELDHALL_TOKEN", show_envvar=True, help="A director's token.")
@data_option("Where the administrator's token is, if `serve` was given --data.")
def screen(
    files: tuple[str, ...],
    rules_text: str,
    decisions: bool,
    as_json: bool,
    server: str,
    token: str | None,
    data: Path | None,
    **scopes: str | None,
) -> None:
    """Look for partners whose choices suit cards that they could not see, and for thrown games.

    FILES are hand records with their deals, exports, a ladder's downloads or saved matches. A flag
    is a reason to look, and proves nothing. Exits 1 if there is one, and 2 if a hand cannot be
    read; the other hands are screened all the same.

    \b
    Examples:
      meldhall screen games.jsonl
      meldhall screen --decisions night-*.txt
      meldhall screen --ladder default
    """
    named = [(noun, typed) for noun, typed in scopes.items() if typed is not None]
    if len(named) + bool(files) != 1:
        raise click.UsageError("Give files, or one of --tournament, --ladder and --player.")
    if files:
        lines, hands, all_read = _screen_files(files, rules_text)
    else:
        with closing(Remote(server, token, data)) as remote:
            lines, all_read = _screen_on(remote, _path_of(remote, *named[0])), True
            hands = _fetch_hands(remote, lines) if decisions else {}
    flagged = any(line.flagged for line in lines)
    if as_json:
        for line in lines:
            print_json(line)
    else:
        for line in lines:
            click.echo(printable("\n".join(_in_words(line, hands if decisions else {}))))
        caution = words.CAUTION if flagged else words.NO_CLEARANCE
        click.echo(caution if lines else "There are no whole hands to screen.")
    sys.exit(UNUSABLE_INPUT if not all_read else FINDING if flagged else 0)


def _screen_files(files: tuple[str, ...], rules_text: str) -> tuple[list[ScreenLine], Hands, bool]:
    from meldhall_engine.screen.decision_weights import weigh_decisions
    from meldhall_engine.screen.screening import Screening, SeatedHand

    rules, all_read = parse_rules(rules_text), True
    hands: Hands = {}
    for name in files:
        try:
            with click.open_file(name, "rb") as file:
                for hand in read_hands(lines_of(file), rules):
                    if isinstance(hand, BadRecord):
                        print_error(f"{name}: {hand}")
                        all_read = False
                    else:
                        source = f"{name}, game {hand.setup.id}" if hand.setup.id else name
                        hands[source, hand.line, hand.number] = hand
        except (Refusal, OSError) as error:
            print_error(f"{name}: {error}")
            all_read = False
    screening, names = Screening(), dict[str, str]()
    with progress_bar("Screening") as show:
        for done, ((source, line, _), hand) in enumerate(hands.items()):
            show(done, len(hands))
            screening.add(SeatedHand(source, line, hand.seats, weigh_decisions(hand)))
            names |= hand.names
    return screening.lines(names), hands, all_read


def _path_of(remote: Remote, noun: str, typed: str) -> str:
    if noun == "tournament":
        found = lookup.find_tournament(remote, typed)
    else:
        every = remote.items(f"/v1/{noun}s")
        names = (each["name"] for each in every)
        found = lookup.exactly_one(noun, typed, lookup.matching_name(typed, every), names)
    return f"/v1/{noun}s/{found['id']}/screen"


def _screen_on(remote: Remote, path: str) -> list[ScreenLine]:
    items: list[Any] = []
    after: dict[str, str] = {}
    with progress_bar("Screening") as show:
        while True:
            report = remote.get(path, limit=1000, **after)
            show(report["weighed"], report["games"])
            items += report["items"]
            if report["next"]:
                after = {"after": report["next"]}
            elif report["ready"]:
                return msgspec.convert(items, list[ScreenLine])


def _fetch_hands(remote: Remote, lines: list[ScreenLine]) -> Hands:
    wanted = {_hand_key(decision) for line in lines for decision in line.decisions}
    # A server's records give only ids.
    names = dict(pair for line in lines for pair in zip(line.players, line.names, strict=True))
    hands: Hands = {}
    for game, line, number in wanted:
        record = read_record(remote.download(f"/v1/games/{game}/hands/{number}/record"))
        hands[game, line, number] = msgspec.structs.replace(hand_of_record(record), names=names)
    return hands


def _hand_key(decision: TellingDecision) -> tuple[str, int | None, int]:
    return decision.source, decision.line, decision.hand


def _in_words(line: ScreenLine, hands: Hands) -> Iterator[str]:
    verdict = "FLAGGED" if line.flagged else "no flag"
    yield (
        f"{words.who_in_words(line)}: {verdict}, over {counted(line.hands, 'hand')}"
        f" (strength {line.strength:.2f}; a flag at 1)"
    )
    if line.unmeasured:
        yield f"  {words.unmeasured_rules_warning(line)}"
    if line.flagged:
        yield from (f"  {reason}" for reason in words.flag_reasons(line))
    for decision in line.decisions:
        title = decision.source + (f", line {decision.line}" if decision.line else "")
        if decision.hand > 1 or not decision.line:
            title += f", hand {decision.hand}"
        if hand := hands.get(_hand_key(decision)):
            yield decision_text(
                words.decision_to_show(line, decision, hand)._replace(title=f"\n{title}")
            )
        else:
            said = words.choice_in_words(decision), words.worth_in_words(line, decision)
            yield f"    {title}: {'. '.join(said)}"
