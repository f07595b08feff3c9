"""rollwrite prints a booklet from a file of codes."""

import sys
from pathlib import Path

import rollwrite

rollwrite.booklet(Path(sys.argv[1]).read_text().split(), sys.argv[2], paper="a4")
