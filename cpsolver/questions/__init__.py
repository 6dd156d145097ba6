"""Expressions, and terms as they are declared. Nothing here loads OR-Tools."""
