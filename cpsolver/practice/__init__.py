"""Games in which cpsolver deals the tiles: against it, and exercises with the answer hidden."""
