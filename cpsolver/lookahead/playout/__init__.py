"""Games played on at speed, each turn the best by score and leave."""
