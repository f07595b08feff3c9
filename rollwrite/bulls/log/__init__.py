"""Reading and writing the lines of a Raging Bulls log."""
