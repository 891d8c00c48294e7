"""The rules of play written a second time, on strings, sharing no code with the engine."""

ORDER = "9JQKTA"


def strength(card, led, trump):
    return 2 * (card[1] == trump) + (card[1] == led), ORDER.index(card[0])


def winner(trick, trump):
    return max(range(len(trick)), key=lambda n: (strength(trick[n], trick[0][1], trump), -n))


def why_illegal(rules, trump, trick, hand, card):
    if not trick:
        return None
    led = trick[0][1]

    def ducks(suit):
        on_trick = [ORDER.index(other[0]) for other in trick if other[1] == suit]
        in_hand = [ORDER.index(other[0]) for other in hand if other[1] == suit]
        return bool(on_trick) and ORDER.index(card[0]) <= max(on_trick) < max(in_hand)

    if any(other[1] == led for other in hand):
        if card[1] != led:
            return "must_follow"
        trumped = any(other[1] == trump for other in trick)
        binding = rules.must_beat == "always" and (rules.head_after_trump or not trumped)
        return "must_beat" if (led == trump or binding) and ducks(led) else None
    if any(other[1] == trump for other in hand):
        if card[1] != trump:
            return "must_trump"
        return "must_overtrump" if ducks(trump) else None
    return None
