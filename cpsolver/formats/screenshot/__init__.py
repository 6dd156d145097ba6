"""Reading a position from a screenshot. docs/screenshots.md explains the method."""
