"""A small pinochle bot. Try it: meldhall match my_bot.py steady"""

from meldhall_client import Bid, Give, Move, NameTrump, Pass, Play, View

RANKS = "9JQKTA"


def choose(view: View) -> Move:
    def length(suit: str) -> int:
        return sum(card[1] == suit for card in view.hand)

    if view.phase == "auction":
        strong = max(map(length, "SHDC")) + sum(card[0] == "A" for card in view.hand) >= 8
        cheap = view.bid_range and view.bid_range.min <= view.rules.min_bid * 1.2
        return Bid(view.bid_range.min) if view.bid_range and strong and cheap else Pass()
    if view.phase == "trump":
        return max(
            (m for m in view.legal if isinstance(m, NameTrump)), key=lambda m: length(m.suit)
        )
    if view.give_count:  # The bidder is given the best cards, and gives back the worst.
        cards = sorted(view.hand, key=lambda card: (card[1] == view.trump, RANKS.index(card[0])))
        return Give(tuple(cards[:: -1 if view.phase == "pass" else 1][: view.give_count]))
    plays = [move for move in view.legal if isinstance(move, Play)]
    return min(plays, key=lambda play: (play.card[0] != "A", RANKS.index(play.card[0])))
