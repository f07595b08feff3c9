"""Finding printed and drawn things in a picture, on numpy alone. It knows no game."""
