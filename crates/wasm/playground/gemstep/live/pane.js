// A GEMSTEP project beside its text: a run to play, and experiments.

import { create } from "../../../../page/src/web/dom.js";
import { tabs } from "../../shell/widgets.js";
import { Experiments } from "../experiment/experiments.js";
import { LiveRun } from "./live-run.js";

export const label = "Stage";
export const share = 0.56;

/** @param {import("../../pane.js").PaneContext} context */
export function mount(context) {
  const run = new LiveRun(context);
  const experiments = new Experiments(context, run.session);
  const switcher = tabs("What to do", { run: "Run", experiment: "Experiment" }, show);

  /** @param {"run" | "experiment"} tab */
  function show(tab) {
    switcher.mark(tab);
    run.element.hidden = run.progress.hidden = tab !== "run";
    experiments.element.hidden = tab !== "experiment";
    if (tab === "run") return;
    run.pause();
    experiments.refresh();
  }

  context.host.append(create("div", "live", create("div", "live-head", switcher.element, run.progress), run.element, experiments.element));
  show("run");
}
