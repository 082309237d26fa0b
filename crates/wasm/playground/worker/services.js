// What a worker can be asked to do. A service is a module of functions, which may keep state
// between calls. They take and give what `postMessage` can copy, and only they call the package.

import * as boilerplate from "../boilerplate/service.js";
import * as editor from "../editor/service.js";
import * as gcgame from "../gcgame/service.js";
import * as experiment from "../gemstep/experiment/service.js";
import * as gemstep from "../gemstep/live/service.js";

export const services = { boilerplate, editor, experiment, gcgame, gemstep };
