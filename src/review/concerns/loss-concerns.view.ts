// Concerns about attempts that didn't reach a result. Data can be thinned after a lock that records none.
import type { DirectednessResult } from "../../analysis/directedness/directedness-result.js";
import type { HypothesisResult } from "../../analysis/hypotheses/compute.js";
import {
  armFlowsOf,
  labelOf,
  missingText,
  ownScoresText,
} from "../../analysis/hypotheses/losses.view.js";
import type { Results } from "../../analysis/results.js";
import { sumBy } from "../../model/collections.js";
import type { TaskGrid } from "../../model/task-grid.js";
import { count, listOf, sliceLabel } from "../../model/text.js";
import { pStatement } from "../../report/number-text.js";
import type { Concern } from "../audit-check.js";

export function lossConcerns(results: Results): Concern[] {
  const { hypotheses = [] } = results;
  const concerns: Required<Concern>[] = [
    {
      code: "units-lost",
      message:
        "Some attempts didn't reach a result, which biases it if their loss depends on the outcome.",
      details: [...hypotheses.flatMap(lostUnits), ...unevaluatedTargets(results)],
    },
    {
      code: "scored-not-viable",
      message:
        "Children that were scored, and passed tasks, are marked as not viable. Contrasts and cells " +
        "ignore their scores, and directedness counts them.",
      details: hypotheses.flatMap((result) => {
        const text = ownScoresText(result);
        return text ? `${labelOf(result)}: ${nonViableByArm(result)}. ${text}` : [];
      }),
    },
    {
      code: "not-viable",
      message:
        "Some children are marked as not viable, so no score of theirs enters a contrast or net change.",
      details: hypotheses
        .filter(
          ({ flow, byOwnScores }) => !byOwnScores && flow?.some(({ notViable }) => notViable > 0),
        )
        .map((result) => ({ result, p: result.viabilityP ?? 1 }))
        .sort((a, b) => a.p - b.p)
        .map(({ result, p }) => {
          const differs = p <= results.options.alpha;
          const remark = differs ? ` The arms differ (${pStatement(p)}).` : "";
          return `${labelOf(result)}: ${nonViableByArm(result)}.${remark}`;
        })
        .concat(hypotheses.length === 0 ? results.grids.flatMap(nonViableIn) : []),
    },
    {
      code: "steps-missing",
      message:
        "The steps skip some numbers, as they would if attempts had been removed from the log.",
      details: results.grids
        .filter(({ run }) => listsEveryStep(run, results))
        .flatMap(skippedSteps),
    },
  ];
  return concerns.filter(({ details }) => details.length > 0);
}

function lostUnits(result: HypothesisResult): string[] {
  const arms = armFlowsOf([result]).map(({ arm, planned, absent, unmeasured }) => ({
    lost: absent + unmeasured,
    text: `${absent + unmeasured} of ${planned} with ${arm}`,
  }));
  if (arms.every(({ lost }) => lost === 0)) return [];
  const byArm = arms.map(({ text }) => text).join("; ");
  return [`${labelOf(result)} lost ${byArm}. ${missingText(result) ?? ""}`.trimEnd()];
}

function nonViableByArm(result: HypothesisResult): string {
  const arms = armFlowsOf([result]).map(
    ({ arm, planned, absent, notViable }) => `${notViable} of ${planned - absent} with ${arm}`,
  );
  return arms.join("; ");
}

function nonViableIn({ run, revisions }: TaskGrid): string[] {
  const children = revisions.filter(({ child }) => child !== undefined);
  const nonViable = children.filter(({ viable }) => !viable);
  if (nonViable.length === 0) return [];
  const scored = nonViable.filter(({ change }) => change !== undefined).length;
  return [
    `${run}: ${nonViable.length} of ${children.length} children, and ${scored} of those have scores.`,
  ];
}

/** Whether a child was evaluated, and on its target, could follow the outcome. */
function unevaluatedTargets({ analyses }: Results): string[] {
  return analyses
    .filter((entry) => entry.kind === "directedness")
    .flatMap(({ id, groups, pooled }) =>
      (groups ?? [{ group: {}, result: pooled }]).flatMap((slice) => {
        const { eligible = 0, excluded, screening } = slice.result as Partial<DirectednessResult>;
        // A screen leaves its rejected children unevaluated, and the test allows for that.
        const unevaluated = screening ? 0 : (excluded?.childNotEvaluated ?? 0);
        const withoutTarget = excluded?.targetNotEvaluated ?? 0;
        if (unevaluated + withoutTarget === 0) return [];
        const label = [id, sliceLabel(slice)].filter(Boolean).join(", ");
        return (
          `${label} keeps ${count(eligible, "attempt")}. It leaves out ${unevaluated} whose child was ` +
          `not evaluated, and ${withoutTarget} whose child has no outcome on its target.`
        );
      }),
    );
}

/** A screened loop has steps at which nothing failed, and a system's own log is accounted for as it is read. */
function listsEveryStep(name: string, { runs }: Results): boolean {
  const { format, draw } = runs.find(({ run }) => run === name)!;
  return format === "tables" && draw !== "screened";
}

function skippedSteps({ run, revisions }: TaskGrid): string[] {
  const steps = [...new Set(revisions.flatMap(({ step }) => step ?? []))].sort((a, b) => a - b);
  const gaps = steps.flatMap((step, index) => {
    const skipped = index === 0 ? 0 : step - steps[index - 1]! - 1;
    return skipped >= 1 ? { after: steps[index - 1]!, skipped } : [];
  });
  // Steps that count in tens, or are times, skip everywhere.
  if (gaps.length === 0 || gaps.length === steps.length - 1) return [];
  const skipped = sumBy(gaps, (gap) => gap.skipped);
  const places = listOf(gaps.map(({ after }) => String(after)));
  return [`${run} lacks ${count(skipped, "step")}, after ${places}.`];
}
