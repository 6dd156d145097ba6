"""The graph of the tiles: neighbours are joined, so that each word is a connected component."""

from collections.abc import Collection, Iterable

import networkx as nx

from cpsolver.game.board import Board
from cpsolver.game.square import Place, Square

Run = list[Place]


def _edges(board: Board, placed: Collection[Square], down: bool) -> list[tuple[Place, Place]]:
    """Each tile joined to its neighbours in one direction, as far as new tiles lead."""
    tiles, (rise, run) = board.tiles, (1, 0) if down else (0, 1)
    edges: list[tuple[Place, Place]] = []
    for square in placed:
        for way in (-1, 1):
            here: Place = square
            while (near := (here[0] + way * rise, here[1] + way * run)) in tiles:
                edges.append((here, here := near))
            if way > 0 and near in placed:
                edges.append((here, near))
    return edges


def runs_formed(board: Board, placed: Collection[Square], down: bool) -> list[Run]:
    """The words in one direction that hold a placed tile, each as its squares in order."""
    if not (edges := _edges(board, placed, down)):
        return []
    graph: nx.Graph[Place] = nx.Graph()
    graph.add_edges_from(edges)
    return sorted(map(sorted, nx.connected_components(graph)))


def groups(squares: Iterable[Square]) -> list[set[Place]]:
    """The sets of tiles that hang together. A board that was really played has one."""
    graph: nx.Graph[Place] = nx.Graph()
    graph.add_nodes_from(squares)
    neighbours = (((r, c), near) for r, c in graph for near in ((r + 1, c), (r, c + 1)))
    graph.add_edges_from([edge for edge in neighbours if edge[1] in graph])
    return list(nx.connected_components(graph))
