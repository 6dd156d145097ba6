"""The CP-SAT models of a play, and running them."""
