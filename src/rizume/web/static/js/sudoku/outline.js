// The lines of a grid of any shape, and a small picture of a puzzle. A cell is one unit wide.
import { range, svg } from "../dom.js";
import { blocksOf } from "./game.js";

function paths(game) {
  const { size } = game;
  const blocks = blocksOf(game);
  const walls = blocks.map((block, cell) => {
    const [x, y] = [cell % size, Math.floor(cell / size)];
    const left = x && block !== blocks[cell - 1] ? `M${x} ${y}v1` : "";
    return y && block !== blocks[cell - size] ? `${left}M${x} ${y}h1` : left;
  });
  return [
    game.diagonal && svg("path", { class: "diagonals", d: `M0 0L${size} ${size}M0 ${size}L${size} 0` }),
    svg("path", { d: `M0 0H${size}V${size}H0z${walls.join("")}` }),
  ];
}

const canvas = (name, size, ...shapes) =>
  svg("svg", { class: name, viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" }, shapes);

export const outline = (game) => canvas("lines", game.size, paths(game));

export function thumbnail(game) {
  const { size } = game;
  const rules = range(size).map((at) => `M${at} 0V${size}M0 ${at}H${size}`);
  const digit = (clue, cell) =>
    clue > 0 && svg("text", { x: (cell % size) + 0.5, y: Math.floor(cell / size) + 0.72 }, clue);
  return canvas(
    "thumb",
    size,
    svg("path", { class: "rules", d: rules.join("") }),
    paths(game),
    game.givens.map(digit),
  );
}
