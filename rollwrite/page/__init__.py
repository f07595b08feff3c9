"""Shapes in millimetres, text, paper, and a writer for each format. It knows no game."""
