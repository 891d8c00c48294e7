"""Saving a tournament's lists and its bracket."""

from pathlib import Path

import click

from meldhall_api.cli.shared.lookup import find_tournament
from meldhall_api.cli.shared.options import WHOLE_NUMBER
from meldhall_api.cli.shared.remote import Remote, with_remote
from meldhall_api.cli.shared.saving import cannot_write_error
from meldhall_api.cli.tournament.client import stage_option, tournament_option

_TOURNAMENT = "/v1/tournaments/{}"
# The first form of each is the usual one.
_ROUTES = {
    "standings": {"csv": f"{_TOURNAMENT}/standings.csv"},
    "matches": {"csv": f"{_TOURNAMENT}/matches.csv"},
    "entrants": {"csv": f"{_TOURNAMENT}/entrants.csv"},
    "bracket": {"svg": f"{_TOURNAMENT}/bracket.svg", "json": f"{_TOURNAMENT}/bracket"},
    "ratings": {"csv": "/v1/ratings/players.csv"},
    "partnership-ratings": {"csv": "/v1/ratings/partnerships.csv"},
}


@click.command()
@click.argument("what", type=click.Choice(list(_ROUTES)))
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write.  [default: standard output]",
)
@click.option("--json", "as_json", is_flag=True, help="Give the bracket as JSON.")
@stage_option
@click.option("--flight", type=WHOLE_NUMBER, help="For the bracket: 1 is the championship.")
@click.option("--pool", help="For ratings: only this pool's.")
@tournament_option
@with_remote
def export(
    remote: Remote,
    what: str,
    output: Path | None,
    as_json: bool,
    stage: int | None,
    flight: int | None,
    pool: str | None,
    tournament: str | None,
) -> None:
    """Save a list as CSV, or the bracket as SVG or JSON. Ratings are the whole server's.

    \b
    Examples:
      meldhall tournament export standings -o standings.csv
      meldhall tournament export bracket -o bracket.svg
      meldhall tournament export bracket --json
    """
    forms = _ROUTES[what]
    suffix = "json" if as_json else output.suffix[1:].lower() if output else None
    if suffix in ("csv", "json", "svg", "xlsx") and suffix not in forms:
        raise click.UsageError(f"`export {what}` gives {' or '.join(forms)}, not {suffix}.")
    if stage is not None and what not in ("standings", "bracket"):
        raise click.UsageError("--stage is for the standings and the bracket.")
    if flight is not None and what != "bracket":
        raise click.UsageError("--flight is for the bracket.")
    route = forms[suffix] if suffix in forms else next(iter(forms.values()))
    if route.startswith(_TOURNAMENT):
        if pool is not None:
            raise click.UsageError("--pool is for ratings.")
        route = route.format(find_tournament(remote, tournament)["id"])
    content = remote.download(route, stage=stage, flight=flight, pool=pool)
    if output is None:
        click.echo(content, nl=False)
        return
    try:
        output.write_bytes(content)
    except OSError as error:
        raise cannot_write_error(output, error) from None
