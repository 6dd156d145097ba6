"""The kinds of term. Each knows how to bound itself and how to enter the CP-SAT model."""
