"""Rebuilding a game from its final board and its score sheet."""
