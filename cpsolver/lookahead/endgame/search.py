"""Alpha-beta with a null window, to the end of the game.

A gain is the mover's points from here on less the other player's. Each call asks whether a gain
reaches a goal. An answer that does is a lower bound, and one that does not is an upper bound.
"""

from cpsolver.lookahead.board import lay, lift
from cpsolver.lookahead.compiling import compiled, entry_point
from cpsolver.lookahead.endgame.endings import final_gain, passes_after
from cpsolver.lookahead.endgame.heap import pop, push
from cpsolver.lookahead.endgame.order import SETBACK, learn
from cpsolver.lookahead.endgame.shortlist import shortlist
from cpsolver.lookahead.endgame.state import ENDLESS, Desk, Endplay, Hand
from cpsolver.lookahead.endgame.table import is_busy, key_after, recall, remember, set_busy
from cpsolver.lookahead.pieces import PackedPlay, hand_over

_PATIENCE = 16  # nodes, for a reply's first try; each setback doubles it


@entry_point
def gain_of(
    state: Endplay, play: PackedPlay, mover: Hand, other: Hand, passes: int, goal: int
) -> int:
    """A bound on what a play gains: its score, less what the best reply gains."""
    desk, board = state.desk, state.board
    gain = final_gain(play, mover, other, passes)
    if gain != -ENDLESS:
        return gain
    enough = play.score - goal + 1  # a reply that gains this much refutes the play
    position = key_after(state, play, mover, other, passes)
    low, high = recall(state.table, position ^ desk.breadth)
    if low >= enough or high < enough:
        return play.score - (low if low >= enough else high)
    desk.is_stopped = must_stop(desk)
    if desk.is_stopped:
        return 0

    nodes, most_nodes, changes, bottom = desk.nodes, desk.most_nodes, board.changes, desk.waiting
    desk.nodes += 1
    set_busy(state, position, True)
    lay(board, state.words, play)
    earlier_key, mover.earlier_key = mover.earlier_key, mover.key
    hand_over(mover, play, -1)
    passes, tried = passes_after(desk, passes, play), 0

    best = shortlist(state, position, other, mover, passes, enough)
    while best < enough and desk.waiting > bottom and not desk.is_stopped:
        number, priority, setbacks = pop(state, bottom)
        reply = state.plays[number]
        if tried and not setbacks and is_busy(state, key_after(state, reply, other, mover, passes)):
            push(state, bottom, number, -ENDLESS, 1)  # leave it to the thread that is in it
            continue
        # One reply's tree can be a thousand times another's, so a slow one gives way to the next.
        if desk.waiting > bottom and not desk.breadth:
            desk.most_nodes = min(most_nodes, desk.nodes + (_PATIENCE << setbacks))
        gain = gain_of(state, reply, other, mover, passes, enough)
        desk.most_nodes = most_nodes
        if not desk.is_stopped:
            best = max(best, gain)
            learn(desk, position, reply, other, best >= enough)
        elif not must_stop(desk):
            desk.is_stopped = False
            push(state, bottom, number, priority - SETBACK, setbacks + 1)
        tried += 1
        if tried == desk.breadth:
            break

    hand_over(mover, play, 1)
    mover.earlier_key, desk.waiting = earlier_key, bottom
    lift(board, play, changes)
    set_busy(state, position, False)
    if not desk.is_stopped:
        low, high = (best, high) if best >= enough else (low, best)
        remember(state.table, position ^ desk.breadth, low, high, desk.nodes - nodes)
    return play.score - best


@compiled
def must_stop(desk: Desk) -> bool:
    return desk.nodes >= desk.most_nodes or desk.is_halted or desk.is_crowded
