// `dslc/gcgame`

import { language } from "./language.js";

export { init } from "./core.js";
export { DslcError } from "./error.js";

export const { check, fix, format, complete, hover, definition, outline, highlight, example } = language("gcgame");
