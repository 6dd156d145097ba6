"""The graph of the tiles: neighbours are joined, so that each word is a connected component."""

from collections.abc import Collection, Iterable
from itertools import pairwise

import networkx as nx

from cpsolver.game.board import Board
from cpsolver.game.square import Square

Place = tuple[int, int]  # equal to the Square of that row and column, and quicker to make
Run = list[Place]


def line_graph(board: Board, placed: Collection[Square], down: bool) -> "nx.Graph[Place]":
    """The rows, or the columns, that receive a tile, with an edge between tiles side by side."""
    graph: nx.Graph[Place] = nx.Graph()
    graph.add_nodes_from(placed)
    tiles, rules = board.tiles, board.rules
    for line in {square[down] for square in placed}:
        if down:
            squares = [(row, line) for row in range(rules.height)]
        else:
            squares = [(line, column) for column in range(rules.width)]
        filled = [square for square in squares if square in tiles or square in placed]
        graph.add_edges_from(
            [(a, b) for a, b in pairwise(filled) if b[not down] - a[not down] == 1]
        )
    return graph


def runs_formed(board: Board, placed: Collection[Square], down: bool) -> list[Run]:
    """The words in one direction that hold a placed tile, each as its squares in order."""
    components = nx.connected_components(line_graph(board, placed, down))
    return sorted(sorted(run) for run in components if len(run) > 1 and not run.isdisjoint(placed))


def groups(squares: Iterable[Square]) -> list[set[Place]]:
    """The sets of tiles that hang together. A board that was really played has one."""
    graph: nx.Graph[Place] = nx.Graph()
    graph.add_nodes_from(squares)
    neighbours = (((r, c), near) for r, c in graph for near in ((r + 1, c), (r, c + 1)))
    graph.add_edges_from([edge for edge in neighbours if edge[1] in graph])
    return list(nx.connected_components(graph))
