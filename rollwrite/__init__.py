"""Print pen-and-paper games, and check how they were played."""

__version__ = "1.0.0"
