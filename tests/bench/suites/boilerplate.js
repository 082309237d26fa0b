// Boilerplate, beside boilerplate-compiler and boilerplate-jit.

import compiling from "../boilerplate/compiling.js";
import growth from "../boilerplate/growth.js";
import stepping from "../boilerplate/stepping.js";
import testing from "../boilerplate/testing.js";

export default [...stepping, ...compiling, ...testing, ...growth];
