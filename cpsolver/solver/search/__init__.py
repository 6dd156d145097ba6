"""Bounds decide what CP-SAT sees next, until nothing that is left can do better."""
