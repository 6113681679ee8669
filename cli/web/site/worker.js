/** The worker: Pyodide with Mines in it. `solver.js` is its other side. */

/** @import { News, Request } from "./solver.js" */
import { decoded } from "./pixels.js";

const LIBRARY = "/library"; // for all of Python's files, its standard library too
// The build puts Pyodide beside this folder. It loads while the parts are still on their way.
const scripts = Promise.all(
  ["pyodide.js", "pyodide.asm.js"].map((name) => import(`../pyodide/${name}`)),
);

/** @type {any} */
let pyodide;
/** @type {Function} `handle` of api/browser.py */
let handle;
const installed = new Set();

/** @param {News} news */
const send = (news) => postMessage(news);

addEventListener("message", ({ data }) => {
  const work = data.first ? start(data.first) : answer(data);
  work.catch((error) => send({ crash: String(error) }));
});

/** @param {Blob[]} parts */
async function start(parts) {
  const [runtime, library] = parts.map(unpack);
  const [{ loadPyodide }, { default: createPyodideModule }] = await scripts;
  // Pyodide fetches its own files, but they have come already. Nothing else is to be fetched.
  globalThis.fetch = async (url) => {
    const file = (await runtime).get(String(url).replace(/.*\//, ""));
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  // If WebAssembly cannot be compiled, Pyodide only warns, and then waits for ever.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => {
    const instance = instantiateStreaming(...given);
    instance.catch((error) => send({ crash: String(error) }));
    return instance;
  };
  const files = await library;
  await runtime;
  pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: new URL("../pyodide/", import.meta.url).href,
    // The bytecode was compiled without docstrings, which makes it far smaller.
    env: { PYTHONPATH: LIBRARY, PYTHONOPTIMIZE: "2" },
    fsInit: async (/** @type {any} */ fileSystem) => install(fileSystem, files),
  });
  handle = pyodide.pyimport("mines.cli.web.api.browser").start(LIBRARY);
  send({ isReady: true });
}

/** @param {Request} request */
async function answer({ name, body, query, parts }) {
  for (const [part, blob] of Object.entries(parts)) {
    if (installed.has(part)) continue;
    install(pyodide.FS, await unpack(blob));
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
    if (part === "flint") pyodide.pyimport(part); // it is slow to load, so do that off the clock
    installed.add(part);
  }
  let needsPixels = false;
  /** @param {string} text */
  const relay = (text) => {
    const news = JSON.parse(text);
    needsPixels = news.needs === "pixels";
    if (!needsPixels) send({ ...news, memory: pyodide._module.HEAP8.length });
  };
  const bytes = await body.arrayBuffer().catch(() => null);
  if (!bytes) return refuse("the file cannot be read; has it been moved?");
  handle(name, new Uint8Array(bytes), query, relay, false);
  if (!needsPixels) return;
  const { MAX_PIXELS } = pyodide.pyimport("mines.game.formats.screenshot.decoding");
  const pixels = await decoded(body, MAX_PIXELS).catch(() => null);
  if (pixels) handle(name, pixels, query, relay, true);
  else refuse("the picture is damaged, or of a kind that this browser cannot open; try a PNG");
}

/** @param {string} error */
const refuse = (error) => send({ status: 400, body: JSON.stringify({ error, kind: "input" }) });

/**
 * The files in a part, as `packed` in tools/publishing/parts.py wrote them.
 * @param {Blob} part
 */
async function unpack(part) {
  const unzipped = part.stream().pipeThrough(new DecompressionStream("gzip"));
  const buffer = await new Response(unzipped).arrayBuffer();
  const indexSize = new DataView(buffer).getUint32(0, true);
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, indexSize)));
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  const files = new Map();
  let offset = 4 + indexSize;
  for (const [path, size] of index) {
    files.set(path, new Uint8Array(buffer, offset, size));
    offset += size;
  }
  return files;
}

/**
 * @param {any} fileSystem Pyodide's
 * @param {Map<string, Uint8Array>} files
 */
function install(fileSystem, files) {
  for (const [name, data] of files) {
    const path = `${LIBRARY}/${name}`;
    fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fileSystem.writeFile(path, data, { canOwn: true });
  }
}
