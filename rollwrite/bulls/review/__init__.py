"""The best play for known dice: in answers, and set beside a game that was played."""
