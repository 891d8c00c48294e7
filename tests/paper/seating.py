"""Copying the server's seating on to paper. The draw is the one thing that paper takes on trust."""

from tests.paper.sheets import Match, Stage, is_knockout


def copy_seating(night, overview, matches, groups):
    """`groups` gives the entrants of the latest stage, each with its group."""
    if overview["stage"] > len(night.stages):
        night.stages.append(Stage(len(night.stages) + 1, overview["stages"][len(night.stages)]))
    stage = night.stages[-1]
    stage.groups, night.too_few_left = groups, overview["ending"] == "too_few_entrants"
    drawn = {match["id"]: match for match in matches if match["stage"] == stage.number}
    sources = {id_: {} for id_ in drawn}
    for match in drawn.values():
        for way in ("winner_to", "loser_to"):
            if slot := match[way]:
                source = (match["id"], way == "winner_to")
                sources.setdefault(slot["match"], {})[slot["side"]] = source
    before, stage.matches = stage.matches, {}
    for id_, match in drawn.items():
        sides, kept = tuple(map(tuple, match["sides"])), before.get(id_)
        if kept is None or not (sources[id_] or kept.sides == sides):
            kept = Match(id_, match["round"], sides, match["bye"], stage.terms, sources[id_])
            kept.bracket = match["bracket"]
        stage.matches[id_] = kept
    stage.seated = max(stage.seated, overview["round"])
    if is_knockout(stage.terms) and not (overview["paused"] or overview["pause_between_rounds"]):
        stage.seated = max(match.round for match in stage.matches.values())
