"""What every other part builds on. It knows no game."""
