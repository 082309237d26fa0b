// A CommonJS user of the installed package, compiled against its types.

import compiler = require("dslc/boilerplate");

let script = "";
const stream = { write: (text: string) => (script += text) };
const ast = compiler.compileGrid({ "0,0": "shuttle", "1,0": "nothing", "2,0": "negative" }, { stream, module: "bare" });
const { states, step } = new Function(script)();
step();
if (ast.shuttles[0].states[states[0]].dx !== 1) throw new Error("the shuttle did not move");
