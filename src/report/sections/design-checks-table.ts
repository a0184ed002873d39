import type { Table } from "../document.js";
import { comparedIn, type Presentation } from "../presentation.js";

/** One table, or none if the plan compares nothing. */
export function designChecksTables({ results, presenters }: Presentation): Table[] {
  const compared = comparedIn(results, presenters);
  if (compared.size === 0) return [];
  const hasContrasts = compared.has("contrasts");
  const hasCells = hasContrasts || compared.has("cells");
  const hasOutcomes = results.runs.some((run) => run.contents);
  const hasHeldOut = results.heldOut.length > 0;

  // A check fails by raising the warning with its code.
  const verdict = (code: string, wasChecked: boolean, whyNot: string): string => {
    const failed = results.warnings.some((warning) => warning.code === code);
    if (failed) return `FAILED: see the warning ${code}`;
    return wasChecked ? "passed" : `not checked: ${whyNot}`;
  };
  const rows = [
    ["No cell or term is missing", verdict("missing-cell", hasCells, "no cells or contrasts")],
    ["Paired units are balanced", verdict("unbalanced-units", hasContrasts, "no contrasts")],
    ["No parent had passed its target", verdict("target-passed", hasOutcomes, "no outcomes")],
    // Reading refuses such a task, so this check can't fail where there are results.
    ["No task is in two splits", hasOutcomes ? "passed" : "not checked: no outcomes"],
    [
      "No held-out task is recorded as shown",
      verdict("held-out-shown", hasHeldOut, "no heldOut splits"),
    ],
  ];
  return [
    {
      type: "table",
      id: "design-checks",
      title: "Design checks",
      headers: ["Check", "Result"],
      labelColumns: 2,
      rows,
      notes: [],
    },
  ];
}
