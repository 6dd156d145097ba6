"""Self-play, and what is measured or fitted with it."""
