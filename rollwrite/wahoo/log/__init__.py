"""Logs and specs as text."""
