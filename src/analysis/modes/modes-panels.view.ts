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
      "Each working child's rate of a failure mode minus its parent's, with the mode's goal and " +
      `without (${armSizes.join("; ")}). Large marks are means.`,
    plots: modes.map(modePlot),
  };
}

function modePlot(result: ModeResult): Plot {
  if (result.reason !== undefined) {
    return { kind: "absent", heading: result.mode, reason: result.reason };
  }
  return {
    kind: "rows",
    heading: result.mode,
    axis: { title: "Change in the mode's rate (points)" },
    marks: [armMark("With the goal", result.withGoal), armMark("Without", result.without)],
  };
}

function armMark(name: string, { changes, meanChange, reduced, working }: Arm): Mark {
  return {
    label: [name],
    each: changes,
    estimate: meanChange,
    note: `${reduced}/${working} lower`,
  };
}
