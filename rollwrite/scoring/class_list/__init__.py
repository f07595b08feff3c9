"""Finding the names in a class list, as schools export it."""
