// A collection as a file of any format. What the format cannot hold is said before the download.
import { RATINGS, asText, nameOf } from "../../js/collections.js";
import { dialog } from "../../js/dialog.js";
import { button, check, field, fill, h, select } from "../../js/dom.js";
import { bytesOf, download, fileName } from "../../js/files.js";
import { T, hasWords } from "../../js/i18n.js";
import { JobBar } from "../../js/job.js";
import { said, withoutLine } from "../../js/messages.js";
import { Latest } from "../../js/requests.js";
import { unrated } from "./rater.js";

const TABLES = ["csv", "tsv", "xlsx", "parquet", "json"];
const PICTURES = ["pdf", "png", "svg"];
const EXTENSIONS = { json: "jsonl", opensudoku: "opensudoku", zip: "zip", svg: "svg" };
const OWN_EXTENSION = ["sdm", "sdk", "ss", "sdx", "csv", "tsv", "xlsx", "parquet", "npy"];
const BOARD_FORMATS_WITH = {
  title: ["grid", "letters", "csv"],
  fill: ["grid", "letters", "csv", "url", "pzprv3", "contest"],
  no_touch: ["grid", "letters", "csv", "contest"],
};
const MOST_NOTES = 8;

const extensionOf = (format) => EXTENSIONS[format] ?? (OWN_EXTENSION.includes(format) ? format : "txt");

const hasOwnNumbers = ({ puzzles }) => puzzles.some((one, at) => one.number !== at + 1);

/** As `asText`, with each puzzle's number, ratings and solution as further columns. A file's own columns stay. */
export function asTable({ kind, puzzles }) {
  const widened = ({ fields: own = {}, ...one }) => {
    // The file's column of numbers may be out of date, so the puzzle's own takes the name that is read first.
    const { number: former, ...rest } = own;
    const isOutdated = former !== undefined && former !== `${one.number}`;
    const fields = isOutdated ? { number: `${one.number}`, "number (2)": former, ...rest } : own;
    const added = ["number", "date", ...RATINGS, "solution"].filter(
      (name) => one[name] != null && fields[name] !== `${one[name]}`,
    );
    const column = (name) => [name in fields ? `${name} (2)` : name, `${one[name]}`];
    const isRepeat = (name) => name === "solution" && name in fields;
    return {
      ...one,
      fields: { ...fields, ...Object.fromEntries(added.filter((name) => !isRepeat(name)).map(column)) },
    };
  };
  return asText({ kind, puzzles: puzzles.map(widened) });
}

async function grids(ask, some, to, hasColumns) {
  const lost = hasColumns ? unrated(some).length > 0 && "ratings" : hasOwnNumbers(some) && "number";
  const written = await ask("sudoku/convert", { text: hasColumns ? asTable(some) : asText(some), to });
  return { ...written, lost: lost ? [lost] : [] };
}

/** The engine writes one board at a time. */
async function boards(ask, { puzzles }, to) {
  if (to === "json")
    return { format: to, text: puzzles.map((one) => `${JSON.stringify(one)}\n`).join(""), notes: [] };
  const [texts, notes] = [[], []];
  for (const [at, { board, fill, no_touch, title }] of puzzles.entries()) {
    const refuse = (error) =>
      error.code ? notes.push(`line ${at + 1}: ${withoutLine(error.message)}`) : Promise.reject(error);
    const rule = no_touch && BOARD_FORMATS_WITH.no_touch.includes(to) && { no_touch };
    const request = { board: JSON.stringify({ board, fill, ...rule, title }), to };
    await ask("numberlink/convert", request).then(({ text }) => texts.push(text.trimEnd()), refuse);
  }
  return {
    format: to,
    text: texts.length ? `${texts.join(to === "url" ? "\n" : "\n\n")}\n` : null,
    notes,
    lost: [
      ...(hasOwnNumbers({ puzzles }) ? ["number"] : []),
      ...["title", "fill", "no_touch"].filter(
        (name) => puzzles.some((one) => one[name]) && !BOARD_FORMATS_WITH[name].includes(to),
      ),
    ],
  };
}

export class Exporter {
  #some = null;
  #outcome = h("div.stack", { role: "status" });
  #job = new JobBar("collections.export", ({ result }) => this.#offer(result), {
    numberAt: (line) => this.#some.puzzles[line - 1].number,
  });
  #latest = new Latest(this.#outcome, this.#job.errors);
  #format = h("select", { name: "format" });
  #columns = check("export.columns", "columns", true);
  #draw = button("export.draw", () => this.#drawAll(), ".primary");

  /** `known` are the engine's options. */
  constructor(known) {
    this.known = known;
    const sides = ["puzzles", "solutions", "both"].map((side) => [side, T(`export.${side}`)]);
    this.pictures = h(
      "div.fields",
      null,
      field("export.sides", select("draw", sides)),
      field(
        "export.style",
        select(
          "style",
          known.styles.map((name) => [name, name]),
        ),
      ),
      field("export.width", h("input", { name: "width", type: "number", min: 10, max: 1000 })),
      check("export.merge", "merge"),
    );
    const parts = [
      field("export.format", this.#format),
      this.#columns,
      this.pictures,
      this.#draw,
      this.#job.element,
      this.#outcome,
    ];
    this.form = h(
      "form.stack",
      { onchange: () => this.#convert(), onsubmit: (event) => event.preventDefault() },
      parts,
    );
    this.box = dialog("export.title", (this.lead = h("p.prose")), this.form);
    this.box.element.addEventListener(
      "close",
      () => this.box.element.open || (this.#latest.drop(), this.#job.drop()),
    );
    this.#job.drop();
  }

  /** `some` is a collection, or a part of one. */
  open(some) {
    this.#some = some;
    const { kind, puzzles } = some;
    const boardFormats = this.known.numberlink_formats.filter(
      (name) => name !== "contest-answer" && (name !== "svg" || puzzles.length === 1),
    );
    const formats =
      kind === "sudoku" ? [...new Set([...TABLES, ...this.known.sudoku_formats, ...PICTURES])] : boardFormats;
    const key = (name) => `format.${kind}.${name}`;
    const chosen = this.#format.value;
    fill(this.#format, [
      ...select(
        "",
        formats.map((name) => [name, hasWords(key(name)) ? T(key(name)) : name]),
      ).options,
    ]);
    this.#format.value = formats.includes(chosen) ? chosen : formats[0];
    fill(this.lead, nameOf(some), " · ", T("puzzles", { count: puzzles.length }));
    this.box.open();
    this.#convert();
  }

  #convert() {
    const [some, to] = [this.#some, this.#format.value];
    const [isTable, isPicture] = [TABLES, PICTURES].map(
      (formats) => some.kind === "sudoku" && formats.includes(to),
    );
    this.#columns.hidden = !isTable;
    this.pictures.hidden = this.#draw.hidden = !isPicture;
    this.#job.drop();
    this.#latest.drop();
    fill(this.#outcome);
    if (isPicture) return;
    const hasColumns = isTable && this.#columns.control.checked;
    this.#latest.run(async (ask) =>
      this.#offer(await (some.kind === "sudoku" ? grids(ask, some, to, hasColumns) : boards(ask, some, to))),
    );
  }

  #drawAll() {
    if (!this.form.reportValidity()) return;
    const { format, draw, style, width, merge } = this.form.elements;
    const looks = {
      draw: draw.value,
      style: style.value,
      width: width.valueAsNumber || undefined,
      merge: merge.checked,
    };
    this.#job.start("sudoku/convert", { text: asText(this.#some), to: format.value, ...looks });
  }

  #offer({ format, text, data, notes = [], lost = [] }) {
    const note = (words) => {
      const entry = words !== withoutLine(words) && this.#some.puzzles[/\d+/.exec(words) - 1];
      return h("li", null, entry && [T("number", { number: entry.number }), ": "], said(withoutLine(words)));
    };
    const items = [
      ...notes.slice(-MOST_NOTES).map(note),
      ...lost.map((name) => h("li", null, T(`export.lost.${name}`))),
    ];
    const contents = text ?? (data && bytesOf(data));
    this.#draw.hidden = true;
    fill(
      this.#outcome,
      items.length > 0 &&
        h(
          "div.notice",
          null,
          h("b", null, T("export.drops")),
          h(
            "ul",
            null,
            notes.length > MOST_NOTES &&
              h("li", null, T("export.others", { count: notes.length - MOST_NOTES })),
            items,
          ),
        ),
      contents &&
        download("export.download", fileName(nameOf(this.#some), extensionOf(format)), contents, ".primary"),
    );
  }
}
