// The pane's own icons.

import { pathIcon } from "../../../page/src/web/controls.js";

/** Paths in a square of side 16. */
const ICONS = {
  work: "M3.5 2.2l9.3 5.3-4.2 1.2-1.9 4.2z",
  select: "M2.5 4.5v-2h2M7 2.5h2M11.5 2.5h2v2M13.5 7v2M13.5 11.5v2h-2M9 13.5H7M4.5 13.5h-2v-2M2.5 9V7",
  glue: "M1.8 4.5h12.4v7H1.8zM6 8h4",
  unglue: "M1.5 4.5h4.5v7H1.5zM10 4.5h4.5v7H10z",
  box: "M2.5 2.5h11v11h-11zM2.5 8.5l6-6M7.5 13.5l6-6M2.5 13.5l11-11",
  copy: "M5.5 5.5h8v8h-8zM10.5 2.5h-8v8",
  cut: "M4 2l6.3 8.6M12 2l-6.3 8.6M4.3 10.2a2 2 0 1 0 .01 0M11.7 10.2a2 2 0 1 0 .01 0",
  paste: "M5.5 3.3H3V14h10V3.3h-2.5M5.5 2h5v2.7h-5z",
  delete: "M2.5 4h11M6 4V2.2h4V4M4 4l.6 9.8h6.8L12 4",
  rotate_left: "M2.5 2v3.3h3.3M2.8 5a6 6 0 0 1 10.7 1.5M3.5 9h8v5h-8z",
  rotate_right: "M13.5 2v3.3h-3.3M13.2 5a6 6 0 0 0-10.7 1.5M4.5 9h8v5h-8z",
  flip_horizontal: "M8 1.5v13M5 4.5L1.5 8 5 11.5zM11 4.5L14.5 8 11 11.5z",
  flip_vertical: "M1.5 8h13M4.5 5L8 1.5 11.5 5zM4.5 11L8 14.5l3.5-3.5z",
};

/** @param {keyof typeof ICONS} name */
export function worldIcon(name) {
  return pathIcon(ICONS[name]);
}
