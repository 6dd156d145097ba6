"""The graph of the tiles: neighbours are joined, so that each word is a connected component."""

from collections.abc import Collection, Iterable
from itertools import pairwise, repeat

import networkx as nx

from cpsolver.game.board import Board
from cpsolver.game.square import Place, Square

Run = list[Place]


def line_graph(board: Board, placed: Collection[Square], down: bool) -> "nx.Graph[Place]":
    """The rows, or the columns, where a new tile has a neighbour. Neighbours are joined."""
    tiles, (rise, run) = board.tiles, (1, 0) if down else (0, 1)
    lines = {
        column if down else row
        for row, column in placed
        for near in ((row - rise, column - run), (row + rise, column + run))
        if near in tiles or near in placed
    }
    graph: nx.Graph[Place] = nx.Graph()
    along = range(board.rules.height if down else board.rules.width)
    for line in lines:
        squares = zip(along, repeat(line)) if down else zip(repeat(line), along)
        filled = [square for square in squares if square in tiles or square in placed]
        graph.add_edges_from(
            [(a, b) for a, b in pairwise(filled) if b[not down] - a[not down] == 1]
        )
    return graph


def runs_formed(board: Board, placed: Collection[Square], down: bool) -> list[Run]:
    """The words in one direction that hold a placed tile, each as its squares in order."""
    components = nx.connected_components(line_graph(board, placed, down))
    return sorted([sorted(run) for run in components if not run.isdisjoint(placed)])


def groups(squares: Iterable[Square]) -> list[set[Place]]:
    """The sets of tiles that hang together. A board that was really played has one."""
    graph: nx.Graph[Place] = nx.Graph()
    graph.add_nodes_from(squares)
    neighbours = (((r, c), near) for r, c in graph for near in ((r + 1, c), (r, c + 1)))
    graph.add_edges_from([edge for edge in neighbours if edge[1] in graph])
    return list(nx.connected_components(graph))
