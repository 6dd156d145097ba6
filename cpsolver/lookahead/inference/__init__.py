"""What the other player probably kept, judged from the turns that they took."""
