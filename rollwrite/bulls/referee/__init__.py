"""Judging a log by the rules, and saying what was found."""
