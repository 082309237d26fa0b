// `dslc`: the three languages, and what they share.

export * as boilerplate from "./boilerplate.js";
export * as gcgame from "./gcgame.js";
export * as gemstep from "./gemstep.js";
export { decode, init } from "./core.js";
export { DslcError } from "./error.js";
export { explain, language, languageOf } from "./language.js";

/** @typedef {import("./core.js").Source} Source */
/** @typedef {import("./error.js").Diagnostic} Diagnostic */
/** @typedef {import("./error.js").Range} Range */
/** @typedef {import("./language.js").Language} Language */
/** @typedef {import("./language.js").LanguageName} LanguageName */
