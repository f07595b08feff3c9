"""Logs, specs and codes as text."""
