"""The best play for a question, chosen by CP-SAT and proven."""
