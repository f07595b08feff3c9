"""Reading back the fences of an answer, which reach a page as text."""

from rollwrite.bulls.rules.model import Fence, Post


def fence_of(text: str) -> Fence:
    """The inverse of `str(fence)`."""
    return Fence(*(Post(post[0], int(post[1:])) for post in text.split("-")))
