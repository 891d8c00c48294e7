"""Finding known players from names as somebody typed them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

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


class OtherRecord(NamedTuple):
    """Another record of the known player `of`."""

    of: str
    name: str


class KnownPlayers:
    """The server's players, indexed for finding them by a typed name.

    `names` has each person once. The names and ids of their `other_records` find them too. Their
    `former_names`, as pairs of id and name, only suggest them: somebody else may be meant by now.
    """

    def __init__(
        self,
        names: dict[str, str],
        other_records: Mapping[str, OtherRecord] | None = None,
        former_names: Sequence[tuple[str, str]] = (),
    ) -> None:
        self.names = names
        self._other_records = other_records or {}
        self._former_names = former_names

    def find(self, typed: str, prefer: Collection[str] = ()) -> str | None:
        """Return the id of the player with this name or id, or None for somebody new."""
        if is_player_id(typed):
            if (id_ := self.current_id(typed)) not in self.names:
                raise NotFound("unknown_player", f"There is no player {typed!r} who could play.")
            return id_
        found = self.called(typed)
        found = [id_ for id_ in found if id_ in prefer] or found
        exact = {id_ for id_, name in self._by_key.get(name_key(typed), ()) if name == typed}
        found = [id_ for id_ in found if id_ in exact] or found
        if len(found) > 1:
            raise Invalid(
                "ambiguous_name",
                f"{len(found)} players are called {typed!r}. In place of the name, write one of"
                f" their ids: {', '.join(found[:5])}.",
            )
        return found[0] if found else None

    def current_id(self, id_: str) -> str:
        """Return the id under which this record's person is known."""
        return self._other_records[id_].of if id_ in self._other_records else id_

    def record_meant(self, typed: str, id_: str) -> str:
        """Return the one of a player's records that has this name or id, or else their own."""
        key = name_key(typed)
        if id_ not in self.names or name_key(self.names[id_]) == key:
            return id_
        own = ((record, each) for record, each in self._other_records.items() if each.of == id_)
        return next((r for r, each in own if r == typed or name_key(each.name) == key), id_)

    def called(self, typed: str) -> list[str]:
        """The ids of all who have this name, in order of joining."""
        return list(dict.fromkeys(id_ for id_, _ in self._by_key.get(name_key(typed), ())))

    def like(self, typed: str) -> list[str]:
        """Names with the same initial and surname, such as Jon Smith beside John Smith."""
        return self._alike.get(_initial_and_surname(name_key(typed)), [])[:5]

    def search(self, words: str) -> list[str]:
        """The ids of those who have these words in any name of theirs, in order of name."""
        wanted = name_key(words).split()
        keys = ((id_, name_key(name)) for id_, name in self.every_name())
        found = dict.fromkeys(id_ for id_, key in keys if all(word in key for word in wanted))
        return sorted(found, key=lambda id_: name_key(self.names[id_]))

    def every_name(self) -> Iterator[tuple[str, str]]:
        """Yield an id and a name for each name that anybody has, or has had."""
        yield from self.names.items()
        yield from self._other_records.values()
        yield from self._former_names

    @cached_property
    def _by_key(self) -> dict[str, list[tuple[str, str]]]:
        index = defaultdict(list)
        for id_, name in (*self.names.items(), *self._other_records.values()):
            index[name_key(name)].append((id_, name))
        return index

    @cached_property
    def _alike(self) -> dict[tuple[str, str], list[str]]:
        index = defaultdict(list)
        for name in self.names.values():
            index[_initial_and_surname(name_key(name))].append(name)
        return index


async def known_players(
    ctx: AppContext, *, with_bots: bool, entered: Collection[str] = ()
) -> KnownPlayers:
    """Load the players. One whose merged record is `entered` in a tournament goes by that id."""
    sql = """
        SELECT id, name, coalesce(merged_into, id), former_names FROM players
        WHERE NOT (erased OR guest) AND ($1 OR kind = 'human') ORDER BY number
    """
    rows = await ctx.db.fetch(sql, with_bots)
    names = {id_: name for id_, name, person, _ in rows if id_ == person}
    rows = [row for row in rows if row[2] in names]
    goes_by = {person: person for person in names}
    goes_by |= {row[2]: row[0] for row in rows if row[0] in entered and row[2] not in entered}
    others = {
        id_: OtherRecord(goes_by[person], name)
        for id_, name, person, _ in rows
        if id_ != person or goes_by[person] != person
    }
    former = [(goes_by[row[2]], name) for row in rows for name in row[3]]
    return KnownPlayers({goes_by[id_]: name for id_, name in names.items()}, others, former)
