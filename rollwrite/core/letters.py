"""Counting in letters."""


def lettered(index: int) -> str:
    """A, B, … Z, AA, AB, … Codes depend on this for the usual names of fields."""
    return (lettered(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
