import { onOneScale } from "../../report/figures/one-scale.js";
import type { Mark, Panel, Plot } from "../../report/figures/plot.js";
import type { Arm, ModeEstimate, ModeResult } from "./mode-estimate.js";

export function changesPanel(
  modes: readonly ModeResult[],
  estimates: readonly ModeEstimate[],
): Panel {
  const armSizes = estimates.map(
    ({ mode, withGoal, without }) => `${mode}: n = ${withGoal.working} and ${without.working}`,
  );
  return {
    name: "changes",
    figure: "figure-2",
    title: "Failure mode",
    caption:
      "Each dot is a working child's rate of a failure mode minus its parent's, for attempts " +
      `with the goal of reducing that mode and without (${armSizes.join("; ")}). The large mark ` +
      "beneath is their mean.",
    notes: modes.flatMap((result) =>
      result.reason === undefined
        ? []
        : { before: "Nothing is drawn for ", names: [result.mode!], after: `. ${result.reason}` },
    ),
    plots: onOneScale(estimates.map(modePlot)),
  };
}

function modePlot(result: ModeEstimate): Plot {
  return {
    kind: "rows",
    heading: result.mode,
    axis: { title: "Change in the mode's rate (points)" },
    eachName: "One child",
    estimateName: "Mean",
    noteName: "Below parent",
    marks: [armMark("With the goal", result.withGoal), armMark("Without", result.without)],
  };
}

function armMark(name: string, { changes, meanChange, reduced, working }: Arm): Mark {
  return {
    label: [name],
    each: changes,
    estimate: meanChange,
    note: `${reduced}/${working}`,
  };
}
