// Names that the server knows: techniques and formats, in the page's language.
import { ask } from "./api.js";
import { language } from "./i18n.js";

const known = {};

export async function options() {
  const code = language;
  known[code] ??= await ask("options");
  return code === language ? known[code] : options();
}
