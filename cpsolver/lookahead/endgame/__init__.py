"""Endgames and pre-endgames, searched to the end of the game."""
