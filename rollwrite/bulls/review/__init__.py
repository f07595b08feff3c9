"""Finding the best play for known dice, and comparing a played game with it."""
