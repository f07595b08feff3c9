"""Where the command starts."""

import gc
import sys


def main() -> None:
    # Most runs are short, and searching them for garbage costs a tenth of their time.
    gc.set_threshold(50_000)
    try:
        from rollwrite.cli.main import run

        run()
    except KeyboardInterrupt:  # before the command's own handling has loaded
        sys.exit(130)
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
