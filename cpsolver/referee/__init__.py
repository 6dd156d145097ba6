"""The referee: words formed, exact score and legality, from a graph of the tiles."""
