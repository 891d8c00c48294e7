"""Maximum-weight matching, which pairs entrants in a draw and partners in a schedule."""

from collections.abc import Iterable

Edge = tuple[int, int, int]


def best_matching(nodes: int, edges: Iterable[Edge]) -> list[tuple[int, int]]:
    """Find as many pairs as there can be, and of such matchings the heaviest.

    Each pair has its lower node first, and the pairs are sorted.
    """
    import rustworkx

    graph = rustworkx.PyGraph[int, int]()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(edges)
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)
