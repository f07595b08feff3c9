"""Run under Pyodide by the build: put a .pyc in place of each .py in /sources/BUNDLE/."""

from pathlib import Path
from py_compile import PycInvalidationMode
from py_compile import compile as compile_file

for source in sorted(Path("/sources").rglob("*.py")):
    bundle, *within = source.relative_to("/sources").parts
    # Docstrings are a fifth of the code, but Pyodide and numpy read their own. Leaving them out
    # drops assertions too, by which the font libraries refuse a damaged file.
    is_lean = bundle not in ("numpy", "libraries") and "pyodide" not in within[0]
    compile_file(
        str(source),
        str(source.with_suffix(".pyc")),
        "/".join(within),
        doraise=True,
        optimize=2 if is_lean else 0,
        invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
