"""Words in a sheet that are nobody's name: titles, headings, footnotes and placeholders."""

import re

from meldhall_service.spreadsheets.headers import heading_key, words_of
from meldhall_service.spreadsheets.numbers import is_blank


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SURELY_A_TITLE = re.compile(
    r"\b(pinochle|tournament|roster|sign.?ups?|league|entries|wait(ing)?.?list)\b"
    r"|^can.?(no)?t (come|make it)",
    re.IGNORECASE,
)
_LABEL_WORDS = _words("""
    monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thurs fri sat
    january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec spring summer fall autumn winter
    night nights evening afternoon morning tonight week weekly monthly annual season session st nd
    rd th card cards game games club lodge hall center centre senior seniors church parish social
    open cup classic championship party marathon group table division flight section round
    list sheet players teams pairs members guests attendees attendance men women ladies
    waiting wait reserve reserves sub subs substitute substitutes alternate alternates spare spares
    standby backup backups extras maybe maybes possibles tentative pending confirmed unconfirmed
    cancelled canceled cancellations withdrawn absent regrets declined away out late not no reply
    coming playing attending paid unpaid need needs looking singles partners still to confirm
    for on of the this next last overflow
""")
_ALSO_NAMES = _words("jan april may june august summer autumn winter hall fall church")
_HEADING_WORDS = _words("""
    name names person people attendee attendees member captain skipper who phone telephone cell
    mobile email mail address timestamp date notes comments score points rsvp
""")
_IN_NO_NAME = _words("""
    the my our your his her their you we me us is are be have has with for from at of or if not yes
    yet one someone somebody everyone find see bring thanks please random assign assigned partner
    guest sub substitute ghost dummy visitor friend wife husband spouse daughter spare
    parish church lodge club center centre team count total totals prize players entries same unable
""")
_FOOTNOTE = re.compile(
    r"(last )?(updated|revised|printed|exported|generated|created|prepared|as of)\b.+"
    r"|(notes?|source|key|nb|contact|questions)[:?].*|page \d.*|(#+|\*+|//) .* .*|[-=_*~ ]{3,}"
    r"|\(?\d+ (rows|records|players|teams|entries|games)\)?|end of \w+",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"(grand|sub)?(totals?|sum|averages?)(players|teams|entries|entrants|paid)?\d*")
_PLACEHOLDER = re.compile(
    r"tb[adc]|t b [adc]|to be \w+|none( yet)?|no ?(one|body)( yet)?|n a|null|unknown|open|vacant"
    r"|empty|bye|pending|unassigned"
)
_NO_PARTNER = re.compile(
    r"(i )?(needs?|wants?|seeking|find me|assign me|no|any|(do not|don ?t) have)( an?)?"
    r" (partner|one)\b.*|partner (needed|wanted|tb[adc]).*|looking( for .*)?|not (sure|yet).*"
    r"|please .*|needed|any(one|body)?|solo|single|alone|undecided|flexible|no|x+"
)


def is_title(text: str) -> bool:
    """Whether text is a title, such as "Friday Night Cards", and not Joe Friday or April May."""
    words = words_of(text)
    telling = [word for word in words if word in _LABEL_WORDS]
    numbers = sum(map(str.isdigit, words))
    if not numbers and _ALSO_NAMES.issuperset(telling):
        telling = []
    if numbers == len(words) == 3 and " " not in text:  # A date.
        return True
    mostly = bool(telling) and 2 * (len(telling) + numbers) > len(words)
    return mostly or bool(_SURELY_A_TITLE.search(text[:300])) or text.endswith(":")


def is_prose(text: str) -> bool:
    """Whether text is too long for a name, or has a small letter where a name has a capital."""
    words = text.split()
    small = [word for word in words[1:] if word.islower() and word.isalpha() and len(word) > 3]
    return len(words) > 7 or (text[0].isupper() and bool(small))


def may_not_be_one_person(name: str) -> bool:
    """Whether text may not be one person, as "my wife" or "Ann Lee, Bob Ray", but not Guest 2."""
    words = words_of(name)
    odd = [word for word in words if word in _IN_NO_NAME]
    if len(words) == 2 and odd:
        return ":" in name or (odd[0] == words[0] and not words[1].isdigit()) or name.islower()
    is_a_list = "," in name and all(" " in part.strip() for part in name.split(","))
    return bool(odd) or is_a_list or len(words) > 6


def is_heading(text: str) -> bool:
    words = words_of(text)
    return not _HEADING_WORDS.isdisjoint(words) and "@" not in text and not words[-1].isdigit()


def is_footnote(text: str) -> bool:
    return bool(_FOOTNOTE.fullmatch(text[:300]))


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(heading_key(text[:80])))


def is_placeholder(text: str) -> bool:
    """Whether text stands where a name would, to say that there is none."""
    if is_blank(text) or not text.strip("?_.* "):
        return True
    return bool(_PLACEHOLDER.fullmatch(" ".join(words_of(text))))


def says_no_partner(text: str) -> bool:
    """Whether text stands beside a name, to say that this player has nobody yet."""
    return is_placeholder(text) or bool(_NO_PARTNER.fullmatch(" ".join(words_of(text))))
