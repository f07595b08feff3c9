"""Where the command starts."""

import sys


def main() -> None:
    try:
        from rollwrite.cli import run
    except KeyboardInterrupt:  # before the command's own handling has loaded
        sys.exit(130)
    run()


if __name__ == "__main__":
    main()
