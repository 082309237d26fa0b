// Boilerplate, beside boilerplate-compiler and boilerplate-jit.

import compiling from "../boilerplate/compiling.js";
import computers from "../boilerplate/computers.js";
import growth from "../boilerplate/growth.js";
import stepping from "../boilerplate/stepping.js";
import testing from "../boilerplate/testing.js";

export default [...stepping, ...computers, ...compiling, ...testing, ...growth];
