// What the signs in a step's picture mean.
import { h } from "../dom.js";
import { T } from "../i18n.js";

const SIGNS = ["pattern", "other", "remove", "place", "strong", "weak"];

export const legend = () =>
  h(
    "ul.legend",
    null,
    SIGNS.map((sign) => h(`li.${sign}-key`, null, T(`legend.${sign}`))),
  );
