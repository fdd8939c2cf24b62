// Refusals, with the codes of the routes.
import { SENTENCES } from "./build.js";

export class RizumeError extends Error {
  name = "RizumeError";

  constructor({ error, reason, line = null }, options) {
    super(reason, options);
    Object.assign(this, { code: error, line });
  }
}

/** A refusal that Python is not there to word. */
export function failure(code, language, { cause, ...values } = {}) {
  const reason = SENTENCES[language][code].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  return new RizumeError({ error: code, reason }, cause && { cause });
}
