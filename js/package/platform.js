// What differs between Node and a browser: workers and files.
export const isNode =
  Boolean(globalThis.process?.versions?.node) && !globalThis.WorkerGlobalScope && !globalThis.document;

// The name is a variable, so that a bundler does not look for the module.
const builtIn = (name) => import(/* webpackIgnore: true */ /* @vite-ignore */ `node:${name}`);
const threads = isNode && (await builtIn("worker_threads"));

export function startWorker(onMessage, onCrash) {
  const address = new URL("./worker.js", import.meta.url);
  // A worker would refuse some of the program's own options, such as --input-type.
  if (isNode)
    return new threads.Worker(address, { execArgv: [] }).on("message", onMessage).on("error", onCrash);
  return Object.assign(new Worker(address, { type: "module" }), {
    onmessage: ({ data }) => onMessage(data),
    onerror: (event) => (event.preventDefault(), onCrash(event.message)),
  });
}

/** In a worker, the way to whoever started it. */
export const parent = () => (isNode ? threads.parentPort : globalThis);

/** A file of this package, as a Response. */
export async function open(name) {
  const address = new URL(name, import.meta.url);
  if (isNode) return new Response(await (await builtIn("fs/promises")).readFile(address));
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

/** This package's folder, in the form that Pyodide takes. */
export async function folder() {
  const address = new URL(".", import.meta.url);
  return isNode ? (await builtIn("url")).fileURLToPath(address) : address.href;
}
