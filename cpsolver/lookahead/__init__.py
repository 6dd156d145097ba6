"""Compiled code that looks ahead: the words, a board to play on, and the plays that it allows."""
