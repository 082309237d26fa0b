// A world, beside its text.

import { Channel } from "../worker/channel.js";

export const label = "World";
export const share = 0.68;

/** @param {import("../pane.js").PaneContext} context */
export function mount({ host, file, signal }) {
  const channel = new Channel("boilerplate", { signal });
  const show = async () => host.replaceChildren(`Problems: ${(await channel.call("check", file.source)).length}`);
  file.subscribe(show, signal);
  show();
}
