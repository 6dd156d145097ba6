"""Boards as text: typed by hand, saved from a spreadsheet, or printed by a program."""
