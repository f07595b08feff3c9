"""Wahoo, the traditional marble race."""
