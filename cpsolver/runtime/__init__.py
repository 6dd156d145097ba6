"""The clock, signals and workers. Nothing here knows the game."""
