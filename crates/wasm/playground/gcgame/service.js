// The calls that the pane makes in its worker.

export { check } from "dslc/gcgame";
