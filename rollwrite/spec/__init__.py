"""Finding, merging and checking TOML specs. It knows no game."""
