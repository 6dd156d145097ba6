"""The game as immutable values. Nothing here reads a file or calls a solver."""

from .alphabet import Alphabet, Tile
from .board import Board, Tiles
from .containers import Bools, Floats, Ints
from .game import Game
from .leave_values import LeaveValues
from .lexicon import Lexicon
from .play import Play
from .position import Position
from .rack import Rack
from .results import Answer, Endgame, Inference, Simulation
from .rules import Rules
from .square import Square
from .win_chances import WinChances
