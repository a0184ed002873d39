import type { Context } from "../../engine/context.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Grouped } from "../../engine/core-results.js";
import { checkCauses } from "../../engine/measures.js";
import { overGroups, type QuantityEntry } from "../shared/quantity-groups.js";
import type { SpreadRequest } from "./request.js";
import { groupBy, sumBy } from "../../model/collections.js";
import type { Task } from "../../model/run.js";
import { listOf, quote } from "../../model/text.js";
import { clopperPearson } from "../../stats/clopper-pearson.js";
import type { Interval } from "../../stats/conventions.js";
import { sum } from "../../stats/libraries.js";
import { isSignificant } from "../../stats/power.js";
import { randomStream } from "../../stats/random.js";
import {
  randomizationTest,
  type Choice,
  type Unit as Redrawable,
} from "../../stats/randomization.js";
import { withinCauses, type AnalysisSet, type CauseGroups } from "../../engine/eligibility.js";
import type { Selector } from "../../engine/filter.js";
import {
  absences,
  meanInterval,
  ONE_REVISION,
  perRunAndPooled,
  type Absent,
  type Analysed,
  type QuantityContext,
  type OrReason,
  type Scope,
} from "../../engine/quantity.js";
import type { Subject } from "../../engine/subject.js";
import {
  byCause,
  eachAttempt,
  interpret,
  partOf,
  type Interpretation,
  type TargetedPart,
} from "../../engine/targeted.js";

type Reach = "target" | "category" | "outside";
type Unit = Redrawable & Record<Reach, number>;

/** Did the repair reach other failures of the target's category? */
export interface SpreadEstimate {
  /** Eligible revisions with one target, and other failures both in and outside its category. */
  eligible: number;
  /** The mean over revisions of the repair rate in the target's category minus that outside. */
  difference: number;
  /** Bootstrap over revisions. */
  interval?: Interval;
  /** The mean difference when targets are redrawn. Compare with this, not with 0. */
  nullMean: number;
  /** The central 95% of the difference when targets are redrawn. */
  nullBand: Interval;
  /** One-sided. */
  p: number;
  /** Whether `p` is at most alpha. */
  significant: boolean;
  /** The standard error of `p` from sampling; 0 where every redraw was enumerated. */
  monteCarloError: number;
  enumerated: boolean;
  /** In a group: the mean repair rates that the difference is made of, and the target's. */
  rates?: Record<Reach, { rate: number; interval?: Interval }>;
  absent?: Absent;
}

export interface SpreadResult extends SpreadEstimate {
  interpretation: Interpretation;
  /** With the analysis set restricted to the target's cause. */
  byCause?: ({ cause: string } & SpreadEstimate)[];
}

export type Spread = OrReason<SpreadResult, "eligible">;

export interface SpreadAnalysis extends Analysed<Spread> {
  /** Each revision's own. */
  differences: { run: string; child: string; difference: number }[];
}

interface Part extends TargetedPart {
  /** Absent for counts. */
  tasks?: readonly Task[];
  units: (Unit & { child: string })[];
  causes: (Unit & { cause: string })[];
}

export function analyzeSpread(
  subjects: readonly Subject[],
  context: QuantityContext,
  causes?: CauseGroups,
): SpreadAnalysis {
  const parts = subjects.map((subject) => collect(subject, context.selects, causes));
  return {
    ...perRunAndPooled(parts, context, (some, scope) => summarize(some, scope, !!context.group)),
    differences: parts.flatMap(({ name, units, draw }) =>
      draw === "screened"
        ? []
        : units.map(({ child, observed }) => ({ run: name, child, difference: observed })),
    ),
  };
}

function collect(subject: Subject, selects: Selector, causes?: CauseGroups): Part {
  const tasks = subject.grader?.run.tasks;
  const part: Part = { ...partOf(subject, selects), tasks, units: [], causes: [] };
  eachAttempt(subject, selects, ({ child }, set) => {
    if (typeof set === "string") return;
    const unit = unitOf(set, tasks!);
    if (unit) part.units.push({ ...unit, child: child! });
    for (const [cause, members] of withinCauses(set, causes)) {
      const within = unitOf(members, tasks!);
      if (within) part.causes.push({ ...within, cause });
    }
  });
  return part;
}

/** The revision's difference, and what it would have been for each other possible target. */
function unitOf(set: AnalysisSet, tasks: readonly Task[]): Unit | undefined {
  if (set.filter((member) => member.target).length !== 1) return undefined;
  const repairs = (members: AnalysisSet): number => sumBy(members, (m) => Number(m.repaired));
  const allRepairs = repairs(set);
  const choices: Choice[] = [];
  let unit: Unit | undefined;
  for (const [category, members] of groupBy(set, (member) => tasks[member.task]!.category)) {
    const outside = set.length - members.length;
    if (category === undefined || members.length < 2 || outside === 0) continue;
    const inside = repairs(members);
    for (const [repaired, alike] of groupBy(members, (member) => member.repaired)) {
      const rates = {
        target: Number(repaired),
        category: (inside - Number(repaired)) / (members.length - 1),
        outside: (allRepairs - inside) / outside,
      };
      const value = rates.category - rates.outside;
      choices.push({ value, weight: sumBy(alike, (member) => member.weight), ways: alike.length });
      if (alike.some((member) => member.target)) unit = { ...rates, observed: value, choices };
    }
  }
  return unit;
}

function summarize(parts: readonly Part[], scope: Scope, withRates: boolean): Spread {
  if (parts.every((part) => !part.tasks)) return { reason: "Counts hold no categories." };
  const units = parts.flatMap((part) => part.units);
  const reading = interpret(parts, scope.warn);
  if (reading.reason !== undefined) return { eligible: units.length, ...reading };
  if (parts.some((part) => part.draw === "screened") && parts.some(hasCategories)) {
    return {
      reason: "Screening keeps only children that repaired a target, so targets can't be redrawn.",
    };
  }
  if (units.length === 0) return { eligible: 0, reason: whyNone(parts) };

  const without = parts.filter((part) => !part.tasks && part.draw).map((part) => part.name);
  if (without.length > 0) {
    scope.warn("partial-pool", `Spread leaves out ${listOf(without)}: counts have no categories.`);
  }
  return {
    ...estimate(units, "spread", scope, withRates),
    ...reading,
    ...byCause(
      parts.flatMap((part) => part.causes),
      (own, cause) => estimate(own, `spread within ${quote(cause)}`, scope, withRates),
    ),
  };
}

function hasCategories({ tasks = [] }: Part): boolean {
  return tasks.some((task) => task.category !== undefined);
}

function whyNone(parts: readonly Part[]): string {
  if (!parts.some(hasCategories)) {
    return "The tasks have no categories.";
  }
  return "No eligible revision has one target, with other failures in and outside its category.";
}

function estimate(
  units: readonly Unit[],
  subject: string,
  scope: Scope,
  withRates: boolean,
): SpreadEstimate {
  const { seed, resamples, alpha } = scope.options;
  const test = randomizationTest(units, resamples, randomStream(seed, "spread.p"));
  const differences = units.map((unit) => unit.observed);
  const rateOf = (reach: Reach): { rate: number; interval?: Interval } => {
    const values = units.map((unit) => unit[reach]).sort((a, b) => a - b);
    const interval =
      reach === "target"
        ? clopperPearson(sum(values), values.length)
        : meanInterval(values, `spread.${reach}`, subject, scope);
    return { rate: sum(values) / values.length, interval };
  };
  return {
    eligible: units.length,
    difference: test.estimate,
    interval: meanInterval(differences, "spread.interval", subject, scope),
    nullMean: test.nullMean,
    nullBand: test.nullBand,
    p: test.p,
    significant: isSignificant(test.p, alpha),
    monteCarloError: test.monteCarloError,
    enumerated: test.enumerated,
    rates: withRates
      ? { target: rateOf("target"), category: rateOf("category"), outside: rateOf("outside") }
      : undefined,
    ...absences({ interval: units.length < 2 && ONE_REVISION }),
  };
}

export interface SpreadEntry extends QuantityEntry, SpreadAnalysis {
  kind: "spread";
  causes?: CauseGroups;
  groups?: Grouped<Spread>[];
}

export function computeSpread(
  request: SpreadRequest,
  data: Dataset,
  { place }: Context,
): SpreadEntry {
  const { id, where, kind, causes } = request;
  checkCauses(Object.values(causes ?? {}).flat(), data.subjects, place);
  const analysis = overGroups(request, data, (subjects, context) =>
    analyzeSpread(subjects, context, causes),
  );
  return { id, where, kind, causes, ...analysis };
}
