"""Times the search for near-alike names, to show that it grows in step with their number."""

import time
from itertools import islice, product

from rollwrite.scoring.players import near_misses, roll_call


def main() -> None:
    print("| near-alike names | near misses | roll call |")
    print("|---|---|---|")
    for count in (1000, 2000, 4000, 8000):
        letters = islice(product("bcdfghjklmnprstwyzae", repeat=3), count)
        names = [f"Kuba No{''.join(middle)}ak" for middle in letters]
        seconds = []
        for search in (near_misses(names), roll_call(names[::2], names[1::2])):
            start = time.process_time()
            list(search)
            seconds.append(f"{time.process_time() - start:.2f} s")
        print(f"| {count:,} | {' | '.join(seconds)} |")


if __name__ == "__main__":
    main()
