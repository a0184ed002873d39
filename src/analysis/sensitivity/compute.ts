// Directedness again, under each of the other choices that could be defended.
import type { Context } from "../../engine/context.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Requested } from "../../engine/core-results.js";
import type { SensitivityRequest } from "./request.js";
import { distinct, groupBy, sumBy } from "../../model/collections.js";
import type { RevisionCounts } from "../../model/counts.js";
import type { PassRules } from "../../model/options.js";
import type { Progress } from "../../model/progress.js";
import { compareText } from "../../model/text.js";
import type { Interval } from "../../stats/conventions.js";
import { tiltedMean } from "../../stats/discrete.js";
import { exactTest } from "../../stats/exact-test.js";
import { isSignificant, meanShift } from "../../stats/power.js";
import { classify, type AttemptRecord } from "../../engine/attempts.js";
import { choicesFor, type Choice } from "./choices.js";
import { nullOf } from "../directedness/estimate.js";
import type { Selector } from "../../engine/filter.js";
import type { OrReason } from "../../engine/quantity.js";
import { subjectOf, type Subject } from "../../engine/subject.js";
import { interpret, type Interpretation } from "../../engine/targeted.js";

export interface SpecificationEstimate {
  eligible: number;
  repaired: number;
  expected: number;
  /** Repaired minus expected, over the targets, in points. */
  points: number;
  /** The odds ratio's exact interval, in those points. */
  interval: Interval;
  p: number;
  significant: boolean;
}

export interface Specification {
  /** How it departs from the analysis as given: a level for each choice that does. */
  departures: { choice: string; level: string }[];
  runs: { run: string; eligible: number }[];
  pooled: OrReason<SpecificationEstimate, "eligible">;
}

export interface Sensitivity {
  interpretation: Interpretation;
  screened: boolean;
  choices: { choice: string; levels: string[]; unavailable?: string }[];
  /** The first is the analysis as given. */
  specifications: Specification[];
}

export interface SensitivityContext {
  selects: Selector;
  alpha: number;
  thresholds?: number[];
  progress: Progress;
}

type Eligible = AttemptRecord & { counts: RevisionCounts };
/** The parents with the most eligible revisions, which are those that could matter most. */
const MOST_PARENTS = 20;

export function analyzeSensitivity(
  subjects: readonly Subject[],
  { selects, alpha, thresholds, progress }: SensitivityContext,
): OrReason<Sensitivity, never> {
  const classified = (rules: Partial<PassRules>): ReturnType<typeof classify>[] =>
    subjects.map((own) =>
      classify(
        own.grader ? subjectOf(own.run, { ...own.grader.rules, ...rules }) : own,
        selects,
        () => {},
      ),
    );
  const eligibleOf = (parts: ReturnType<typeof classify>[]): Eligible[] =>
    parts.flatMap(({ attempts }) => attempts.filter((own): own is Eligible => !!own.counts));
  const parts = classified({});
  const reading = interpret(parts, () => {});
  const base = eligibleOf(parts);
  if (reading.reason !== undefined || base.length === 0)
    return { reason: reading.reason ?? "No revision is eligible." };

  const specify = (
    departures: Specification["departures"],
    rows: readonly Eligible[],
  ): Specification => ({
    departures,
    runs: subjects.map(({ run: { name } }) => ({
      run: name,
      eligible: rows.filter(({ run }) => run === name).length,
    })),
    pooled: estimate(rows, alpha),
  });
  const ruleChoices = choicesFor(subjects, thresholds);
  const combinations = ruleChoices.reduce<
    { departures: Specification["departures"]; rules: Partial<PassRules> }[]
  >(
    (all, { choice, levels }) => [
      ...all,
      ...levels.flatMap(({ level, rules }) =>
        all.map((own) => ({
          departures: [...own.departures, { choice, level }],
          rules: { ...own.rules, ...rules },
        })),
      ),
    ],
    [{ departures: [], rules: {} }],
  );
  const onlyCounts = subjects.some(({ grader }) => !grader) && "Counts don't hold it.";
  const viability = choiceOf(
    "children",
    ["viable only"],
    onlyCounts || (base.every(({ viable }) => viable) && "Every eligible child is viable."),
  );
  const crossed = combinations.flatMap(({ departures, rules }, index) => {
    const rows = index === 0 ? base : eligibleOf(classified(rules));
    progress("Trying other choices", index + 1, combinations.length);
    const viable = viability.levels.map((level) =>
      specify(
        [{ choice: "children", level }, ...departures],
        rows.filter((own) => own.viable),
      ),
    );
    return [specify(departures, rows), ...viable];
  });

  const runs = distinct(base.map(({ run }) => run));
  const parentOf = ({ run, parent }: Eligible): string =>
    runs.length > 1 ? `${parent} of ${run}` : parent!;
  const parents = [...groupBy(base, parentOf)]
    .sort((a, b) => b[1].length - a[1].length || compareText(a[0], b[0]))
    .map(([name]) => name);
  const leavings = [
    [
      choiceOf("without the run", runs, runs.length < 2 && "Only one run has eligible revisions."),
      ({ run }: Eligible): string => run,
    ],
    [
      choiceOf(
        "without the parent",
        parents.slice(0, MOST_PARENTS),
        onlyCounts || (parents.length < 2 && "Only one parent has eligible revisions."),
      ),
      parentOf,
    ],
  ] as const;
  const left = leavings.flatMap(([{ choice, levels }, nameOf]) =>
    levels.map((level) =>
      specify(
        [{ choice, level }],
        base.filter((row) => nameOf(row) !== level),
      ),
    ),
  );
  const named = ({ levels, ...rest }: Choice): Sensitivity["choices"][number] => ({
    ...rest,
    levels: levels.map(({ level }) => level),
  });
  return {
    ...reading,
    screened: parts.some(({ draw }) => draw === "screened"),
    choices: [viability, ...ruleChoices.map(named), ...leavings.map(([choice]) => choice)],
    specifications: [...crossed, ...left],
  };
}

function choiceOf(
  choice: string,
  levels: string[],
  unavailable: string | false,
): Sensitivity["choices"][number] {
  return unavailable ? { choice, levels: [], unavailable } : { choice, levels };
}

function estimate(rows: readonly Eligible[], alpha: number): Specification["pooled"] {
  if (rows.length === 0) return { eligible: 0, reason: "No revision is eligible." };
  const nulls = rows.map(({ counts }) => nullOf(counts));
  const targets = sumBy(rows, ({ counts }) => counts.targets);
  const repaired = sumBy(rows, ({ counts }) => counts.targetsRepaired);
  const { p, interval, oddsRatio } = exactTest(nulls, repaired);
  if (oddsRatio === undefined)
    return {
      eligible: rows.length,
      reason: "No child could have repaired more or fewer of its targets.",
    };
  const expected = tiltedMean(nulls, 0);
  return {
    eligible: rows.length,
    repaired,
    expected,
    points: (100 * (repaired - expected)) / targets,
    interval: interval.map((theta) => (100 * meanShift(nulls, theta)) / targets) as Interval,
    p,
    significant: isSignificant(p, alpha),
  };
}

export interface SensitivityEntry extends Requested {
  kind: "sensitivity";
  result: OrReason<Sensitivity, never>;
}

export function computeSensitivity(
  request: SensitivityRequest,
  data: Dataset,
  { options, progress }: Context,
): SensitivityEntry {
  const { id, where, kind, thresholds } = request;
  const context = { selects: data.selector(request), alpha: options.alpha, thresholds, progress };
  return { id, where, kind, result: analyzeSensitivity(data.subjects, context) };
}
