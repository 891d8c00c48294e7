"""The terms that a ladder and a competition share."""

import click

from meldhall_api.cli.shared.options import WholeNumberRange
from meldhall_api.cli.shared.remote import Callback, Json

_move_seconds = click.option(
    "--move-seconds",
    type=WholeNumberRange(1),
    default=10,
    show_default=True,
    help="The time for each move.",
)
_bank_seconds = click.option(
    "--bank-seconds",
    type=WholeNumberRange(0),
    default=30,
    show_default=True,
    help="A seat's spare time in a game.",
)


def clock_options(command: Callback) -> Callback:
    return _move_seconds(_bank_seconds(command))


def terms_body(
    name: str, trusted: bool, rules_text: str, move_seconds: int, bank_seconds: int
) -> Json:
    import msgspec

    from meldhall_engine.text.notation import parse_rules

    return {
        "name": name,
        "trusted": trusted,
        "rules": msgspec.to_builtins(parse_rules(rules_text)),
        "clock": {"move_seconds": move_seconds, "bank_seconds": bank_seconds},
    }
