"""Places in a knockout: by how far each entrant has gone."""

from collections import Counter

from msgspec import Struct

from meldhall_engine.tournament.state import Tournament


class Standing(Struct, frozen=True):
    """Entrants who are level share a rank, and the next rank skips: 1, 2, 3, 3, 5."""

    entrant: str
    rank: int
    wins: int
    losses: int


def standings(tournament: Tournament) -> list[Standing]:
    entrants = tournament.seeding or tuple(tournament.entrants)
    out_in: dict[str, int] = {}
    wins: Counter[str] = Counter()
    for match in tournament.matches.values():
        if match.status == "done" and not match.is_bye:
            for side, lineup in enumerate(match.sides):
                if side == match.winner:
                    wins.update(lineup)
                else:
                    out_in.update(dict.fromkeys(lineup or (), match.round))

    # Those put out in a round share the place behind all who get through it, whenever they do.
    rounds = max((match.round for match in tournament.matches.values()), default=0)
    ranks = {entrant: 2 ** (rounds - round_) + 1 for entrant, round_ in out_in.items()}
    table = [Standing(e, ranks.get(e, 1), wins[e], int(e in ranks)) for e in entrants]
    return sorted(table, key=lambda standing: standing.rank)
