"""Composing puzzles whose one best answer is proven."""
