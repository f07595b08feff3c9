"""Lettering (A, B, C), and the alphabet and checksum of codes that people copy by hand."""

# None of these is easily taken for another: no 0 O Q, 1 I L, 5 S, 8 B, G, U or Z.
ALPHABET = "234679ACDEFHJKMNPRTVWXY"


def lettered(index: int) -> str:
    """Turn 0, 1, … into A, B, … Z, AA, AB, … Sheet codes depend on this for fields' names."""
    return (lettered(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def check_letters(letters: str) -> str:
    """Compute two check letters, which catch any one wrong letter and any two swapped."""
    checks = ""
    for weight in (5, 7):
        total = 1
        for letter in letters:
            total = (total + ALPHABET.index(letter)) * weight % len(ALPHABET)
        checks += ALPHABET[total]
    return checks
