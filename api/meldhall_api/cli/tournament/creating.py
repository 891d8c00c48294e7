"""Creating a tournament."""

from typing import Any, get_args

import click
import msgspec

from meldhall_api.cli.shared.options import WHOLE_NUMBER, json_option, rules_option
from meldhall_api.cli.shared.remote import Json, Remote, with_remote
from meldhall_api.cli.shared.replies import show
from meldhall_engine.presets import PRESETS
from meldhall_engine.refusals import Malformed
from meldhall_engine.text.notation import parse_rules
from meldhall_engine.text.whole_numbers import whole_number
from meldhall_engine.tournament.formats import DEFAULT_FORMAT, FORMATS
from meldhall_engine.tournament.formats.format import RankBy
from meldhall_engine.tournament.tie_breaks import TieBreak

_FLAGS = {"yes": True, "true": True, "no": False, "false": False}


@click.command()
@click.argument("name")
@click.option(
    "--date", help="The club's day, as 2026-03-27. With none, the day on which it starts."
)
@click.option("--format", type=click.Choice(FORMATS), default=DEFAULT_FORMAT, show_default=True)
@click.option("--rounds", type=WHOLE_NUMBER, help="How many, unless it is a knockout.")
@click.option("--best-of", type=WHOLE_NUMBER, help="Games in a match: 1, 3, 5, 7 or 9.")
@click.option("--third-place", is_flag=True, help="Have the losing semi-finalists play.")
@click.option("--reset/--no-reset", default=True, help="Must an unbeaten finalist lose twice?")
@click.option("--cycles", type=WHOLE_NUMBER, help="Times round a round robin: 1 or 2.")
@click.option("--groups", type=WHOLE_NUMBER, help="Split a round robin into this many.")
@click.option("--rank-by", type=click.Choice(get_args(RankBy)))
@click.option(
    "--tie-break",
    "tie_breaks",
    type=click.Choice(get_args(TieBreak)),
    multiple=True,
    help="In order.",
)
@click.option("--bye", help="What a bye scores: win, round_average, own_average or a figure.")
@click.option("--round-minutes", type=WHOLE_NUMBER, help="The time limit of a round.")
@click.option("--advance", type=WHOLE_NUMBER, help="How many go on to the next stage.")
@click.option("--then", multiple=True, help='A further stage, as in "swiss, rounds=3, advance=4".')
@rules_option
@click.option("--saved-rules", help="The name of saved house rules, in place of --rules.")
@click.option("--play", type=click.Choice(["cards", "online"]), default="cards", show_default=True)
@click.option(
    "--seeding",
    type=click.Choice(["manual", "rating", "draw"]),
    default="manual",
    show_default=True,
)
@click.option("--tables", type=WHOLE_NUMBER, help="How many the hall has.")
@click.option("--check-in", is_flag=True, help="Draw only those who have checked in.")
@click.option("--pause-between-rounds", is_flag=True, help="Start each round with `resume`.")
@click.option("--hold-clock", is_flag=True, help="Seat a timed round, and start it with `resume`.")
@click.option("--hide-standings", is_flag=True, help="Keep them at the desk until the end.")
@click.option("--rated/--unrated", default=True, help="Do its games count for ratings?")
@click.option("--pool", help="Rate them in a pool from `meldhall ratings add-pool`.")
@json_option
@with_remote
def create(
    remote: Remote,
    name: str,
    then: tuple[str, ...],
    rules_text: str,
    saved_rules: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Create a tournament, with you as its director.

    \b
    Examples:
      meldhall tournament create "Friday night" --format rotation --rounds 4
      meldhall tournament create "Harvest Cup" --format round_robin --groups 2 \\
          --advance 4 --then "single_elimination, best_of=3, third_place=yes"
      meldhall tournament create "State Open" --format mitchell --rounds 8 \\
          --then "single_elimination, flights=8/rest"
    """
    whole = (
        *("date", "play", "seeding", "tables", "check_in"),
        *("pause_between_rounds", "hold_clock", "hide_standings", "rated", "pool"),
    )
    body = {option: options.pop(option) for option in whole}
    stages = [_stage_body(options), *(_stage_body(_read_stage(text)) for text in then)]
    if saved_rules and rules_text != "standard":
        raise click.UsageError("Give --rules or --saved-rules, but not both.")
    rules = {"saved": saved_rules} if saved_rules else _changed_rules(rules_text)
    body |= {"name": name, "rules": rules, "stages": stages}
    created = remote.send("POST", "/v1/tournaments", body)
    show(as_json, created, f"Created {name} ({created['id']}).")


def _stage_body(options: Json) -> Json:
    stage = {
        name: _as_json_value(value) for name, value in options.items() if value not in (None, ())
    }
    if isinstance(stage.get("round_minutes"), int):
        stage["round_seconds"] = 60 * stage.pop("round_minutes")
    return stage


def _read_stage(text: str) -> Json:
    format_, *words = text.split(",")
    options: Json = {"format": format_.strip()}
    for word in words:
        name, _, value = map(str.strip, word.replace("-", "_").partition("="))
        if not value:
            raise Malformed("bad_stage", f"Write {word.strip()!r} as option=value, as in rounds=3.")
        options[name] = value.split("/") if name == "tie_breaks" else value
        if name == "flights":
            sizes = map(str.strip, value.split("/"))
            options[name] = [{} if n == "rest" else {"size": _as_json_value(n)} for n in sizes]
    return options


def _as_json_value(value: object) -> Any:
    if not isinstance(value, str):
        return value
    number = whole_number(value)
    return _FLAGS.get(value, value) if number is None else number


def _changed_rules(text: str) -> Json:
    """Return only what differs from the preset, so that the rest is as the server has it."""
    rules = parse_rules(text)
    chosen, usual = msgspec.to_builtins((rules, PRESETS[rules.preset]))
    return {"preset": rules.preset} | {k: v for k, v in chosen.items() if v != usual.get(k)}
