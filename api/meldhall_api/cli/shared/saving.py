"""Writing what a command makes to a file or to standard output."""

from collections.abc import Iterable
from os.path import realpath
from pathlib import Path

import click

from meldhall_engine.refusals import Invalid

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write.  [default: standard output]",
)


def save(pieces: Iterable[bytes], output: Path | None) -> None:
    """Write the pieces as they come. A download that breaks off leaves an older file as it was."""
    if output is None:
        for piece in pieces:
            click.echo(piece, nl=False)
        return
    # A device or a pipe must be written to, and never replaced.
    is_special = output.exists() and not output.is_file()
    # A link stays, and the file that it leads to is replaced.
    target = Path(realpath(output))
    partial = output if is_special else target.with_name(f"{target.name}.part")
    try:
        with partial.open("wb") as file:
            file.writelines(pieces)
        if not is_special:
            partial.replace(target)
    except OSError as error:
        raise cannot_write_error(output, error) from None
    finally:
        if not is_special and partial.is_file():
            partial.unlink()


def cannot_write_error(path: Path, error: OSError) -> Invalid:
    return Invalid("cannot_write", f"Cannot write {path}: {error.strerror}.")
