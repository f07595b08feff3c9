"""Running seeded games on every core, and their statistics. It knows no game."""
