// The frame of the page, and which view it shows. A view is built when it is first opened.
import { auditView } from "./audit.js";
import { bookView } from "./book.js";
import { cubeView } from "./cube.js";
import { button, fill, h } from "./dom.js";
import { generateView } from "./generate.js";
import { T, language, onLanguage, setLanguage, t, translatePage } from "./i18n.js";
import { numberlinkView } from "./numberlink.js";
import { sudokuView } from "./sudoku/view.js";

const BUILDERS = {
  sudoku: sudokuView,
  generate: generateView,
  audit: auditView,
  book: bookView,
  numberlink: numberlinkView,
  cube: cubeView,
};
const views = new Map();
const main = h("main", { tabindex: -1 });
const links = Object.keys(BUILDERS).map((name) => h("a", { href: `#${name}` }, T(`nav.${name}`)));
const switcher = button([], () => setLanguage(language === "en" ? "ja" : "en"), ".quiet");

function view(name) {
  if (!views.has(name)) {
    const element = main.appendChild(h("section", { id: `${name}-view`, label: `nav.${name}` }));
    views.set(name, { element, ...BUILDERS[name](element, play) });
  }
  return views.get(name);
}

/** Opens a Sudoku record from another view. */
function play(record) {
  view("sudoku").open(record);
  location.hash = "sudoku";
}

function route() {
  const asked = location.hash.slice(1);
  const name = Object.hasOwn(BUILDERS, asked) ? asked : "sudoku";
  const shown = view(name);
  views.forEach((one) => (one.element.hidden = one !== shown));
  links.forEach((link) => (link.ariaCurrent = link.hash === `#${name}` ? "page" : null));
  document.title = `${t(`nav.${name}`)} · Rizume`;
  switcher.lang = language === "en" ? "ja" : "en";
  fill(switcher, t("language.other"));
}

const icon = h("img", { src: "static/icon.svg", alt: "", width: 24, height: 24 });
const brand = h("a.brand", { href: "#sudoku" }, icon, "Rizume", h("small", { lang: "ja" }, "理詰め"));
document.body.append(
  button("skip", () => main.focus(), ".skip"),
  h("header.masthead", null, brand, h("nav", { label: "nav" }, links), switcher),
  main,
);
addEventListener("hashchange", () => {
  route();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
});
onLanguage(route);
translatePage();
route();
