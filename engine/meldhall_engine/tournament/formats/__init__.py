"""The tournament formats. Each is one `Format`, named `FORMAT` in a file of its own.

The API's enum, the form, the command line and the rules sheet are made from `FORMATS`. Code outside
this folder goes by a format's traits, and never by its name.
"""

from importlib import import_module

from meldhall_engine.tournament.formats.format import Format

# To add a format, add its file's name. Logs store that name, so it never changes.
_NAMES = (
    "single_elimination",
    "double_elimination",
    "round_robin",
    "swiss",
    "rotation",
    "progressive",
    "progressive_partnerships",
    "mitchell",
)

FORMATS: dict[str, Format] = {name: import_module(f"{__name__}.{name}").FORMAT for name in _NAMES}
DEFAULT_FORMAT = "single_elimination"


def formats_with_option(option: str) -> list[str]:
    """Name the formats that have this field of `Stage` among their own options."""
    return [name for name, format_ in FORMATS.items() if option in format_.options]
