import json
import platform

from benchmarks import whole_hands
from meldhall_api.cli.output import print_table

figures = [figure for benchmark in (whole_hands,) for figure in benchmark.measure()]
ratios = {figure.key: round(figure.rate / figure.yardstick_rate, 3) for figure in figures}
print_table(
    f"Python {platform.python_version()} on {platform.machine()}",
    ("Ours", ">A second", "Yardstick", ">A second", ">Ratio"),
    [
        (f.what, f"{f.rate:,.0f}", f.yardstick, f"{f.yardstick_rate:,.0f}", ratios[f.key])
        for f in figures
    ],
)
print(json.dumps(ratios))
