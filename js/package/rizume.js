// Rizume for Node and the browser. index.d.mts describes what is public.
import { LIMITS, ROUTES, SENTENCES } from "./build.js";
import { RizumeError, failure } from "./errors.js";
import { Pool } from "./pool.js";

export { RizumeError };

/** Most abandoned calls end sooner than a new worker starts. */
const PATIENCE_MILLISECONDS = 2000;

function checkLanguage(language) {
  if (Object.hasOwn(SENTENCES, language)) return language;
  throw new RangeError(`language must be one of ${Object.keys(SENTENCES).join(", ")}`);
}

class Job {
  state = "waiting";
  done = 0;
  total = null;
  result = null;
  error = null;
  files = {};
  #parts = null;
  #controller = new AbortController();

  constructor(run, onProgress) {
    const follow = ({ done, total, part, isStart }) => {
      Object.assign(this, { state: "running", done, total });
      if (isStart) this.#parts = null;
      if (part) this.#add(part);
      onProgress?.(this);
    };
    const { signal } = this.#controller;
    const end = (facts) => Object.assign(this, facts);
    this.ended = run(signal, follow).then(
      ({ result, files }) => end({ state: "done", result, files }),
      (error) =>
        end(signal.aborted ? { state: "cancelled", result: this.#parts } : { state: "failed", error }),
    );
  }

  cancel() {
    this.#controller.abort();
    return this.ended;
  }

  #add(part) {
    const parts = (this.#parts ??= {});
    for (const [name, value] of Object.entries(part)) {
      if (Array.isArray(value)) (parts[name] ??= []).push(...value);
      else parts[name] = value;
    }
  }
}

class Rizume {
  // Hints have a worker of their own, so that they wait for nothing else. Jobs leave one free for other calls.
  #hints = new Pool({ workers: 1 });
  #others = new Pool({ workers: LIMITS.jobs + 1, jobs: LIMITS.jobs });
  #language;

  constructor(language) {
    this.#language = checkLanguage(language);
  }

  static async load({ language = "en" } = {}) {
    const rizume = new Rizume(language);
    await rizume.#hints.run({ language });
    return rizume;
  }

  async call(name, request, { language = this.#language, signal } = {}) {
    const isJob = ROUTES[name]?.direct === false;
    const patience = isJob ? 0 : PATIENCE_MILLISECONDS;
    return (await this.#run(name, request, { language, signal, isJob, patience })).result;
  }

  start(name, request, { language = this.#language, onProgress } = {}) {
    const run = (signal, follow) => this.#run(name, request, { language, signal, follow, isJob: true });
    return new Job(run, onProgress);
  }

  close() {
    this.#hints.close();
    this.#others.close();
  }

  async #run(name, request = {}, task) {
    const language = checkLanguage(task.language);
    if (!Object.hasOwn(ROUTES, name)) throw failure("not-found", language, { name });
    const json = JSON.stringify(request);
    if (json.length > LIMITS.requestBytes) throw failure("too-large", language);
    const most = task.isJob ? LIMITS.jobSeconds : LIMITS.callSeconds;
    const seconds = request?.timeout > 0 ? Math.min(most, request.timeout) : most;
    const pool = ROUTES[name].urgent && !task.isJob ? this.#hints : this.#others;
    return pool.run({ ...task, name, json, seconds });
  }
}

export const { load } = Rizume;
