import type { AttemptRecord } from "../../engine/attempts.js";
import { groupBy, sumBy } from "../../model/collections.js";
import { withArticle, type SystemWords } from "../../model/system-words.js";
import { count } from "../../model/text.js";
import { RUN, type Line, type Mark, type Panel } from "../../report/figures/plot.js";
import { capital, ratio } from "../../report/number-text.js";
import { inPercent, placeOf, sizes } from "../../report/panel-parts.js";
import type { Row } from "../../report/row-labels.js";
import {
  EXCLUSION_LABELS,
  exclusionsIn,
  type FlowRow,
} from "../../report/sections/attempt-tables.js";
import { intervalName } from "../shared/quantity.view.js";
import type { DirectednessResult } from "./compute.js";

type Rows = readonly Row<DirectednessResult>[];

export function ratesPanel(
  rows: Rows,
  figure: string,
  bootstrapped: boolean,
  { child: [child] }: SystemWords,
): Panel | undefined {
  const axisTitle = `Repaired by the ${child} (%)`;
  if (rows.length === 0) return undefined;
  const revisions = sizes(rows.map(({ result }) => result.eligible));
  const marks = rows.flatMap(rateMarks);
  return {
    name: "rates",
    figure,
    title: "Repair of the target and of other failures",
    formerNames: { [axisTitle]: "Repaired by the child (%)" },
    caption:
      `How often ${withArticle(child)} repaired the failure that its editor was shown (the target), and how ` +
      `often its parent's other failures (${revisions} revisions). Lines are 95% intervals: ` +
      `Clopper-Pearson for the target, and a ${intervalName(bootstrapped)} for the others. ` +
      "Overlap of the intervals is no test.",
    plots: [
      {
        kind: "rows",
        axis: { title: axisTitle },
        marks,
        seriesFactor: "failure",
        noteName: "Targets repaired",
      },
    ],
  };
}

function rateMarks(row: Row<DirectednessResult>): Mark[] {
  const { result } = row;
  return [
    {
      ...placeOf(row),
      series: "Target",
      estimate: 100 * result.targetRate,
      interval: inPercent(result.targetInterval),
      note: `${result.repaired}/${result.targets}`,
    },
    {
      ...placeOf(row),
      series: "Other failures",
      estimate: 100 * result.otherRate,
      interval: inPercent(result.otherInterval),
    },
  ];
}

export function scoresPanel(
  allRows: Rows,
  figure: string,
  bootstrapped: boolean,
): Panel | undefined {
  const rows = allRows.filter(({ result }) => result.scores);
  if (rows.length === 0) return undefined;
  const revisions = sizes(rows.map(({ result }) => result.eligible));
  const marks = rows.map((row): Mark => ({
    ...placeOf(row),
    estimate: row.result.scores!.difference,
    interval: row.result.scores!.interval,
    note: `n = ${row.result.eligible}`,
  }));
  return {
    name: "scores",
    figure,
    title: "Improvement in score, on the target and on other failures",
    caption:
      "How much more the score improved on the failures that the editor was shown (the targets) " +
      `than on the parent's other failures (${revisions} revisions), with a 95% ` +
      `${intervalName(bootstrapped)}. Positive favours the target.`,
    plots: [
      {
        kind: "rows",
        axis: { title: "Improvement, target minus others (score)" },
        marks,
        estimateName: "Mean and 95% interval",
      },
    ],
  };
}

export function evidencePanel(
  allRuns: Rows,
  attempts: readonly AttemptRecord[],
  alpha: number,
): Panel | undefined {
  // Shared draws have no order, and so no running evidence.
  const runs = allRuns.filter(({ result }) => !result.sharedDraws);
  if (runs.length === 0) return undefined;
  const attemptsByRun = groupBy(attempts, (attempt) => attempt.run);
  const revisions = sizes(runs.map(({ result }) => result.eligible));
  const caveat = runs.every(({ result }) => keepsItsLevel(result))
    ? ""
    : " That doesn't hold for a run that is descriptive, out of order or still being evaluated.";
  return {
    name: "evidence",
    figure: "running-evidence",
    poolsGroups: true,
    title: "Running evidence for directedness",
    caption:
      "The evidence that targets are repaired more than other failures (an e-value), as it stood " +
      `after each revision that could test it, a line a run (${revisions}). Where the test is ` +
      `exact, a run without directedness reaches the threshold with chance ${alpha} at most, ` +
      `however long it goes on.${caveat}`,
    plots: [
      {
        kind: "lines",
        lines: runs.map(({ run, label }) => evidenceLine(label, attemptsByRun.get(run!)!)),
        seriesFactor: RUN,
        rule: { y: 1 / alpha, name: `Threshold, ${Number(ratio(1 / alpha))}` },
        x: { title: "Eligible revisions so far (count)", whole: true },
        y: { title: "e-value (log scale)", log: true },
      },
    ],
  };
}

/** Whether the running test is sure to keep its level. */
function keepsItsLevel({ interpretation, anytimeValid, screening }: DirectednessResult): boolean {
  return interpretation === "test" && anytimeValid && screening?.exact !== false;
}

/** An e-value starts at 1, before any revision. */
function evidenceLine(series: string, attempts: readonly AttemptRecord[]): Line {
  const eValues = [1, ...attempts.flatMap(({ eValue }) => eValue ?? [])];
  return { series, step: true, points: eValues.map((eValue, revisions) => [revisions, eValue]) };
}

/** A waterfall: all attempts, less those left out for each reason, leave the eligible ones. */
export function flowPanel(allRuns: readonly FlowRow[], words: SystemWords): Panel | undefined {
  const runs = allRuns.filter(({ result }) => result.excluded);
  if (runs.length === 0) return undefined;
  const eligible = sumBy(runs, ({ result }) => result.eligible ?? 0);
  const losses = exclusionsIn(runs).map((reason) => ({
    reason,
    lost: sumBy(runs, ({ result }) => result.excluded![reason] ?? 0),
  }));
  const total = eligible + sumBy(losses, ({ lost }) => lost);

  const [attempt, attempts] = words.attempt;
  const title = `From ${attempts} to eligible revisions`;
  const all = `All ${attempts}`;
  const axisTitle = `${capital(attempts)} (count)`;
  const marks: Mark[] = [{ label: [all], band: [0, total], note: `${total}` }];
  let remaining = total;
  for (const { reason, lost } of losses) {
    const label = [capital(EXCLUSION_LABELS[reason].replace("child", words.child[0]))];
    marks.push({ label, band: [remaining - lost, remaining], note: `−${lost}` });
    remaining -= lost;
  }
  marks.push({ label: ["Eligible revisions"], band: [0, eligible], note: `${eligible}` });
  return {
    name: "flow",
    figure: "flow",
    title,
    formerNames: {
      [title]: "From attempts to eligible revisions",
      [all]: "All attempts",
      [axisTitle]: "Attempts (count)",
      [`${capital(words.child[0])} not evaluated`]: "Child not evaluated",
    },
    caption:
      `The ${total} ${total === 1 ? attempt : attempts} of ${count(runs.length, "run")}, less those that can't ` +
      "bear on directedness, each under the first reason that applies. The rest are called eligible.",
    plots: [{ kind: "rows", axis: { title: axisTitle, whole: true }, marks }],
  };
}
