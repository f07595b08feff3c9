"""Raging Bulls on a screen."""
