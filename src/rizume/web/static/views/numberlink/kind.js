// Numberlink, for collections and sharing. See js/kinds.js.
import { svg } from "../../js/dom.js";
import { call } from "../../js/engine.js";
import { failure, t } from "../../js/i18n.js";
import { BLOCKED, isPaired } from "./lines.js";

const pure = ({ board, fill, no_touch }) => ({ board, ...(fill && { fill }), ...(no_touch && { no_touch }) });

async function written(record, to) {
  if (!isPaired(record.board)) throw failure("numberlink.unready");
  return (await call("numberlink/convert", { board: JSON.stringify(pure(record)), to })).text;
}

function thumbnail({ board }) {
  const [height, width] = [board.length, board[0].length];
  const rules = [...board.map((_, y) => `M0 ${y}h${width}`), ...board[0].map((_, x) => `M${x} 0v${height}`)];
  const mark = (label, x, y) =>
    label === BLOCKED
      ? svg("rect", { x, y, width: 1, height: 1 })
      : svg("text", { x: x + 0.5, y: y + 0.72 }, label);
  const labels = board.map((row, y) => row.map((label, x) => label !== 0 && mark(label, x, y)));
  const lines = [
    svg("path", { class: "rules", d: rules.join("") }),
    svg("path", { d: `M0 0h${width}v${height}H0z` }),
  ];
  const frame = { class: "thumb", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
  return svg("svg", frame, svg("g", { class: "plain" }, lines), labels);
}

export const rulesOf = (record) => [
  "numberlink.lead",
  ...["fill", "no_touch"].filter((rule) => record[rule]).map((rule) => `numberlink.rule.${rule}`),
];

export default {
  name: "numberlink",
  pure,
  extras: [],
  thumbnail,
  text: (record) => written(record, "grid"),
  picture: async (record) => ({
    svg: await written(record, "svg"),
    sentences: rulesOf(record).map((key) => t(key)),
  }),
  // Its address has no place for the further rule, nor for blocked cells.
  links: (record) =>
    record.no_touch
      ? {}
      : written(record, "url").then(
          (address) => ({ "puzz.link": address.trim() }),
          () => ({}),
        ),
};
