"""Counting in letters, and the letters of what people copy by hand."""

# None of these is easily taken for another: no 0 O Q, 1 I L, 5 S, 8 B, G, U or Z.
ALPHABET = "234679ACDEFHJKMNPRTVWXY"


def lettered(index: int) -> str:
    """A, B, … Z, AA, AB, … Codes depend on this for the usual names of fields."""
    return (lettered(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def check_letters(letters: str) -> str:
    """Two sums with different weights. They catch any one wrong letter, and any two swapped."""
    checks = ""
    for weight in (5, 7):
        total = 1
        for letter in letters:
            total = (total + ALPHABET.index(letter)) * weight % len(ALPHABET)
        checks += ALPHABET[total]
    return checks
