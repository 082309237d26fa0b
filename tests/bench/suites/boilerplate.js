// Boilerplate, beside boilerplate-compiler and boilerplate-jit.

import compiling from "../boilerplate/compiling.js";
import growth from "../boilerplate/growth.js";
import stepping from "../boilerplate/stepping.js";

export default [...stepping, ...compiling, ...growth];
