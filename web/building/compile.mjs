/** `node compile.mjs PYODIDE FOLDER`: Pyodide's own Python compiles the modules in a folder. */

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodide, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`).href);
// Without the columns that tracebacks point at, the code is a sixth smaller.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/sources", folder);
python.runPython(readFileSync(new URL("../python/compile_sources.py", import.meta.url), "utf8"));
