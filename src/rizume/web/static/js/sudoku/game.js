// A game as a plain value, and the moves that make a new one from it.
//
// `givens` and `placed` hold a digit for each cell, 0 for a blank. `marks` holds a mask for each cell, with
// bit d - 1 for digit d. `tracked` says that the marks are full lists of candidates and not mere jottings,
// so that hints may build on them. `limits` are marks that belong to the puzzle, as in Sukaku, or null.
import { range } from "../dom.js";
import { areWhole } from "../storage.js";

export const SIZES = [4, 5, 6, 7, 8, 9, 12, 16, 25];
export const BOX_HEIGHTS = { 4: 2, 6: 2, 8: 2, 9: 3, 12: 3, 16: 4, 25: 5 };

export const bit = (digit) => 1 << (digit - 1);
const everyDigit = (size) => 2 ** size - 1;
export const digitsOf = (mask, size) =>
  range(size)
    .map((at) => at + 1)
    .filter((digit) => mask & bit(digit));
export const digitAt = (game, cell) => game.givens[cell] || game.placed[cell];
export const cellOf = (game, [row, column]) => (row - 1) * game.size + column - 1;

export function blank(size, diagonal = false, regions = null) {
  const none = Array(size * size).fill(0);
  return { size, diagonal, regions, givens: none, placed: none, marks: none, tracked: false, limits: null };
}

export function isGame(game) {
  const { size, regions, limits } = game;
  const cells = size * size;
  return (
    SIZES.includes(size) &&
    [game.diagonal, game.tracked].every((flag) => typeof flag === "boolean") &&
    (regions === null ? size in BOX_HEIGHTS : typeof regions === "string" && [...regions].length === cells) &&
    [game.givens, game.placed].every((digits) => areWhole(digits, cells, size)) &&
    [game.marks, limits ?? game.marks].every((masks) => areWhole(masks, cells, everyDigit(size)))
  );
}

const readCells = (text, size) =>
  (size > 9 ? text.trim().split(/\s+/) : [...text]).map((one) => Number(one) || 0);
const writeCells = (digits, size) => (size > 9 ? digits.join(" ") : digits.map((one) => one || ".").join(""));

/** From the JSON record that the commands print. */
export function fromRecord(record) {
  const size = record.size ?? 9;
  const game = blank(size, record.diagonal ?? false, record.regions ?? null);
  const marks = record.candidates?.map((digits) => digits.reduce((mask, digit) => mask | bit(digit), 0));
  const placed = record.placed ? readCells(record.placed, size) : game.placed;
  // Under a placed digit a record has only that digit, which must not show as a note once it is erased.
  const notes = record.candidates_are_clues ? marks : marks?.map((mask, cell) => (placed[cell] ? 0 : mask));
  return {
    ...game,
    givens: readCells(record.puzzle, size),
    placed,
    marks: notes ?? game.marks,
    tracked: Boolean(marks),
    limits: record.candidates_are_clues ? marks : null,
  };
}

export function toRecord(game) {
  const { size, diagonal, regions } = game;
  const record = { puzzle: writeCells(game.givens, size), size, diagonal, regions };
  if (game.placed.some(Boolean)) record.placed = writeCells(game.placed, size);
  if (game.tracked) {
    const open = (cell) => game.limits?.[cell] ?? everyDigit(size);
    record.candidates = game.marks.map((mask, cell) =>
      digitsOf(digitAt(game, cell) ? open(cell) : mask || open(cell), size),
    );
    record.candidates_are_clues = Boolean(game.limits);
  }
  return record;
}

/** The puzzle alone, without the play on it. */
export function restarted(game) {
  const { placed, marks } = blank(game.size);
  return { ...game, placed, marks: game.limits ?? marks, tracked: Boolean(game.limits) };
}

/** Each cell's block, by any label. */
export function blocksOf({ size, regions }) {
  if (regions) return [...regions];
  const height = BOX_HEIGHTS[size] ?? size;
  const block = (cell) =>
    Math.floor(cell / size / height) * size + Math.floor(((cell % size) * height) / size);
  return range(size * size).map(block);
}

let lastShape = { key: null, peers: null };

/** For each cell, the others that share a house with it. */
export function peersOf(game) {
  const { size, diagonal } = game;
  const key = `${size} ${diagonal} ${game.regions}`;
  if (lastShape.key !== key) {
    const houses = blocksOf(game).map((block, cell) => {
      const [row, column] = [Math.floor(cell / size), cell % size];
      // NaN equals nothing, so cells off a diagonal do not share it.
      return [
        block,
        row,
        column,
        diagonal && row === column ? 0 : NaN,
        diagonal && row + column === size - 1 ? 0 : NaN,
      ];
    });
    const cells = range(size * size);
    const sees = (a, b) => a !== b && houses[a].some((house, kind) => house === houses[b][kind]);
    lastShape = { key, peers: cells.map((a) => cells.filter((b) => sees(a, b))) };
  }
  return lastShape.peers;
}

/** The digits in a cell's houses. Marks for them are hidden, not erased, so they return with a correction. */
export function seenFrom(game, cell) {
  return peersOf(game)[cell].reduce(
    (mask, peer) => (digitAt(game, peer) ? mask | bit(digitAt(game, peer)) : mask),
    0,
  );
}

export const clashes = (game, cell) =>
  digitAt(game, cell) > 0 && (seenFrom(game, cell) & bit(digitAt(game, cell))) > 0;

export const isSolved = (game) => game.givens.every((_, cell) => digitAt(game, cell) && !clashes(game, cell));

const changed = (game, name, cell, value) => ({ ...game, [name]: game[name].with(cell, value) });

export const withClue = (game, cell, digit) =>
  changed(changed(game, "placed", cell, 0), "givens", cell, digit);
export const withDigit = (game, cell, digit) => changed(game, "placed", cell, digit);
export const withMarks = (game, cell, mask) => changed(game, "marks", cell, mask);

export const withEveryMark = (game) => ({
  ...game,
  tracked: true,
  marks: game.limits ?? game.marks.map(() => everyDigit(game.size)),
});

export function afterStep(game, step) {
  if (step.remove.length && !game.tracked) game = withEveryMark(game);
  for (const mark of step.remove) {
    const cell = cellOf(game, mark);
    const mask = game.marks[cell] || (game.limits?.[cell] ?? everyDigit(game.size));
    game = withMarks(game, cell, mask & ~bit(mark[2]));
  }
  return step.place.reduce((next, mark) => withDigit(next, cellOf(game, mark), mark[2]), game);
}

/** Takes wrong digits out, and puts back marks that were erased in error. */
export function corrected(game, mistakes) {
  return mistakes.reduce((next, mark) => {
    const cell = cellOf(game, mark);
    return next.placed[cell]
      ? withDigit(next, cell, 0)
      : withMarks(next, cell, next.marks[cell] | bit(mark[2]));
  }, game);
}
