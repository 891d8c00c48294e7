"""Finding known players from names as somebody typed them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection

from meldhall_engine.refusals import Invalid, NotFound
from meldhall_service.runtime.context import AppContext

_ID = re.compile(r"p_[0-9a-f]{20}|house:[a-z]+")


def is_player_id(typed: str) -> bool:
    return bool(_ID.fullmatch(typed))


def name_key(name: str) -> str:
    """Return a key that ignores case, accents, punctuation and "Last, First" order."""
    last, comma, first = name.partition(",")
    text = unicodedata.normalize("NFKD", f"{first} {last}" if comma else name).casefold()
    # Only Latin accents go: in other scripts a mark makes a different letter.
    text = re.sub(r"[\u0300-\u036f'\u2019]", "", text)
    return " ".join(re.sub(r"[-.,\u2010-\u2015]", " ", text).split()) or name


def _initial_and_surname(key: str) -> tuple[str, str]:
    return key[0], key.rpartition(" ")[2]


class KnownPlayers:
    """The server's players, indexed for finding them by a typed name."""

    def __init__(self, names: dict[str, str]) -> None:
        self.names = names
        self._by_key: dict[str, list[str]] = defaultdict(list)
        self._alike: dict[tuple[str, str], list[str]] = defaultdict(list)
        for id_, name in names.items():
            self._by_key[key := name_key(name)].append(id_)
            self._alike[_initial_and_surname(key)].append(name)

    def find(self, typed: str, prefer: Collection[str] = ()) -> str | None:
        """Return the id of the player with this name or id, or None for somebody new."""
        if is_player_id(typed):
            if typed not in self.names:
                raise NotFound("unknown_player", f"There is no player {typed!r} who could play.")
            return typed
        found = self.called(typed)
        found = [id_ for id_ in found if id_ in prefer] or found
        found = [id_ for id_ in found if self.names[id_] == typed] or found
        if len(found) > 1:
            raise Invalid(
                "ambiguous_name",
                f"{len(found)} players are called {typed!r}. In place of the name, write one of"
                f" their ids: {', '.join(found[:5])}.",
            )
        return found[0] if found else None

    def called(self, typed: str) -> list[str]:
        """The ids of all who have this name, in order of joining."""
        return self._by_key.get(name_key(typed), [])

    def like(self, typed: str) -> list[str]:
        """Names with the same initial and surname, such as Jon Smith beside John Smith."""
        return self._alike.get(_initial_and_surname(name_key(typed)), [])[:5]


async def known_players(ctx: AppContext, *, with_bots: bool) -> KnownPlayers:
    sql = """
        SELECT id, name FROM players WHERE NOT (erased OR guest) AND ($1 OR kind = 'human')
        ORDER BY number
    """
    return KnownPlayers({row[0]: row[1] for row in await ctx.db.fetch(sql, with_bots)})
