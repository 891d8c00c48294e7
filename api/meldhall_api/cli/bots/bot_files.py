"""Loading an author's Python file as a bot, and telling them when it goes wrong."""

import inspect
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from modulefinder import ModuleFinder
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import click
import msgspec

from meldhall_api.cli.shared.output import FINDING
from meldhall_client.bots import Answer, Bot, BotFailed, ask_for_move
from meldhall_engine.game import View
from meldhall_engine.refusals import Malformed

_FUNCTION = "choose"


class BotFile(NamedTuple):
    """A loaded bot: its function, and the digest of its source."""

    choose: Bot
    version: str


def _read_source(path: Path) -> bytes:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise Malformed("bad_bot", f"Cannot read {path}: {error.strerror}.") from None
    if b"\0" in source:
        raise Malformed("bad_bot", f"{path} is not Python source. Save it as UTF-8 text.")
    return source


def version_of(path: Path) -> str:
    """Digest a bot's file and the neighbours that it imports, whatever their line ends."""
    _read_source(path)  # It refuses what cannot be a bot.
    finder = ModuleFinder([str(path.resolve().parent)])
    with suppress(SyntaxError, ImportError):  # Loading the bot reports these.
        finder.run_script(str(path))
    files = (
        vars(module)["__file__"]
        for name, module in sorted(finder.modules.items())
        if name != "__main__"
    )
    # Bytes that are not UTF-8 pass through unchanged, as in a compiled neighbour.
    texts = (
        Path(file).read_text("utf-8-sig", "surrogateescape").removesuffix("\n")
        for file in (path, *filter(None, files))
    )
    return sha256("\0".join(texts).encode(errors="surrogateescape")).hexdigest()[:8]


def load_bot(path: Path) -> BotFile:
    """Run an author's file, and return its bot."""
    source, version = _read_source(path), version_of(path)
    module = ModuleType(f"meldhall_bot_{version}")
    module.__file__ = str(path.resolve())
    sys.modules[module.__name__] = module
    neighbours = _SiblingModules(path.resolve().parent)
    try:
        with neighbours:
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise Malformed("bad_bot", f"{path} does not load.\n{_authors_traceback(error)}") from None
    function = _find_bot_function(module, path)

    def choose(view: View) -> Answer:
        with neighbours:
            return function(view)

    return BotFile(choose, version)


@contextmanager
def exit_on_bot_failure() -> Iterator[None]:
    """Catch a bot's failure, print its traceback and the view that it was shown, and exit."""
    try:
        yield
    except BotFailed as failure:
        notes = getattr(failure, "__notes__", [])
        trace = keep_traceback(failure)
        view = msgspec.json.encode(failure.view).decode()
        lines = [*trace, f"Error: {failure}", *notes, "The view that it was shown:", view]
        click.echo("\n".join(lines), err=True)
        sys.exit(FINDING)
    except ChildProcessError as error:
        cause = "A bot ended its process without a word, as a crash or a lack of memory does."
        click.echo("\n".join([f"Error: {cause}", *getattr(error, "__notes__", [])]), err=True)
        sys.exit(FINDING)


def keep_traceback(failure: BotFailed) -> list[str]:
    """Return the author's traceback, if any, and keep it as text, which can leave a process."""
    trace = [_authors_traceback(failure.__cause__)] if failure.__cause__ else []
    kept: list[str] = vars(failure).setdefault("trace", trace)
    return kept


class _SiblingModules:
    """The files beside a bot, which it may import as a script would.

    They are importable only while it runs, or two versions would share one's `tactics.py`.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._modules: dict[str, ModuleType] = {}
        self._not_ours = set(sys.modules)

    def __enter__(self) -> None:
        sys.path.insert(0, str(self._folder))
        sys.modules.update(self._modules)
        self._loaded = len(sys.modules)

    def __exit__(self, *_: object) -> None:
        if len(sys.modules) != self._loaded:
            new = sys.modules.keys() - self._not_ours
            self._modules = {name: sys.modules[name] for name in new if self._is_sibling(name)}
        for name in self._modules:
            sys.modules.pop(name, None)
        with suppress(ValueError):
            sys.path.remove(str(self._folder))

    def _is_sibling(self, name: str) -> bool:
        top = name.partition(".")[0]
        found, home = getattr(sys.modules.get(top), "__dict__", {}), self._folder / top
        return found.get("__file__") == f"{home}.py" or str(home) in found.get("__path__", ())


def _find_bot_function(module: ModuleType, path: Path) -> Bot:
    """Return the module's `choose`, or else its only public function."""
    own = [
        value
        for name, value in vars(module).items()
        if inspect.isfunction(value) and value.__module__ == module.__name__ and name[0] != "_"
    ]
    function: Bot | None = getattr(module, _FUNCTION, own[0] if len(own) == 1 else None)
    if not callable(function) or inspect.iscoroutinefunction(function):
        advice = f"It needs a plain function `{_FUNCTION}(view)` that returns a move."
        raise Malformed("bad_bot", f"{path} has no bot. {advice}")
    return function


def _authors_traceback(error: BaseException) -> str:
    """Format a traceback from the first frame that is the author's."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__") in (
        __name__,
        ask_for_move.__module__,
    ):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
