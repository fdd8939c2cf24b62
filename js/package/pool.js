// Workers that take tasks in turn. A task is stopped by ending its worker, since a gentler way would need shared
// memory, and so headers that a plain file server does not send.
import { LIMITS } from "./build.js";
import { RizumeError, failure } from "./errors.js";
import { startWorker } from "./platform.js";

/** A further worker costs memory and seconds, so a task first waits this long for a busy one. */
const GROWING_MILLISECONDS = 400;
/** And it gives its memory back after this long without work. */
const IDLE_MILLISECONDS = 60_000;

export class Pool {
  #waiting = [];
  /** Each has its `thread`, whether it `isReady`, and any `task` with its `timer`. The last used is last. */
  #workers = [];
  #growing = null;
  #most;

  constructor({ workers, jobs = 0 }) {
    this.#most = { workers, jobs };
  }

  /**
   * Gives `{result, files}`. A task has a route's `name`, its request as `json`, a `language` and `seconds`, and
   * perhaps `isJob`, a `signal`, its `patience` with that, and `follow`. Without a name it only waits for a worker.
   */
  run(facts) {
    const { signal } = facts;
    let abandon;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const task = { patience: 0, ...facts, resolve, reject };
      abandon = () => (reject(signal.reason), this.#abandon(task));
      signal?.addEventListener("abort", abandon);
      this.#waiting.push(task);
      this.#dispatch();
    }).finally(() => signal?.removeEventListener("abort", abandon));
  }

  close() {
    const closed = new DOMException("Rizume was closed", "AbortError");
    this.#waiting.splice(0).forEach((task) => task.reject(closed));
    [...this.#workers].forEach((worker) => this.#end(worker, closed));
  }

  #next() {
    const hasRoom = this.#workers.filter(({ task }) => task?.isJob).length < this.#most.jobs;
    return this.#waiting.find((task) => hasRoom || !task.isJob);
  }

  #dispatch(mayGrow = !this.#workers.length) {
    for (let task, worker; (task = this.#next());) {
      if (!(worker = this.#workers.findLast((one) => one.isReady && !one.task))) break;
      remove(this.#waiting, task);
      if (task.name) this.#give(worker, task);
      else task.resolve();
    }
    const isShort =
      this.#next() && this.#workers.length < this.#most.workers && this.#workers.every((one) => one.isReady);
    if (isShort && !mayGrow) this.#growing ??= setTimeout(() => this.#dispatch(true), GROWING_MILLISECONDS);
    else this.#growing = clearTimeout(this.#growing);
    if (isShort && mayGrow) this.#start();
    // An idle engine must not keep a Node program from ending.
    for (const { thread, task } of this.#workers)
      task || this.#waiting.length ? thread.ref?.() : thread.unref?.();
  }

  #start() {
    const worker = { isReady: false };
    const hear = (message) => this.#workers.includes(worker) && this.#hear(worker, message);
    const crash = (cause) => hear({ failed: worker.isReady ? "interrupted" : "offline", cause });
    worker.thread = startWorker(hear, crash);
    this.#workers.unshift(worker);
  }

  #give(worker, task) {
    const { name, json, language, isJob = false } = task;
    clearTimeout(worker.timer);
    remove(this.#workers, worker);
    this.#workers.push(Object.assign(worker, { task }));
    worker.thread.postMessage({ name, json, language, isJob });
  }

  #hear(worker, { isReady, isStart, isDownloading, progress, answer, files, failed, isSound, cause }) {
    const { task } = worker;
    if (progress) return task.isAbandoned || task.follow?.(JSON.parse(progress));
    if (isStart) return this.#watch(worker);
    clearTimeout(worker.timer);
    if (isDownloading) return;
    if (answer) {
      const { result, error } = JSON.parse(answer);
      if (error) task.reject(new RizumeError(error));
      else task.resolve({ result, files });
    } else if (failed) {
      // If no worker can start, those who wait for one hear why. Otherwise the pool makes do with the others.
      if (!worker.isReady && this.#workers.length > 1) this.#most.workers = this.#workers.length - 1;
      const tasks = worker.isReady || this.#workers.length > 1 ? [task] : this.#waiting.splice(0);
      for (const one of tasks) one?.reject(failure(failed, one.language, { cause }));
      if (!isSound) return this.#end(worker);
    }
    Object.assign(worker, { task: null, isReady: worker.isReady || isReady });
    worker.timer = setTimeout(() => this.#workers.length > 1 && this.#end(worker), IDLE_MILLISECONDS);
    worker.timer.unref?.();
    this.#dispatch();
  }

  /** The engine keeps to the time by itself, and this catches it if it does not. */
  #watch(worker) {
    const { language, seconds, isAbandoned, patience, follow } = worker.task;
    const limit = isAbandoned ? patience : 1000 * (seconds + LIMITS.graceSeconds);
    clearTimeout(worker.timer);
    worker.timer = setTimeout(() => this.#end(worker, failure("timeout", language, { seconds })), limit);
    if (!isAbandoned) follow?.({ done: 0, total: null, isStart: true });
  }

  #abandon(task) {
    const worker = this.#workers.find((one) => one.task === task);
    task.isAbandoned = true;
    remove(this.#waiting, task);
    if (worker) this.#watch(worker);
    else this.#dispatch();
  }

  #end(worker, error) {
    clearTimeout(worker.timer);
    worker.thread.terminate();
    worker.task?.reject(error);
    remove(this.#workers, worker);
    this.#dispatch();
  }
}

function remove(list, item) {
  if (list.includes(item)) list.splice(list.indexOf(item), 1);
}
