// The page on which a program's games are played.

import { element, identify, readData, showText } from "../../../../page/src/web/page.js";
import { GameView } from "./view.js";

const view = new GameView(element("screen", HTMLElement), /** @type {import("./view.js").GameScene} */ (readData()), {
  keys: document.documentElement,
  chosen: ({ rules }) => showText("rules", rules),
});
element("stage", HTMLElement).append(view.toolbar);
identify({ ...view.parts, board: view.board.surface });
