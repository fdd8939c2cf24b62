// One Python, which answers one call at a time. pool.js is at the other end.
import { parent } from "./platform.js";
import { DownloadError, startPython } from "./python.js";

const port = parent();
const send = (message) => port.postMessage(message);

async function answer(python, { name, json, language, isJob }) {
  const files = {};
  const tell = (progress) => send({ progress });
  const attach = (file, bytes) => void (files[file] = bytes.toJs());
  for (const added = new Set(); ;) {
    send({ isStart: true });
    try {
      return send({ answer: python.answer(name, json, language, isJob, tell, attach), files });
    } catch (error) {
      const pack = error.type === "PackNeeded" && error.message.trim().split(" ").at(-1);
      if (!pack || added.has(pack)) throw error;
      added.add(pack);
      send({ isDownloading: true });
      await python.add(pack);
    }
  }
}

function fail(error, otherwise) {
  const isOffline = error instanceof DownloadError;
  send({ failed: isOffline ? "offline" : otherwise, isSound: isOffline && isReady, cause: `${error}` });
}

let isReady = false;
try {
  const python = await startPython();
  port.addEventListener("message", ({ data }) =>
    answer(python, data).catch((error) => fail(error, "interrupted")),
  );
  send({ isReady: (isReady = true) });
} catch (error) {
  fail(error, "unsupported");
}
