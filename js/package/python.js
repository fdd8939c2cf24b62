// Starts Pyodide, and fills its file system from packs. tools/site/packs.py writes those.
import { LOCK, MODULES, PACKS } from "./build.js";
import { folder, isNode, open } from "./platform.js";
import { loadPyodide } from "./pyodide/loader.js";
import { XzReadableStream } from "./xz.js";

export class DownloadError extends Error {}

/** Files are packed here and not by the server, since a plain file server compresses nothing. */
async function unpacked(name) {
  try {
    return await new Response(new XzReadableStream((await open(PACKS[name])).body)).arrayBuffer();
  } catch (error) {
    throw new DownloadError(error.message);
  }
}

function install({ FS }, pack) {
  const bytes = new Uint8Array(pack);
  let at = bytes.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

export async function startPython() {
  // Node reads the interpreter from its plain file.
  const [interpreter, library, core] = await Promise.all([
    isNode || unpacked("interpreter"),
    unpacked("standard-library"),
    unpacked("rizume"),
  ]);
  // Pyodide takes addresses and no bytes, so while it starts it is handed what was unpacked.
  const { fetch } = globalThis;
  const wasm = { headers: { "content-type": "application/wasm" } };
  globalThis.fetch = async (address) =>
    `${address}`.endsWith(".wasm") ? new Response(interpreter, wasm) : new Response(library);
  const pyodide = await loadPyodide({
    indexURL: `${await folder()}pyodide/runtime/`,
    stdLibURL: "rizume://standard-library",
    lockFileContents: LOCK,
    // Standard output may be a Node program's result.
    stdout: console.error,
    stderr: console.error,
  }).finally(() => (globalThis.fetch = fetch));
  install(pyodide, core);
  const libraries = pyodide.pyimport("rizume.browser.libraries");
  libraries.watch_imports(pyodide.toPy(MODULES));
  const engine = pyodide.pyimport("rizume.browser.engine");
  engine.warm_up();
  return {
    answer: engine.answer,
    async add(name) {
      install(pyodide, await unpacked(name));
      libraries.prepare(name);
    },
  };
}
