// The playground, as `npm run --prefix crates/wasm build` last built it.

import growth from "../playground/growth.js";
import shell from "../playground/shell.js";
import stage from "../playground/stage.js";
import worlds from "../playground/worlds.js";

export default [...shell, ...stage, ...worlds, ...growth];
