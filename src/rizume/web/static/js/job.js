// Long work on the server, with its progress and a way to cancel it.
import { ask } from "./api.js";
import { button, errorLine, fill, h } from "./dom.js";
import { T } from "./i18n.js";

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class JobBar {
  errors = errorLine();
  #current = null;
  #bar = h("progress", { label: "job.progress" });
  #count = h("span.note");
  #status = h("p.note", { role: "status" });
  #row = h(
    "div.row",
    { hidden: true },
    this.#bar,
    this.#count,
    button("job.cancel", () => this.#cancel()),
  );
  element = h("div.job", null, this.#row, this.#status, this.errors.element);

  constructor() {
    addEventListener(
      "pagehide",
      () => this.#current?.id && fetch(`api/jobs/${this.#current.id}`, { method: "DELETE", keepalive: true }),
    );
  }

  /** The finished job, or null if it failed, was cancelled or gave way to a newer one. */
  async run(path, body) {
    this.drop();
    const run = (this.#current = {});
    this.#row.hidden = false;
    this.#show({});
    fill(this.#status, T("job.working"));
    try {
      let job = await ask(`jobs/${path}`, await body);
      run.id = job.id;
      for (let wait = 40; ["waiting", "running"].includes(job.state); wait = Math.min(400, wait * 1.3)) {
        await pause(wait);
        if (this.#current !== run) {
          await ask(`jobs/${job.id}`, undefined, { method: "DELETE" });
          return null;
        }
        this.#show(job);
        job = await ask(`jobs/${job.id}`);
      }
      if (this.#current !== run) return null;
      if (job.error) throw new Error(job.error.reason);
      this.drop();
      return job.state === "done" ? job : null;
    } catch (error) {
      if (this.#current !== run) return null;
      this.drop();
      this.errors.show(error);
      return null;
    }
  }

  /** The loop in `run` sees this, and tells the server. */
  drop() {
    this.#current = null;
    if (this.#row.contains(document.activeElement)) {
      this.#status.tabIndex = -1;
      this.#status.focus();
    }
    this.#row.hidden = true;
    fill(this.#status);
    this.errors.clear();
  }

  #cancel() {
    this.drop();
    fill(this.#status, T("job.cancelled"));
  }

  #show({ done, total }) {
    if (done && total) this.#bar.value = done / total;
    else this.#bar.removeAttribute("value");
    fill(this.#count, total ? `${done} / ${total}` : null);
  }
}

export const download = (job, name, key, classes = "") =>
  h(`a.button${classes}`, { href: job.files[name], download: name }, T(key));
