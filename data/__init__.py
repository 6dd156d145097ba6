"""Rule sets, the word list, fitted values and weights, and example puzzles."""
