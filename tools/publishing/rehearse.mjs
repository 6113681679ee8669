// Runs rehearse.py in Pyodide: node rehearse.mjs PYODIDE_FOLDER LIBRARY_FOLDER OUTPUT_FOLDER

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, library, output] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const python = await loadPyodide({ env: { PYTHONOPTIMIZE: "2" } }); // as in the worker
python.mountNodeFS("/library", library);
python.mountNodeFS("/output", output);
try {
  python.runPython(readFileSync(new URL("rehearse.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
