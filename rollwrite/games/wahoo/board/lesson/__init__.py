"""The page that teaches the game to a child."""
