"""A game in progress, with its bag, and the rules of a turn."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple, TypeVar

from cpsolver.arguments import public
from cpsolver.errors import IllegalPlay, InputError
from .board import Board
from .ending import Ending, endings, has_ended, last_turns_in_all, one_turn_later, with_endings
from .play import Play
from .position import Position, SeenTurn, check_not_over, scoreless_after
from .rack import Rack, shortfall
from .rules import Rules

Drawn = tuple[int | None, ...]  # kinds of tile; None is a tile that is not known
Item = TypeVar("Item")


@dataclass(frozen=True, slots=True, repr=False)
class Bag:
    """The tiles left to draw. It holds its own random state, so draws can be repeated."""

    tiles: Drawn  # the last is drawn first
    random_state: tuple[Any, ...] | None = field(default=None, hash=False)  # of a `Random`

    @classmethod
    def shuffled(cls, tiles: Rack, seed: int | str) -> "Bag":
        rng, order = Random(seed), list(tiles)
        rng.shuffle(order)
        return cls(tuple(order), rng.getstate())

    @classmethod
    def unknown(cls, size: int) -> "Bag":
        return cls((None,) * size)

    def draw(self, wanted: int) -> tuple[Drawn, "Bag"]:
        """The tiles drawn, which are fewer if the bag runs out, and the bag without them."""
        left = max(0, len(self.tiles) - wanted)
        return self.tiles[left:], Bag(self.tiles[:left], self.random_state)

    def with_tiles(self, returned: Rack) -> "Bag":
        if self.random_state is None:
            return Bag.unknown(len(self) + len(returned))
        rng, order = Random(), list(self.tiles)
        rng.setstate(self.random_state)
        for tile in returned:
            order.insert(rng.randint(0, len(order)), tile)
        return Bag(tuple(order), rng.getstate())

    def with_next(self, drawn: Rack) -> "Bag":
        """The same tiles, with these to be drawn first. They must be in it."""
        rest = list(self.tiles)
        for tile in drawn:
            rest.remove(tile)
        return Bag((*rest, *drawn), self.random_state)

    def __len__(self) -> int:
        return len(self.tiles)

    def __repr__(self) -> str:
        return f"<Bag of {len(self)}>"


class Turn(NamedTuple):
    """One turn of a game: who moved, the position that they saw, and what they played."""

    seat: int
    position: Position
    play: Play


@dataclass(frozen=True, repr=False)
class Game:
    """The state of a game, which `new_game` starts. Racks and scores are by seat, from 0.

    A turn gives the next state and leaves this one as it was.
    """

    board: Board
    bag: Bag
    racks: tuple[Rack, ...]
    unknown: tuple[int, ...]  # how many more tiles each player holds than `racks` shows
    scores: tuple[int, ...]
    to_move: int = 0
    scoreless_turns: int = 0
    turns: tuple[Turn, ...] = field(default=(), compare=False)
    turns_left: int | None = None  # as in a `Position`

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def held(self) -> tuple[int, ...]:
        """How many tiles each player has."""
        return tuple(map(int.__add__, map(len, self.racks), self.unknown))

    @property
    def position(self) -> Position:
        """What the player to move can see."""
        seat = self.to_move
        scores = self.scores[seat:] + self.scores[:seat]
        seen = Position(
            self.board,
            self.racks[seat],
            scores,
            scoreless_turns=self.scoreless_turns,
            held=self.held[seat],
            has_ended=self.is_over,
            turns_left=self.turns_left,
            other_turns=self._other_turns(),
        )
        all_known = len(self.racks) == 2 and not (self.bag or any(self.unknown))
        if all_known and (others := self._others(seat)) != seen.unseen:
            # This is a composed puzzle.
            return replace(seen, opponent=others, empty_bag=True, turns_left=self.turns_left)
        return seen

    @property
    def is_over(self) -> bool:
        is_out = 0 in self.held
        return has_ended(self.rules, self.scores, self.scoreless_turns, is_out, self.turns_left)

    @property
    def ending(self) -> tuple[Ending, ...]:
        """What the tiles left have added to `scores`, once the game is over."""
        return endings(self.rules, self.racks, self.held) if self.is_over else ()

    @public
    def after(self, play: Play) -> "Game":
        """The game after a play, an exchange or a pass, or IllegalPlay if it cannot be made."""
        if play.placed and not play.words:
            raise InputError("this play has not been scored: make it with `score()`")
        if obstacle := why_illegal(self, play):
            raise IllegalPlay(obstacle)
        game = after_unchecked(self, play)
        turns = (*self.turns, Turn(self.to_move, self.position, play))
        return replace(game, scores=with_endings(game.scores, game.ending), turns=turns)

    def _other_turns(self) -> tuple[SeenTurn, ...]:
        turns = self.turns[:-4:-2] if len(self.racks) == 2 else ()
        return tuple(SeenTurn.of(turn.play, turn.position.bag_size) for turn in turns)

    def _others(self, seat: int) -> Rack:
        others = self.racks[:seat] + self.racks[seat + 1 :]
        return sum(others[1:], others[0])

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.to_move} to move"
        return f"<Game {'/'.join(map(str, self.scores))}, {len(self.bag)} in the bag, {state}>"

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()


def deal_game(position: Position, seed: int | str) -> Game:
    """Start a game from a position. The mover takes seat 0, and the unseen tiles are shuffled."""
    check_not_over(position)
    if position.empty_bag and not position.rack:
        raise InputError("there is no rack, and no bag to draw one from: give one with `rack=`")
    players, nothing = len(position.scores), Rack.of(position.rules.alphabet)
    racks = (position.rack, position.opponent or nothing, *[nothing] * (players - 2))
    bag = Bag.shuffled(position.hidden, seed)
    game = Game(position.board, bag, racks, (0,) * players, position.scores)
    # Once the bag is empty, a short rack is not made up to a full one.
    own = 0 if position.bag_size else len(position.rack) + position.unknown
    for seat in range(players):
        game = _refilled(game, seat, 0 if seat else own)
    turns_left = _turns_left_at(position) or position.known_turns_left()
    if 0 in game.held and not position.turns_left:
        raise InputError(f"there are too few tiles to give {players} players a rack")
    return replace(game, scoreless_turns=position.scoreless_turns, turns_left=turns_left)


def deal_unknown_tiles(start: Position) -> Game:
    """Start a game in which only the numbers of tiles are known, unless it is a composed puzzle."""
    players, nothing = len(start.scores), Rack.of(start.rules.alphabet)
    racks, zeros = (nothing,) * players, (0,) * players
    game = Game(start.board, Bag(()), racks, zeros, start.scores, 0, start.scoreless_turns)
    game = replace(game, turns_left=_turns_left_at(start))
    if start.empty_bag:
        return replace(game, racks=(start.rack, start.unseen, *racks[2:]))
    # Once the bag is empty, a short rack is the whole rack.
    whole = 0 if start.bag_size else len(start.rack)
    bag = Bag.unknown(len(start.rack) + len(start.unseen) - whole)
    game = replace(game, bag=bag, unknown=with_item(zeros, 0, whole))
    for seat in range(bool(whole), players):
        game = _refilled(game, seat)
    return game


def _turns_left_at(start: Position) -> int | None:
    """With so few tiles that dealing empties the bag, a new game has all its last turns left."""
    is_new = not (start.board.tiles or start.empty_bag or start.scoreless_turns)
    if start.turns_left is None and start.is_in_last_turns and is_new:
        return last_turns_in_all(start.rules, len(start.scores))
    return start.turns_left


def why_illegal(game: Game, play: Play) -> str:
    """Why the player to move cannot take this turn, or "" if they can."""
    rack, unknown = game.racks[game.to_move], game.unknown[game.to_move]
    if game.is_over:
        return "the game is over"
    if play.board != game.board:
        return f"{play.notation} was made for another board"
    if play.exchanged and (fault := exchange_fault(game.rules, len(game.bag), len(play.exchanged))):
        return fault
    return shortfall(rack, play.given_up) if len(play.given_up - rack) > unknown else ""


def exchange_fault(rules: Rules, in_bag: int, tiles: int) -> str:
    """Why the bag cannot take an exchange of so many tiles, or "" if it can."""
    most = rules.most_exchanged(in_bag)
    if min(tiles, rules.rack_size) <= most:
        return ""
    wanted = f"an exchange of {tiles}" if most else "an exchange"
    return f"the bag has {in_bag} left, which is too few for {wanted}"


def after_unchecked(game: Game, play: Play) -> Game:
    """The game after a turn, with no checks and no ending scored. A record may break the rules."""
    seat, given_up = game.to_move, play.given_up
    kept = game.racks[seat] - given_up if game.racks[seat] else game.racks[seat]
    unknown = max(0, game.held[seat] - len(given_up) - len(kept))
    rack, unknown, bag = _filled(kept, unknown, game.bag, game.rules.rack_size)
    bag = bag.with_tiles(play.exchanged) if play.exchanged else bag  # only after the draw
    turns_left = one_turn_later(game.turns_left)
    if game.bag and not bag:
        turns_left = last_turns_in_all(game.rules, len(game.racks))
    return Game(
        board=play.after,
        bag=bag,
        racks=with_item(game.racks, seat, rack),
        unknown=with_item(game.unknown, seat, unknown),
        scores=with_item(game.scores, seat, game.scores[seat] + play.score),
        to_move=(seat + 1) % len(game.racks),
        scoreless_turns=scoreless_after(game.scoreless_turns, play),
        turns_left=turns_left,
    )


def with_item(items: tuple[Item, ...], seat: int, item: Item) -> tuple[Item, ...]:
    return (*items[:seat], item, *items[seat + 1 :])


def _refilled(game: Game, seat: int, size: int = 0) -> Game:
    """Draw a player's rack up to this size, or else to the full size."""
    size = size or game.rules.rack_size
    rack, unknown, bag = _filled(game.racks[seat], game.unknown[seat], game.bag, size)
    racks = with_item(game.racks, seat, rack)
    return replace(game, bag=bag, racks=racks, unknown=with_item(game.unknown, seat, unknown))


def _filled(rack: Rack, unknown: int, bag: Bag, size: int) -> tuple[Rack, int, Bag]:
    drawn, bag = bag.draw(size - len(rack) - unknown)
    seen = [tile for tile in drawn if tile is not None]
    rack = rack + Rack.of(rack.alphabet, seen) if seen else rack
    return rack, unknown + len(drawn) - len(seen), bag
