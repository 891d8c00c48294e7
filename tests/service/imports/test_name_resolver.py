import pytest

from meldhall_service.accounts.merges import Merges
from meldhall_service.accounts.name_matching import KnownPlayers
from meldhall_service.imports.similar_names import SimilarNameIndex, without_notes
from meldhall_service.ratings.import_plan import ImportTerms, StoredResults, plan_import
from tests.support.spreadsheets import answered, upload

NOW = 1_800_000_000_000


def planned(sent, *known):
    names = {f"p_{number:020}": name for number, name in enumerate(known)}
    stored = StoredResults(KnownPlayers(names), Merges(), frozenset(), b"", b"", b"")
    return plan_import(sent, ImportTerms("people", "add", 1500), stored, NOW).report


def games(*winners):
    lines = (f"2024-01-31,{each},Ed Xu,Flo Yu,Gil Zu" for each in winners)
    return upload("\n".join(["Date,Winner 1,Winner 2,Loser 1,Loser 2", *lines]))


def is_like(one, other):
    similar = SimilarNameIndex()
    similar.add("id", one)
    return bool(similar.find(other))


@pytest.mark.parametrize(
    "typed",
    [
        *("Bob Carter", "Rob Carter", "R. Carter", "Robert C", "Robert", "Carter", "Bob"),
        *("Robert Catrer", "Robert Carte", "Robrt Carter", "Carter Robert", "RobertCarter"),
        *("Robert J. Carter", "Robert Carter, Jr.", "Dr Robert Carter", "Robert Carter-Lee"),
        *("Robert Carter (paid)", "**Robert Carter**", "Robert Carter - can't come"),
    ],
)
def test_these_may_be_robert_carter(typed):
    assert is_like("Robert Carter", typed)
    assert is_like(typed, "Robert Carter")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Jane Smith", "John Smith"),
        ("Dan Smith", "Jan Smith"),
        ("Mary Zorn", "Mary Xu"),
        ("Bob Carter Jr", "Bob Carter Sr"),
        ("Guest 1", "Guest 2"),
        ("Ann B", "Ann C"),
        ("Tim", "Tom"),
    ],
)
def test_these_are_different_people(one, other):
    assert not is_like(one, other)


@pytest.mark.parametrize(
    "typed", ["Ann Lee (pd)", "Ann Lee*", "Ann Lee \u2013 late", "Ann Lee ✅", "Ann Lee 555-0101"]
)
def test_a_note_is_told_from_the_name(typed):
    assert without_notes(typed) == "Ann Lee"


@pytest.mark.parametrize(
    ("typed", "known", "label", "meant"),
    [
        (["Peg Olsen"], ["Margaret Olsen"], "Margaret", ["Margaret Olsen"]),
        (["Peg Olsen"], ["Margaret Olsen"], "A new", ["Peg Olsen"]),
        (["Peg Olsen", "Margaret Olsen"], [], "Peg", ["Peg Olsen", "Peg Olsen"]),
        (["Peg Olsen (sub)", "Peg Olsen"], ["Peg Olsen"], "Peg", ["Peg Olsen", "Peg Olsen"]),
        (["Peg Olsen*"], [], "A new player, Peg Olsen", ["Peg Olsen"]),
        (["Peg Olsen not sure"], [], "A new player, Peg Olsen", ["Peg Olsen"]),
        (["Peg Olsen OUT", "Peg Olsen"], [], "A new player, Peg Olsen", ["Peg Olsen"] * 2),
        (["Total collected", "Ann"], [], "Leave out", ["Ann"]),
        (["Kitty", "Al Ek", "Bo Ng", "Cy Oh"], [], "Leave out", ["Al Ek", "Bo Ng", "Cy Oh"]),
        (["Ghost", "Ann"], [], "Leave out", ["Ann"]),
        (["Pat Twin"], ["Pat Twin", "Pat Twin"], "Pat Twin, number 2", ["Pat Twin"]),
    ],
)
def test_a_doubtful_name_is_a_question(typed, known, label, meant):
    sent = games(*typed)
    (question,) = planned(sent, *known).questions
    report = planned(answered(sent, question, label), *known)
    assert (report.questions, report.errors) == ([], [])
    assert [game.sides[0][0] for game in report.games] == meant
    new = {player.name for player in report.new_players} - {"Ed Xu", "Flo Yu", "Gil Zu"}
    assert new == {*meant} - {*known}


def test_two_who_sat_in_one_game_are_not_one_person():
    assert planned(games("Edward Xu")).questions == []


@pytest.mark.parametrize(
    "typed", ["my wife", "will find one", "Yes", "St. Mary's Parish", "Count: 2", '"Al Ek, Bo Ng"']
)
def test_words_that_may_be_nobodys_name_are_a_question(typed):
    assert [question.rows for question in planned(games(typed)).questions] == [[2]]
    assert planned(games("Ben Club", "Guest 2", "Will Long", '"Lee, Mary Jo"')).questions == []
