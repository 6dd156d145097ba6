"""Setting each turn of a game beside the best play, and summing up a player."""
