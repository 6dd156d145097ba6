"""Pre-endgames: each first turn's share of the deals, estimated at once and proven in time."""
