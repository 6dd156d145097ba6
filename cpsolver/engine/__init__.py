"""The engine: slots, word tables, the CP-SAT model and the search."""
