"""The search for near-alike names must grow in step with their number."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from timing import Ratio, Row, against, print_rows, seconds

from rollwrite.scoring.players import near_misses, roll_call


def search(count: int) -> None:
    letters = islice(product("bcdfghjklmnprstwyzae", repeat=3), count)
    names = [f"Kuba No{''.join(middle)}ak" for middle in letters]
    list(near_misses(names))
    list(roll_call(names[::2], names[1::2]))


def growth() -> Iterator[Row]:
    rounds = [[seconds(partial(search, count)) for count in (1000, 8000)] for _ in range(3)]
    few, many = zip(*rounds, strict=True)
    work, detail = "eight times the near-alike names", against(many, "1,000 names", few)
    yield Row(work, Ratio.of(many, few), "× the time", "≤ 10", detail)


if __name__ == "__main__":
    print_rows(growth)
