"""Whom each name in a file means. A doubtful name is a question, and not a new player."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache, cached_property

from meldhall_engine.refusals import Invalid, Malformed
from meldhall_service.accounts.name_matching import KnownPlayers, name_key
from meldhall_service.imports.similar_names import Likeness, SimilarNameIndex, without_notes
from meldhall_service.spreadsheets.choices import bad_choice, split_choice
from meldhall_service.spreadsheets.labels import may_not_be_one_person
from meldhall_service.spreadsheets.names import check_name, has_letter
from meldhall_service.spreadsheets.reading import Answer, answer, format_row_ranges, rows_in_words
from meldhall_service.spreadsheets.rows import clean_cell, quote
from meldhall_service.spreadsheets.table import Table
from meldhall_service.store.texts import clean_name

EVERY_NAME = "*"
MOST_OFFERED = 8


class NameChoices:
    """What the sender has said about names, now or for an earlier file with these headings."""

    def __init__(self, table: Table) -> None:
        self._table = table
        pairs = (
            split_choice("same", text, "NAME=PLAYER", last=True) for text in table.choices.same
        )
        self._same = {name_key(clean_cell(name)): clean_cell(meant) for name, meant in pairs}
        self._new = {name_key(clean_cell(name)) for name in table.choices.new}
        if not all(self._same.values()):
            raise bad_choice("Write `same` as NAME=PLAYER, with a player's name or id.")

    def meant(self, name: str) -> str | None:
        return self._same.get(name_key(name))

    def is_new(self, name: str) -> bool:
        return name_key(name) in self._new or EVERY_NAME in self._new

    def before(self, name: str) -> str | None:
        key = name_key(name)
        return None if key in self._new else self._table.kept.players.get(key)

    def keep(self, name: str, id_: str) -> None:
        self._table.kept.players[name_key(name)] = id_

    def recall(self, name: str, player: str) -> None:
        self._table.notes.append(f"As you chose before, {quote(name)} is {player}.")


class NameResolver:
    """Turns each name in a file into a player's id, and asks about those in doubt."""

    def __init__(
        self,
        table: Table,
        known: KnownPlayers,
        rows: Iterable[tuple[int, Iterable[str]]],
        *,
        add: Callable[[str], str],
        prefer: Collection[str],
        once_each: bool,
    ) -> None:
        """Index the file's names.

        `add` makes a new player, and `once_each` means a row a person.
        """
        self._table, self._known, self._add = table, known, add
        self._prefer, self._once_each = prefer, once_each
        self._spelled = NameChoices(table)
        self._rows: dict[str, list[int]] = defaultdict(list)
        key_of = cache(name_key)
        for row, names in rows:
            for name in names:
                self._rows[key_of(name)].append(row)
        self._ids: dict[str, str] = {}
        self._by_key: dict[str, str] = {}
        self.new: dict[str, str] = {}
        """The new players' names, by id."""
        self.similar: dict[str, list[str]] = {}
        """For each of them, the names that may have been meant."""
        self.erased: dict[str, str] = {}
        """The ids of erased players whom the file names, by `name_key`."""

    def name_of(self, id_: str) -> str:
        return self.new.get(id_) or self._known.names[id_]

    def known_id(self, name: str) -> str | None:
        """The id of the known player with this name, without asking anything or adding anybody."""
        try:
            found = self._known.find(self._spelled.meant(name) or name, self._prefer)
        except Invalid:
            found = None
        return found or self._chosen_before(name)

    def id_of(self, name: str) -> str:
        """The id for a name. While there is a question about it, this is only a likely answer."""
        if name not in self._ids:
            self._ids[name] = self._identify(name, ())
        return self._ids[name]

    def _identify(self, name: str, by_way_of: tuple[str, ...]) -> str:
        key, meant = name_key(name), self._spelled.meant(name)
        if meant and name_key(meant) not in (key, *by_way_of) and len(by_way_of) < 5:
            self._spelled.keep(name, id_ := self._identify(meant, (*by_way_of, key)))
            return id_
        try:
            found = self._known.find(meant or name, self._prefer)
        except Invalid:
            return self._recalled(name) or self._namesake(name)
        if found or key in self._by_key:
            return found or self._by_key[key]
        self._by_key[key] = self._recalled(name) or self.erased.get(key) or self._newcomer(name)
        return self._by_key[key]

    def _chosen_before(self, name: str) -> str | None:
        id_ = self._spelled.before(name)
        return id_ and self._known.current_id(id_)

    def _recalled(self, name: str) -> str | None:
        id_ = self._chosen_before(name)
        if id_ is None or id_ not in self._known.names:
            return None
        # Last time there may have been only one Ann.
        if " " not in name and self._similar.find(name).keys() - {id_}:
            return None
        self._spelled.recall(name, self._known.names[id_])
        return id_

    def _namesake(self, name: str) -> str:
        ids = self._known.called(name)
        if name_key(name) not in self._by_key:
            self._by_key[name_key(name)] = ids[0]
            answers = [self._same_as(name, id_) for id_ in ids[:MOST_OFFERED]]
            self._ask(name, f"is the name of {len(ids)} players. Which is it?", answers)
        return ids[0]

    def _newcomer(self, name: str) -> str:
        if not has_letter(check_name(name)):
            raise Malformed("bad_name", f"{quote(name)} is not a name. Is it in the wrong column?")
        alike = [
            id_
            for id_, likeness in self._similar.find(name).items()
            if not self._is_somebody_else(name, id_, likeness)
        ][:MOST_OFFERED]
        if not self._spelled.is_new(name):
            self._ask_if_doubtful(name, alike)
        id_ = self._add(name)
        self.new[id_] = clean_name(name)
        self.similar[id_] = list(
            dict.fromkeys([*map(self.name_of, alike), *self._known.like(name)])
        )
        if self._spelled.is_new(name) or without_notes(name) == name:
            self._similar.add(id_, name)
        return id_

    def _is_somebody_else(self, name: str, id_: str, likeness: Likeness) -> bool:
        own, theirs = (self._rows.get(name_key(each), []) for each in (name, self.name_of(id_)))
        if self._once_each and theirs and likeness < Likeness.CLOSE:
            return True
        return not set(own).isdisjoint(theirs)

    def _ask_if_doubtful(self, name: str, alike: list[str]) -> None:
        answers = [self._same_as(name, id_) for id_ in alike]
        plain = without_notes(name)
        if alike:
            doubt = f"is not known. Is it {' or '.join(map(self.name_of, alike))}?"
        elif plain != name:
            doubt = "may have a note beside the name. Who is it?"
        elif may_not_be_one_person(name):
            doubt = "may not be one person's name. Is it?"
        elif name.isalpha() and self._has_full_names:
            doubt = "is one word, among full names. Is it a player?"
        else:
            return
        if plain != name and name_key(plain) not in (name_key(self.name_of(i)) for i in alike):
            answers.append(answer(f"A new player, {plain}", same=f"{name}={plain}", new=plain))
        self._ask(name, doubt, [*answers, answer(f"A new player, {name}", new=name)])

    def _same_as(self, name: str, id_: str) -> Answer:
        theirs = self.name_of(id_)
        if (namesakes := self._known.called(theirs))[1:]:
            label = f"{theirs}, number {namesakes.index(id_) + 1} in order of joining"
            return answer(label, same=f"{name}={id_}")
        return answer(theirs, same=f"{name}={id_ if '=' in theirs else theirs}")

    def _ask(self, name: str, doubt: str, answers: list[Answer]) -> None:
        rows = sorted(set(self._rows.get(name_key(name), [])))
        if 0 < len(rows) <= 20:
            answers.append(answer(f"Leave out {rows_in_words(rows)}", skip=format_row_ranges(rows)))
        where = f", in {rows_in_words(rows)}," if rows else ""
        self._table.ask("name", f"{quote(name)}{where} {doubt}", answers, rows)

    @cached_property
    def _has_full_names(self) -> bool:
        """Whether the file has full names, so that a lone word may be a heading or half a name."""
        full = sum(" " in key for key in self._rows)
        return full >= max(6, 4 * (len(self._rows) - full))

    @cached_property
    def _similar(self) -> SimilarNameIndex:
        similar = SimilarNameIndex()
        for id_, name in self._known.every_name():
            similar.add(id_, name)
        return similar
