"""The plays that a position allows, as slots and tables of words, whatever is asked."""
