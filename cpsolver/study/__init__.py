"""Plays and games that were made: scoring, checking and reviewing them; looking up words."""
