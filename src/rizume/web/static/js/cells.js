// A grid of cells that is one tab stop, with arrow keys to move in it.
import { h, range } from "./dom.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const clamp = (value, length) => Math.max(0, Math.min(length - 1, value));

export class Cells {
  /** `onActivate` hears a click, Enter or Space. `onKey` returns true for a key that it took. */
  constructor(rows, columns, label, { onSelect, onActivate, onKey } = {}) {
    Object.assign(this, { rows, columns, onSelect, onActivate, onKey, selected: 0 });
    this.cells = range(rows * columns).map((index) => {
      const onclick = () => {
        this.select(index);
        onActivate?.(index);
      };
      // A screen reader may move the focus without a key or a click.
      const onfocus = () => index !== this.selected && this.select(index);
      const state = { tabindex: index ? -1 : 0, "aria-selected": String(!index) };
      return h("div.cell", { role: "gridcell", ...state, onclick, onfocus });
    });
    const line = (row) => h("div", { role: "row" }, this.cells.slice(row * columns, (row + 1) * columns));
    const onkeydown = (event) => this.#press(event) && event.preventDefault();
    this.element = h(
      "div.cells",
      { role: "grid", label, onkeydown, "--columns": columns },
      range(rows).map(line),
    );
  }

  /** The row and column of a cell, from 1. */
  place(index) {
    return { row: Math.floor(index / this.columns) + 1, column: (index % this.columns) + 1 };
  }

  select(index, focus = true) {
    for (const [cell, chosen] of [
      [this.cells[this.selected], false],
      [this.cells[index], true],
    ]) {
      cell.tabIndex = chosen ? 0 : -1;
      cell.setAttribute("aria-selected", String(chosen));
    }
    this.selected = index;
    if (focus) this.cells[index].focus();
    this.onSelect?.(index);
  }

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const jumps = { ...ARROWS, Home: [0, -this.columns], End: [0, this.columns] };
    if (jumps[event.key]) {
      const [down, along] = jumps[event.key];
      const { row, column } = this.place(this.selected);
      this.select(clamp(row - 1 + down, this.rows) * this.columns + clamp(column - 1 + along, this.columns));
      return true;
    }
    if (this.onActivate && [" ", "Enter"].includes(event.key)) {
      this.onActivate(this.selected);
      return true;
    }
    return this.onKey?.(event, this.selected);
  }
}

/** The digit on a key, whatever Shift, the layout or a Japanese input method makes of it; or else null. */
export function digitOf(event) {
  const digit = /^\d$/.exec(event.key.normalize("NFKC"))?.[0] ?? /^Digit(\d)$/.exec(event.code)?.[1];
  return digit === undefined ? null : Number(digit);
}

export const isErasing = (event) => ["Backspace", "Delete", "."].includes(event.key);

/** Joins two digits typed in quick succession in one cell, so that 1 and 2 make 12. */
export class NumberTyper {
  #last = null;

  type(digit, cell, most) {
    const last = this.#last;
    const joins =
      last?.cell === cell && performance.now() - last.time < 1000 && last.digit * 10 + digit <= most;
    this.#last = joins || !digit ? null : { cell, digit, time: performance.now() };
    return { number: joins ? last.digit * 10 + digit : digit, joins };
  }

  reset() {
    this.#last = null;
  }
}
