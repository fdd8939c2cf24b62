// Takes the place of the page's static/js/engine.js. Here the engine runs in the browser's own workers.
import { SENTENCES } from "../../engine/build.js";
import { RizumeError, load } from "../../engine/rizume.js";
import { h } from "./dom.js";
import { language, onLanguage } from "./i18n.js";

const KEPT_JOBS = 20;

const notice = h("p.note.loading.no-print", { role: "status" });
const word = () => (notice.textContent = SENTENCES[language].loading);
onLanguage(word);
word();

/** Waits until the site is stored for use offline, so that the engine is downloaded only once. */
async function stored() {
  const { installing, active } = await navigator.serviceWorker.register("service-worker.js");
  if (active || !installing) return;
  await new Promise((resolve) => {
    installing.onstatechange = () => ["activated", "redundant"].includes(installing.state) && resolve();
  });
}

let loading = null;

function engine() {
  if (loading) return loading;
  document.body.append(notice);
  // Without HTTPS, or in some private windows, nothing can be stored, and the page works only online.
  loading = stored()
    .catch(() => {})
    .then(() => load({ language }))
    .finally(() => notice.remove());
  loading.catch(() => (loading = null));
  return loading;
}
engine();

export const call = async (name, request, { signal } = {}) =>
  (await engine()).call(name, request, { language, signal });

/** By id, each with when it `started`, and its `job` once the engine is there. */
const jobs = new Map();

export async function startJob(name, request) {
  // A job that was kept over a reload must not find another under its id.
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const run = { started: performance.now(), job: { state: "waiting" } };
  const options = { language };
  jobs.set(id, run);
  engine().then(
    (rizume) => run.job.state === "waiting" && (run.job = rizume.start(name, request, options)),
    (error) => (run.job = { state: "failed", error }),
  );
  const ended = [...jobs].filter(([, { job }]) => !["waiting", "running"].includes(job.state));
  for (const [old] of ended.slice(0, -KEPT_JOBS)) jobs.delete(old);
  return id;
}

function find(id) {
  if (!jobs.has(id)) throw new RizumeError({ error: "not-found", reason: id });
  return jobs.get(id);
}

export async function pollJob(id) {
  const { job, started } = find(id);
  return { ...job, seconds: (performance.now() - started) / 1000 };
}

export async function cancelJob(id) {
  const run = find(id);
  if (run.job.cancel) await run.job.cancel();
  else run.job = { state: "cancelled" };
  return pollJob(id);
}
