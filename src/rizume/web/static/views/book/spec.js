// A book as the view holds it. `values` are those of its spec's TOML, and `text` is that TOML for as long as it is
// the user's own. `seed` and `language` stand in where the values have none, so that the book is always the same one.
// `picture` is the cover's file, and `exclude` lists collections. A chapter may have the `collection` that fills it,
// with the `numbers` of its puzzles if it takes only some, and those that it is `without`.
import { collection, nameOf } from "../../js/collections.js";
import { language, t } from "../../js/i18n.js";
import { KINDS } from "../../js/kinds.js";

export const ORDERS = {
  sudoku: { count: 8, level: "1-3" },
  numberlink: { puzzle: "numberlink", count: 4, size: "8x8" },
  magic: { puzzle: "magic", count: 4, order: 4, level: "1-3" },
};
/** The keys of a chapter that do not depend on where its puzzles come from. */
const LOOK = ["title", "text", "heading", "per_page", "caption", "solutions", "seed"];

export const isTable = (value) => value?.constructor === Object;
export const newSeed = () => Math.floor(Math.random() * 1e6);

export const valueAt = (values, path) => path.reduce((inner, key) => inner?.[key], values);

/** A copy with the value at a path. Undefined removes it. */
export function withValue(values, [key, ...rest], value) {
  const inner = rest.length
    ? withValue(typeof values[key] === "object" ? values[key] : {}, rest, value)
    : value;
  if (Array.isArray(values)) return values.with(key, inner);
  const copy = { ...values, [key]: inner };
  // An empty [cover] still asks for one.
  if (inner === undefined || (isTable(inner) && key !== "cover" && !Object.keys(inner).length))
    delete copy[key];
  return copy;
}

export const bookOf = (values, more) => ({
  seed: newSeed(),
  language,
  picture: null,
  exclude: [],
  text: null,
  ...more,
  values,
});

export function firstValues() {
  const chapter = [
    { title: t("book.easy"), ...ORDERS.sudoku },
    { title: t("book.harder"), count: 8, level: "4-9" },
    ORDERS.numberlink,
  ];
  return { title: t("book.untitled"), hints: true, cover: {}, chapter };
}

/** As the form needs them. What is of the wrong type stays, for the engine to name. */
export const normalised = (values) =>
  typeof values.style === "string" ? { ...values, style: { base: values.style } } : values;

export const chaptersOf = (values) =>
  Array.isArray(values.chapter) && values.chapter.every(isTable) ? values.chapter : [];

export const kindOf = (chapter) => (chapter.puzzle in ORDERS ? chapter.puzzle : "sudoku");

export const isGiven = (chapter) => "puzzles" in chapter || "file" in chapter;

export const countOf = (chapter) => chapter.count ?? chapter.puzzles?.length ?? 0;

/** A chapter's place decides its puzzles unless it has a seed, so each gets one before any moves. */
export const pinned = (chapters) =>
  chapters.map((one, at) => (isGiven(one) ? one : { ...one, seed: one.seed ?? at }));

export const unusedSeed = (chapters) =>
  Math.max(chapters.length, ...chapters.map((one) => Number(one.seed) || 0)) + 1;

const texts = new WeakMap();

/** Each is worked out once, since this runs on every key. */
function textsOf({ kind, puzzles }) {
  const text = (entry, number) => {
    const { title } = entry;
    const record = { ...KINDS[kind].pure(entry), ...(title && { title }), ...(number && { number }) };
    return Object.keys(record).length === 1 && record.puzzle ? record.puzzle : JSON.stringify(record);
  };
  // A fault names a puzzle by its place, unless its record has a number of its own.
  return puzzles.map((entry, at) =>
    entry.number && entry.number !== at + 1
      ? text(entry, entry.number)
      : (texts.get(entry) ?? texts.set(entry, text(entry)).get(entry)),
  );
}

/** A chapter's look, with other puzzles: those of a collection, or of an order for a kind. */
export function filled(chapter, source) {
  const look = Object.fromEntries(Object.entries(chapter).filter(([key]) => LOOK.includes(key)));
  if (typeof source === "string") return { ...look, ...ORDERS[source] };
  const kind = source.kind !== "sudoku" && { puzzle: source.kind };
  const isPart = source.puzzles.length < collection(source.id)?.puzzles.length;
  const numbers = isPart && { numbers: source.puzzles.map((one) => one.number) };
  return {
    ...look,
    ...kind,
    sort: false,
    ...(source.puzzles.some((one) => one.title) && { titles: true }),
    collection: { id: source.id, name: nameOf(source), ...numbers },
    puzzles: textsOf(source),
  };
}

/** The puzzles of its collection that a chapter takes, or undefined. */
export function entriesOf(chapter) {
  const { id, numbers, without = [] } = chapter.collection ?? {};
  return collection(id)?.puzzles.filter(
    ({ number }) => (numbers?.includes(number) ?? true) && !without.includes(number),
  );
}

/** A chapter without the puzzles at these places. Its collection keeps them. */
export function without(chapter, places) {
  if (!places.length) return chapter;
  const numbers = (entriesOf(chapter) ?? []).filter((_, at) => places.includes(at)).map((one) => one.number);
  const source = chapter.collection && {
    collection: { ...chapter.collection, without: [...(chapter.collection.without ?? []), ...numbers] },
  };
  return { ...chapter, ...source, puzzles: chapter.puzzles.filter((_, at) => !places.includes(at)) };
}

/** With each collection as it is now. A chapter keeps the puzzles of one that has been deleted. */
export function refreshed(book) {
  const fresh = (chapter) => {
    const source = collection(chapter.collection?.id);
    const puzzles = source && textsOf({ ...source, puzzles: entriesOf(chapter) });
    return !source || `${puzzles}` === `${chapter.puzzles}` ? chapter : { ...chapter, puzzles };
  };
  const [before, after] = [chaptersOf(book.values), chaptersOf(book.values).map(fresh)];
  return after.every((one, at) => one === before[at])
    ? book
    : { ...book, text: null, values: { ...book.values, chapter: after } };
}

/** The values for the engine, and for a file. */
export function specOf(book) {
  const values = { format: 1, language: book.language, seed: book.seed, ...book.values };
  if (values.style?.base && Object.keys(values.style).length === 1) values.style = values.style.base;
  if (chaptersOf(values).length)
    values.chapter = values.chapter.map(({ collection: _, ...chapter }) => chapter);
  return values;
}

/** The user's own text, with what it needs to make this same book anywhere. */
export function ownText(book) {
  const missing = ["language", "seed"].filter((key) => !(key in book.values));
  return missing.map((key) => `${key} = ${JSON.stringify(book[key])}\n`).join("") + book.text;
}

export function excluded(book) {
  const sets = book.exclude.map(collection).filter(Boolean);
  return Object.fromEntries(sets.map((one) => [nameOf(one), { [one.kind]: textsOf(one) }]));
}

export const pictureOf = ({ picture, values }) => ("cover" in values ? picture : null);

/** Equal just when two books would print alike. */
export function signatureOf(book) {
  const sorted = (_, value) =>
    isTable(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  const values = specOf(book);
  if (chaptersOf(values).length) values.chapter = pinned(values.chapter);
  const picture = pictureOf(book);
  return JSON.stringify([values, excluded(book), picture && [picture.name, picture.file.size]], sorted);
}
