// The start screen: the user's own files, and a gallery of examples.

import { languageOf } from "dslc";
import { create, withAttributes } from "../../../page/src/web/dom.js";
import { embedded } from "../embedded.js";
import { LANGUAGES, examples } from "./examples.js";
import { notify, openDialog } from "./messages.js";
import { button, counted, symbol } from "./widgets.js";

/** @import { Entry, Library } from "../storage/library.js" */

/**
 * @param {Library} library
 * @param {{ browse(kind: "files" | "folder"): void, folder: string | null }} options `folder` is listed unfolded
 */
export async function startScreen(library, { browse, folder }) {
  const mine = create("section", "mine");
  const refresh = async () => {
    const entries = await library.list();
    mine.hidden = entries.length === 0;
    mine.replaceChildren(create("h2", "", "Your files"), ...fileLists(entries, folder, remove));
  };
  /** @param {string} name @param {Entry[]} entries */
  const remove = async (name, entries) => {
    const restore = await library.remove(entries.map(({ id }) => id));
    notify(`${name} was removed from this browser.`, { label: "Undo", run: () => restore().then(refresh) });
    await refresh();
  };
  const [all] = await Promise.all([examples(), refresh()]);
  const shelves = Object.keys(LANGUAGES).map((name) => shelf(/** @type {import("dslc").LanguageName} */ (name), all));
  const footer = create("footer", "", create("p", "", "Everything runs on this device, and nothing is sent anywhere."), button("Licences", showLicences, { className: "quiet" }));
  return create("main", "start", welcome(browse), create("div", "start-body", mine, ...shelves, footer));
}

/** @param {(kind: "files" | "folder") => void} browse */
function welcome(browse) {
  const actions = create(
    "div",
    "actions",
    button("Open files", () => browse("files"), { icon: "file", className: "primary" }),
    button("Open a folder", () => browse("folder"), { icon: "folder" }),
    create("p", "drop-hint", "or drop them here"),
  );
  const words = [create("p", "brand", create("b", "", "dslc"), " playground"), create("h1", "", "Write it. Run it. Play it.")];
  return create("header", "welcome", create("div", "", ...words, create("p", "lead", "Pick an example and change it while it runs, or bring your own work."), actions));
}

/**
 * @param {import("dslc").LanguageName} language
 * @param {import("./examples.js").Example[]} all
 */
function shelf(language, all) {
  const { title, heading, summary, noun, blank } = LANGUAGES[language];
  const fresh = link({ example: blank }, "button", symbol("plus"), `New ${noun}`);
  const cards = all.flatMap(({ name, card }) => {
    if (!card || languageOf(name) !== language) return [];
    const picture = withAttributes(create("img", ""), { alt: "", src: `data:image/svg+xml,${encodeURIComponent(card.picture)}` });
    return create("li", "", link({ example: name }, "example card", picture, create("h3", "", card.title), create("p", "", card.summary)));
  });
  const words = create("div", "", create("p", "tag", title), create("h2", "", heading), create("p", "hint", summary));
  return create("section", `shelf ${language}`, create("header", "", words, fresh), create("ul", "", ...cards));
}

/**
 * @param {Entry[]} entries
 * @param {string | null} unfolded
 * @param {(name: string, entries: Entry[]) => void} remove
 */
function fileLists(entries, unfolded, remove) {
  const removeButton = (/** @type {string} */ name, /** @type {Entry[]} */ some) =>
    button(`Remove ${name}`, () => remove(name, some), { icon: "trash", className: "quiet compact" });
  const row = (/** @type {Entry} */ entry) => {
    const when = new Date(entry.modified).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const words = [create("b", "", ...entry.name.split(/(?=[_.])/).flatMap((word) => [word, create("wbr", "")])), create("small", "", create("span", "tag", LANGUAGES[entry.language].title), ` ${when}`)];
    return create("li", `card ${entry.language}`, link({ file: entry.id }, "", ...words), removeButton(entry.name, [entry]));
  };
  return [...new Set(entries.map(({ folder }) => folder))].map((folder) => {
    const inside = entries.filter((entry) => entry.folder === folder);
    if (!folder) return create("ul", "files", ...inside.map(row));
    const list = create("ul", "files", ...inside.sort((a, b) => a.name.localeCompare(b.name)).map(row));
    const summary = create("summary", "", symbol("folder"), create("b", "", folder), create("span", "hint", counted(inside.length, "file")));
    return create("div", "folder", Object.assign(create("details", "", summary, list), { open: folder === unfolded }), removeButton(folder, inside));
  });
}

/**
 * @param {Record<string, string>} place
 * @param {string} className
 * @param {...(Node | string)} content
 */
function link(place, className, ...content) {
  return withAttributes(create("a", className, ...content), { href: `#${new URLSearchParams(place)}` });
}

async function showLicences() {
  const text = await embedded("licences", "text/plain").text();
  openDialog("Licences", [withAttributes(create("pre", "licences", text), { tabindex: 0 })]);
}
