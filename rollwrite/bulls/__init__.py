"""Raging Bulls, a roll-and-write designed by Mark Tuck."""
