// A game, beside its text.

import { Channel } from "../worker/channel.js";

export const label = "Game";
export const share = 0.56;

/** @param {import("../pane.js").PaneContext} context */
export function mount({ host, file, signal }) {
  const channel = new Channel("gcgame", { signal });
  const show = async () => host.replaceChildren(`Problems: ${(await channel.call("check", file.source)).length}`);
  file.subscribe(show, signal);
  show();
}
