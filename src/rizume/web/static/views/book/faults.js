// What keeps the book from being made, in the form's own words: beside each field, and in a list that is always in view.
import { button, fill, h, sentence } from "../../js/dom.js";
import { T, language } from "../../js/i18n.js";
import { chaptersOf, valueAt, without } from "./spec.js";

const MOST_LISTED = 20;
const FILE_KEYS = ["font", "exclude", "scale_file", "picture", "digit_font", "like", "pattern"];

const isInPuzzle = ({ path }) => path?.[2] === "puzzles" && path.length > 3;
const isInChapter = (path) => path[0] === "chapter" && path.length > 1;

/** The engine starts some sentences with the key, where the form has its label. */
const withoutKey = (key) => (text) =>
  sentence(text.startsWith(`${key} `) ? text.replace(/^\S+ (は |(?=must))/, "") : text);

export class Faults {
  element = h("div.problems", { role: "status" });

  constructor(view) {
    this.view = view;
  }

  goTo(fault) {
    const { view } = this;
    if (fault === view.book.slip) {
      view.showTab("spec");
      return view.source.selectSlip();
    }
    const { path } = fault;
    if (isInChapter(path)) view.chapters.open(path[1]);
    const control = (view.chapters.controls.find(path) ?? view.controls.find(path))?.control;
    view.showTab(
      control?.closest(".panel").dataset.tab ??
        (["chapter", undefined].includes(path[0]) ? "contents" : "spec"),
    );
    if (control?.closest("details")) control.closest("details").open = true;
    const target = control ?? (isInChapter(path) && view.chapters.list.querySelector("select"));
    if (!target) return null;
    target.focus({ preventScroll: true });
    return target.scrollIntoView({ block: "center" });
  }

  /** The key of the label of the field at a path. A spec can have keys that the form lacks. */
  labelOf(path) {
    if (isInChapter(path)) return this.view.chapters.labelOf(path);
    if (`${path}` === "cover") return "book.tab.cover";
    const entry = this.view.controls.find(path);
    return `${entry?.path}` === "cover" ? undefined : entry?.key;
  }

  words({ path, text, placed }) {
    if (placed) return this.view.preview.words(text, String);
    const { values } = this.view.book;
    const [key, value, letter] = [path.at(-1), valueAt(values, path), /U\+([0-9A-F]+).*font = /.exec(text)];
    if (!path.length && !chaptersOf(values).length) return T("book.noChapters");
    if (key === "puzzles" && value?.length === 0) return T("book.emptyCollection");
    if (key === "file") return T("book.chooseFile");
    if (key === "size" && [5, 7].includes(value) && !valueAt(values, path.with(-1, "regions")))
      return T("book.needsJigsaw");
    if (`${path}` === "seed") return T("book.badSeed");
    if (FILE_KEYS.includes(key) && value !== undefined && !this.labelOf(path)) return T("book.namesFile");
    if (letter) return T("book.unprintable", { letter: String.fromCodePoint(parseInt(letter[1], 16)) });
    return this.view.preview.words(text, withoutKey(key));
  }

  line(fault) {
    const { view } = this;
    const show = button("book.showFault", () => this.goTo(fault), ".quiet");
    if (fault === view.book.slip) return h("div", null, h("p", null, view.source.slipWords(view.book)), show);
    const { path } = fault;
    if (fault.placed) return h("div", null, h("p", null, this.words(fault)), !isInPuzzle(fault) && show);
    const [key, label] = [path.at(-1), this.labelOf(path)];
    const isStray =
      !label &&
      typeof key === "string" &&
      !["chapter", "file"].includes(key) &&
      valueAt(view.book.values, path) !== undefined;
    const places = [
      isInChapter(path) && view.chapters.titleOf(path[1]),
      label ? T(label) : isStray && h("code", null, key),
    ].filter(Boolean);
    const place =
      places.length > 0 &&
      h(
        "b",
        null,
        places.map((one, at) => [at > 0 && " › ", one]),
        ": ",
      );
    const action = isStray
      ? button("book.dropKey", () => view.unset([path]), ".quiet")
      : places.length > 0 && show;
    return h("div", null, h("p", null, place, this.words(fault)), action);
  }

  offerToLeaveOut(faults) {
    const placesIn = (at) => faults.filter(({ path }) => path[1] === at).map(({ path }) => path[3]);
    const leaveOut = () => {
      const chapters = this.view.chapters.all.map((one, at) => without(one, placesIn(at)));
      this.view.change(["chapter"], chapters, ["book.leftOut"]);
    };
    const words = h("b", null, T("book.unfit", { count: faults.length }));
    return (
      faults.length > 0 &&
      h(
        "div",
        null,
        h("p", null, words),
        button([T("book.leaveOut", { count: faults.length })], leaveOut, ".quiet"),
      )
    );
  }

  show() {
    const { view } = this;
    const [{ faults }, { slip, text }] = [view.preview, view.book];
    view.chapters.markFaults(faults);
    for (const controls of [view.controls, view.chapters.controls])
      controls.showFaults(faults, (fault) => this.words(fault));
    const state = JSON.stringify([slip ? [slip, text] : faults, language]);
    if (state === this.state) return;
    this.state = state;
    const all = slip ? [slip] : faults;
    const more =
      all.length > MOST_LISTED && h("p", null, T("book.moreFaults", { count: all.length - MOST_LISTED }));
    const lines = all.slice(0, MOST_LISTED).map((fault) => this.line(fault));
    const offer = this.offerToLeaveOut(all.filter(isInPuzzle));
    fill(
      this.element,
      all.length > 0 && h("div.error", { tabindex: all.length > 1 && 0 }, offer, lines, more),
    );
    // The list grows upwards, and must not cover the field that is being typed in.
    const field = document.activeElement.closest(".control");
    const covered =
      field && field.getBoundingClientRect().bottom + 8 - view.output.element.getBoundingClientRect().top;
    if (covered > 0) scrollBy(0, covered);
  }
}
