"""Hands from `planting`, written out in each layout that people use, with care or without."""

NAMES = {"N": "Ann", "E": "Jack", "S": "Mary Lou", "W": "Al"}
SEATS = {"N": "North", "E": "East", "S": "South", "W": "West"}
SUITS = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}
RANKS = {"A": "ace", "T": "ten", "K": "king", "Q": "queen", "J": "jack", "9": "nine"}


def in_words(card):
    if card[0] == "?":
        return f"a {SUITS[card[1]]}" if card[1] in SUITS else card
    return f"the {RANKS[card[0]]} of {SUITS[card[1]]}s"


def numbered(number, form="{}. "):
    return form.format(number) if number else ""


def plain(number, leader, plays):
    return numbered(number) + (f"{leader}: " if leader else "") + " ".join(c for _, c in plays)


def by_name(number, leader, plays):
    who = f"{NAMES[leader]}: " if leader else ""
    return numbered(number, "{}) ") + who + ", ".join(card for _, card in plays)


def seat_before_each(number, _, plays):
    return numbered(number, "Trick {}: ") + ", ".join(f"{SEATS[s]} {card}" for s, card in plays)


def name_after_each(number, _, plays):
    return numbered(number) + " ".join(f"{card} ({NAMES[seat]})" for seat, card in plays)


def sentence(number, _, plays):
    (leader, led), *rest = plays
    others = "".join(f", {SEATS[seat]} played {in_words(card)}" for seat, card in rest)
    return f"{numbered(number)}{SEATS[leader]} led {in_words(led)}{others}"


def card_a_line(number, _, plays):
    return numbered(number, "Trick {}\n") + "\n".join(f"{seat}: {card}" for seat, card in plays)


def columns(number, leader, plays):
    """The heading starts with East, so that the columns' order is not the seats' own."""
    cells = sorted(plays, key=lambda play: "ESWN".index(play[0]))
    return numbered(number, "{}\t") + "\t".join(
        card + " (led)" * (seat == leader) for seat, card in cells
    )


LAYOUTS = {
    each.__name__: each
    for each in (plain, by_name, seat_before_each, name_after_each, sentence, card_a_line, columns)
}


def _above(hand, layout):
    lines = hand.header.copy()
    if "name" in layout:
        lines += [f"{SEATS[seat]}: {NAMES[seat]}" for seat in hand.hands]
    if layout == "columns":
        lines.append("\t".join(["Trick", *(SEATS[s] for s in "ESWN" if s in hand.hands)]))
    return lines


def whole(hand, layout, rng):
    numbers, leaders = rng.random() < 0.5, rng.random() < 0.5
    tricks = [
        LAYOUTS[layout](numbers and number, leaders and leader, plays)
        for number, (leader, plays) in enumerate(hand.tricks, 1)
    ]
    return "\n".join(_above(hand, layout) + tricks)


def careless(hand, layout, rng):
    """Tricks, numbers, leaders, ranks and cards are left out, and other evidence is put in."""
    drop, forget = rng.choice((0, 0.1, 0.1, 0.5)), rng.choice((0, 0, 0.03, 0.2))
    numbers, leaders = rng.choice((0, 0, 0.5, 1)), rng.choice((0, 0.5, 1, 1))
    end = rng.choice((len(hand.tricks), rng.randint(1, len(hand.tricks))))
    kept = [n for n in range(1, end + 1) if rng.random() >= drop] or [end]

    def blurred(card):
        return rng.choice(("??", f"?{card[1]}")) if rng.random() < forget else card

    lines = _above(hand, layout)
    if rng.random() < 0.3:
        lines[0] += ", pass_cards=0"
        lines += [f"Deal {seat}: {' '.join(cards)}" for seat, cards in hand.hands.items()]
    for seat, cards in hand.hands.items():
        if rng.random() < 0.15:
            lines.append(f"Meld: {seat} {' '.join(rng.sample(cards, 4))}")
    for number in kept:
        leader, plays = hand.tricks[number - 1]
        plays = [(seat, blurred(card)) for seat, card in plays]
        given = rng.random() < numbers and number, rng.random() < leaders and leader
        lines.append(LAYOUTS[layout](*given, plays))
    for seat in hand.hands:
        held = [dict(plays)[seat] for _, plays in hand.tricks[end:]]
        if held and rng.random() < 0.4:
            some = rng.sample(held, rng.choice((1, len(held))))
            lines.append(f"{SEATS[seat]} holds: {', '.join(in_words(blurred(c)) for c in some)}")
    return "\n".join(lines)
