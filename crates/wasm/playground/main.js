// Starts the playground.

import { init } from "dslc";
import { create } from "../../page/src/web/dom.js";
import { compiledModule } from "./embedded.js";
import { App } from "./shell/app.js";
import { describe, notices, notify } from "./shell/messages.js";
import { Stopped } from "./worker/channel.js";

const screen = create("div", "screen-host");
document.body.append(screen, notices);

addEventListener("unhandledrejection", (event) => (event.reason instanceof Stopped ? event.preventDefault() : notify(describe(event.reason))));
addEventListener("error", ({ error }) => error && notify(`Something went wrong: ${describe(error)}`));

// The page's own copy of the package reads files and edits projects. All else is done in workers.
compiledModule()
  .then(init)
  .then(
    () => new App(screen).show(),
    (error) => screen.append(create("p", "alert", `The playground cannot start. It needs WebAssembly. (${describe(error)})`)),
  );
