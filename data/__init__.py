"""Rule sets, the word list, fitted leaves and example puzzles."""
