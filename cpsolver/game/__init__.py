"""The game as immutable values. Nothing here reads a file or calls a solver."""
