// The Sudoku grid on the page.
import { Cells } from "../cells.js";
import { fill, h, picture, range } from "../dom.js";
import { t } from "../i18n.js";
import { bit, clashes, digitAt, digitsOf, isSolved, peersOf, seenFrom } from "./game.js";
import { outline } from "./outline.js";

// The server's drawings have these margins around the grid: labels before it, and space after.
const [LABELS, MARGIN] = [26, 12];

export class Board {
  element = h("div.board.sudoku");
  #overlay = h("div.overlay", { "aria-hidden": "true" });
  #wrong = [];
  #shape = null;

  constructor(onKey) {
    this.onKey = onKey;
  }

  get selected() {
    return this.grid.selected;
  }

  show(game) {
    this.game = game;
    const shape = `${game.size} ${game.diagonal} ${game.regions}`;
    if (shape !== this.#shape) this.#build(game);
    this.#shape = shape;
    this.element.classList.toggle("solved", isSolved(game));
    this.#paint();
  }

  /** Lays a drawing of the same grid exactly over it, or with null takes it away. */
  cover(source) {
    const drawing = source && picture(source);
    const side = drawing && drawing.viewBox.baseVal.width - LABELS - MARGIN;
    drawing?.setAttribute("viewBox", `${LABELS} ${LABELS} ${side} ${side}`);
    fill(this.#overlay, drawing);
  }

  flag(cells) {
    this.#wrong = cells;
    this.#paint();
  }

  #build(game) {
    const { size } = game;
    const hadFocus = this.element.contains(document.activeElement);
    this.grid = new Cells(size, size, "sudoku.grid", { onKey: this.onKey, onSelect: () => this.#paint() });
    const ruler = (side, letter) =>
      h(
        `div.ruler.${side}`,
        { "aria-hidden": "true" },
        range(size).map((at) => h("span", null, h("span", null, size <= 9 && h("i", null, letter), at + 1))),
      );
    this.element.classList.toggle("large", size > 9);
    this.element.style.setProperty("--across", Math.ceil(Math.sqrt(size)));
    fill(
      this.element,
      ruler("top", "c"),
      ruler("left", "r"),
      h("div.cells-frame", null, this.grid.element, this.#overlay, outline(game)),
    );
    this.grid.select(Math.max(0, game.givens.indexOf(0)), hadFocus);
  }

  #paint() {
    const { game, selected } = this;
    const [peers, chosen] = [new Set(peersOf(game)[selected]), digitAt(game, selected)];
    this.grid.cells.forEach((element, cell) => {
      const digit = digitAt(game, cell);
      const marks = digit ? 0 : game.marks[cell] & ~seenFrom(game, cell);
      const states = {
        given: game.givens[cell] > 0,
        placed: game.placed[cell] > 0,
        peer: peers.has(cell),
        same: digit > 0 && digit === chosen,
        clash: clashes(game, cell),
        wrong: this.#wrong.includes(cell),
      };
      for (const [name, holds] of Object.entries(states)) element.classList.toggle(name, holds);
      element.setAttribute("aria-label", this.#describe(cell, digit, marks, states));
      // A 25×25 grid has thousands of marks, so only cells that changed are drawn again.
      const lit = chosen && marks & bit(chosen);
      const contents = `${digit} ${marks} ${lit}`;
      if (element.drawn === contents) return;
      element.drawn = contents;
      const mark = (at) =>
        h(lit === bit(at + 1) ? "span.same" : "span", null, (marks & bit(at + 1)) > 0 && at + 1);
      fill(element, digit || (marks > 0 && h("div.marks", null, range(game.size).map(mark))));
    });
  }

  #describe(cell, digit, marks, states) {
    const notes = marks
      ? t("cell.notes", { digits: digitsOf(marks, this.game.size).join(" ") })
      : t("cell.empty");
    const contents = states.given ? t("cell.clue", { digit }) : digit || notes;
    const fault = states.wrong ? t("cell.wrong") : states.clash && t("cell.clash");
    return [t("cell.place", this.grid.place(cell)), contents, fault].filter(Boolean).join(", ");
  }
}
