// `dslc/boilerplate`

import { language } from "./language.js";

export { compile, compileFile, compileGrid, convert, genJS, parse, parseFile } from "./boilerplate/compiler.js";
export * as util from "./boilerplate/util.js";
export { init } from "./core.js";
export { DslcError } from "./error.js";

export const { check, fix, format, complete, hover, definition, outline, highlight, example } = language("boilerplate");
