// The comparison of loops in one line.
import { interval } from "../../report/number-text.js";
import type { Namer } from "../../report/paper/table-labels.js";
import type { Labelled } from "../../report/row-labels.js";
import type { Opening } from "../../report/view.js";
import { drawnDifference, findingOver, remedySteps } from "../shared/findings.view.js";
import { differencePrinter, differenceUnitOf } from "../shared/measure-name.view.js";
import type { LoopsEntry } from "./compute.js";
import { gainMeasureOf, type Difference } from "./loops-answer.view.js";

export function loopsOpening(
  entry: LoopsEntry,
  differences: readonly Labelled<Difference>[],
  nameOf: Namer,
): Opening | undefined {
  if (differences.length === 0) return undefined;
  const measure = gainMeasureOf(entry);
  const print = differencePrinter(measure);
  const parts = differences.map(({ label, result }) => ({
    label: nameOf(label),
    result: { ...result, verdict: result.conclusion },
  }));
  const question = `Does another ${nameOf(entry.factor)} gain more than ${nameOf(String(entry.reference))}?`;
  const finding = findingOver(
    question,
    { by: "comparison", parts },
    ({ estimate, interval: ends }) => {
      const label = `${print(estimate)} ${differenceUnitOf(measure)} ${interval(ends, print)}`;
      return {
        sentence: `${parts[0]!.label}: ${label}.`,
        interval: drawnDifference(estimate, ends, label),
      };
    },
  );
  const results = parts.map(({ result }) => result);
  return { findings: [finding], next: remedySteps("the comparison of loops", results) };
}
