"""`meldhall ratings`: a server's ratings and pools, and fitting the model to a file."""

import click

from meldhall_api.cli.ratings import fitting, pools, reports


@click.group()
def ratings() -> None:
    """Read ratings, import past results, and fit the rating model.

    \b
    Examples:
      meldhall ratings players
      meldhall ratings history Ann
      meldhall ratings forecast "Ann & Bob" "Cy & Di"
      meldhall ratings import results.xlsx --preview
      meldhall ratings fit results.csv
    """


for command in (
    reports.players,
    reports.partnerships,
    reports.history,
    reports.forecast,
    pools.list_pools,
    pools.add_pool,
    pools.import_results,
    fitting.fit,
):
    ratings.add_command(command)
