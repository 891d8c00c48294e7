"""Telling a caption, which only says where and when a hand was played, from a remark.

A house rule can be put in any words, so it is the harmless words that are listed.
"""

import re

_DAYS_AND_MONTHS = """MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY JANUARY FEBRUARY
    MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER"""
# Beside one of these, a word with a capital is the name of a person or a place.
_BESIDE_A_NAME = {
    *(name[:end] for name in _DAYS_AND_MONTHS.split() for end in (3, 4, None)),
    *re.findall(
        r"\S+",
        """AT BY FROM IN V VS VERSUS AGAINST AND & REFEREE REF DIRECTOR SCORER JUDGE VENUE PLACE
        TABLE ROUND HAND GAME MATCH DEAL BOARD SESSION WEEK SEASON TEAM PAIR DIVISION GROUP
        CLUB LEAGUE LODGE LEGION HALL CENTER CENTRE CHURCH SOCIETY ASSOCIATION GRANGE COUNTY
        TOURNAMENT TOURNEY CHAMPIONSHIP CUP TROPHY OPEN CLASSIC INVITATIONAL MEMORIAL SOCIAL
        FINAL SEMIFINAL QUARTERFINAL PLAYOFF NIGHT EVENING AFTERNOON MORNING""",
    ),
}
_PLAIN = {
    *_BESIDE_A_NAME,
    *re.findall(
        r"\S+",
        """A AN THE OF ON FOR ABOUT OUR MY THIS LAST NEXT TODAY TONIGHT YESTERDAY AM PM NO
        PINOCHLE CARD RECORD SHEET SCORESHEET REPORT NOTE LOG AUDIT CHECK COPY EXAMPLE SAMPLE TEST
        DISPUTE DISPUTED APPEAL PROTEST COMPLAINT RENEGE POSSIBLE SUSPECTED ALLEGED TRICK LEADER
        TYPED RECORDED WRITTEN PLAYED HELD REPORTED PLAYER NUMBER PAGE TIME ROOM SIDE SEMI QUARTER
        NORTH EAST SOUTH WEST N E S W NS EW ONE TWO THREE FOUR FIVE SIX FIRST SECOND THIRD FOURTH
        SPRING SUMMER FALL AUTUMN WINTER ANNUAL WEEKLY MONTHLY CHARITY SENIOR COMMUNITY
        RULE STANDARD SINGLE DOUBLE DECK HAYWARD AUCTION""",
    ),
}
# These make a sentence, with capitals or without.
_OF_A_SENTENCE = re.compile(
    r"\b(?:NO(?!\W*\d)|NOT|NEVER|NOBODY|\w+N'T|ANY\w*|ONLY|ALWAYS|IF|WHEN\w*|UNLESS|EXCEPT|WITHOUT"
    r"|WE|YOU|YOUR|IS|ARE|CAN|OK|OKAY|FINE|FREE|FORCED|PERMITTED|STYLE|WAY|PLAY)\b"
)
# A capital does not make a name of these: they speak of play, or of how strict it is.
_NEVER_A_NAME = re.compile(
    r"(?:OVER|UNDER)?(?:DUCK|TRUMP|RUFF|SLUFF|DISCARD|THROW|DUMP|FOLLOW|TAKE|PLAY|CUT|BID|MELD"
    r"|SUIT|WIN|LOSE|KILL|RAISE|COUNT|SCORE|NEED|ALLOW|WAIVE|RELAX)(?:S|D|ED)?"
    r"|LAZY|EASY|LOOSE|LAX|SOFT|LENIENT|LEGAL|VOLUNTARY|CHOICE|WELCOME|LOW|HIGHER|UNFORCED"
    r"|TO|UP|OFF|OUT|AS|BE|DO|IT|OR|THAN|THEY|THEIR|SHOULD|COULD|EVERYONE|EVERYBODY"
)
_A_VERB = re.compile(r"\w{3,}ING")
_PHRASE = re.compile(r"[^,;:()|.]+")
_WORD = re.compile(r"[^\W_]+(?:'\w+)?|&")


def is_a_sentence(text: str) -> bool:
    """Whether the text has a word that makes a statement of it, such as `not` or `we`."""
    return _OF_A_SENTENCE.search(text.upper()) is not None


def is_a_caption(text: str) -> bool:
    """Whether the text only says who, where and when, as in `Friday night at the Elks`."""
    phrases = _PHRASE.findall(text.replace(" - ", ",").replace(":", " "))
    return not is_a_sentence(text) and all(_only_names(_WORD.findall(each)) for each in phrases)


def _only_names(words: list[str]) -> bool:
    """Whether every word that is not plain is a name."""
    others = [w for w in words if not any(map(str.isdigit, w)) and not _is_in(w, _PLAIN)]
    return not others or (
        any(_is_in(word, _BESIDE_A_NAME) for word in words) and all(map(_may_be_a_name, others))
    )


def _may_be_a_name(word: str) -> bool:
    upper = word.upper()
    return word[0].isupper() and not (_A_VERB.fullmatch(upper) or _NEVER_A_NAME.fullmatch(upper))


def _is_in(word: str, known: set[str]) -> bool:
    word = word.upper()
    return word in known or word.removesuffix("S").removesuffix("'") in known
