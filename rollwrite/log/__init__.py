"""Reading logs as people type them, and showing what was found. It knows no game."""
