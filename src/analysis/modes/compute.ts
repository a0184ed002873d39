import type { Context } from "../../engine/context.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Requested } from "../../engine/core-results.js";
import { DGM_MODES, resolveModes } from "../../model/failure-modes.js";
import { InputError } from "../../model/problems.js";
import { suggest } from "../../model/text.js";
import type { ModesRequest } from "./request.js";
import { distinct, groupBy, sumBy } from "../../model/collections.js";
import { modesIn, type Mode } from "../../model/failure-modes.js";
import { count, quote } from "../../model/text.js";
import { hypergeometric } from "../../stats/discrete.js";
import { exactTest } from "../../stats/exact-test.js";
import { mean } from "../../stats/libraries.js";
import { riskDifference, type TwoByTwo } from "../../stats/mantel-haenszel.js";
import type { Grader } from "../../engine/grader.js";
import {
  perRunAndPooled,
  type Analysed,
  type QuantityContext,
  type OrReason,
  type Scope,
} from "../../engine/quantity.js";
import type { Subject } from "../../engine/subject.js";
import { archiveOf, ONLY_COUNTS, totalsOf, type Archive } from "../shared/archive-scores.js";

/** The attempts with a mode's goal, or those without, from parents that were eligible for it. */
export interface Arm {
  attempts: number;
  working: number;
  /** Working children whose rate of the mode is below their parent's. */
  reduced: number;
  /** Working children over attempts. */
  survival: number;
  /** Each working child's rate of the mode minus its parent's, in points, and their mean. */
  changes: number[];
  meanChange?: number;
}

/** Did attempts with the goal of reducing a failure mode reduce it more often than others? */
export interface ModeEstimate {
  mode: string;
  goal: string;
  withGoal: Arm;
  without: Arm;
  /** Fisher's, one-sided, among working children. Descriptive, since it conditions on survival. */
  fisherP?: number;
  /** Mantel–Haenszel, over all attempts, in points. Absent if no stratum has both arms. */
  riskDifference?: number;
  /** Exact and one-sided, permuting the goal within strata. */
  p?: number;
  /** The modes whose eligibility makes the strata. One that is unknown can't. */
  stratifiedBy: string[];
  /** Attempts left out because the mode is unknown for the parent or the child. */
  unknown: number;
}

export type ModeResult = OrReason<ModeEstimate, "mode" | "goal">;

/** One attempt, with a value for each mode. Undefined is unknown. */
interface Row {
  goal?: string;
  working: boolean;
  eligible: (boolean | undefined)[];
  change: (number | undefined)[];
}

export function analyzeModes(
  subjects: readonly Subject[],
  context: QuantityContext,
  modes: readonly Mode[],
  workingTasks?: number,
): Analysed<ModeResult[]> {
  const parts = subjects.map(({ run, grader }) => ({
    name: run.name,
    rows: grader && rowsOf(archiveOf(grader, context.selects, workingTasks), modes),
  }));
  return perRunAndPooled(parts, context, (some, scope) => {
    // A run that never names a goal, as on Polyglot, is no control for one that does.
    const aimed = some.filter((part) => part.rows?.some(({ goal }) => goal !== undefined));
    const rows = (aimed.length > 0 ? aimed : some).flatMap((part) => part.rows ?? []);
    return modes.map(({ mode, goal }, m) =>
      some.some((part) => part.rows)
        ? estimate(rows, modes, m, scope)
        : { mode, goal, reason: ONLY_COUNTS },
    );
  });
}

/** The modes that any outcome has, or that were looked for. */
export function modesOf({ run }: Grader): string[] {
  const agents = [...run.agents.values()];
  const labels = new Set(agents.flatMap(({ outcomes }) => [...new Set(outcomes.mode)]));
  return distinct([
    ...[...labels].flatMap((label) => modesIn(run.labels[label])),
    ...agents.flatMap((agent) => agent.scanned ?? []),
  ]);
}

function rowsOf({ grader, attempts, working }: Archive, modes: readonly Mode[]): Row[] {
  const { agents, labels } = grader.run;
  const present = modesOf(grader);
  const scanned = new Set([...agents.values()].flatMap((agent) => agent.scanned ?? []));
  const cache = new Map<string, ({ rate: number; eligible: boolean } | undefined)[]>();
  const measure = (id: string): NonNullable<ReturnType<typeof cache.get>> => {
    const { outcomes, scanned: own = [] } = agents.get(id)!;
    const { submitted, scored } = totalsOf(grader, id);
    return modes.map(({ mode, eligibleAt = 0 }) => {
      if (scored === 0 || !(scanned.has(mode) ? own : present).includes(mode)) return undefined;
      const marked = outcomes.mode?.filter(
        (label, i) =>
          label > 0 && grader.counts(outcomes, i) && modesIn(labels[label]).includes(mode),
      );
      const n = marked?.length ?? 0;
      return { rate: n / submitted, eligible: n > 0 && n / scored >= eligibleAt };
    });
  };
  const ratesOf = (id: string): ReturnType<typeof measure> =>
    cache.get(id) ?? cache.set(id, measure(id)).get(id)!;
  return attempts.map((attempt) => {
    const before = ratesOf(attempt.parent);
    const after = working.has(attempt) ? ratesOf(attempt.child!) : [];
    return {
      goal: attempt.goal,
      working: working.has(attempt),
      eligible: before.map((own) => own?.eligible),
      change: before.map((own, m) => own && after[m] && 100 * (after[m].rate - own.rate)),
    };
  });
}

function estimate(
  all: readonly Row[],
  modes: readonly Mode[],
  m: number,
  { warn }: Scope,
): ModeResult {
  const { mode, goal, pattern } = modes[m]!;
  const known = all.filter(
    (row) =>
      row.eligible[m] === false ||
      (row.eligible[m] && (!row.working || row.change[m] !== undefined)),
  );
  if (known.length === 0) {
    const reason =
      pattern === undefined
        ? "No outcome has this mode."
        : "The logs have no transcripts to show it.";
    return { mode, goal, reason };
  }
  const rows = known.filter((row) => row.eligible[m]);
  const [withGoal, without] = armsOf(rows, goal!, m);
  if (withGoal.attempts === 0 || without.attempts === 0) {
    const which =
      rows.length === 0
        ? "No parent was eligible for"
        : `${withGoal.attempts === 0 ? "No" : "Every"} attempt from an eligible parent had`;
    return { mode, goal, reason: `${which} the goal ${quote(goal!)}.` };
  }
  const unknown = all.length - known.length;
  if (unknown > 0) {
    warn(
      "unmeasured",
      `The mode ${quote(mode)} leaves out ${count(unknown, "attempt")}, for want of the parent's or the child's outcomes or transcripts. Restore those to include them.`,
    );
  }

  const stratifying = modes.filter((_, k) => rows.every((row) => row.eligible[k] !== undefined));
  const strata = groupBy(rows, (row) =>
    String(stratifying.map((own) => row.eligible[modes.indexOf(own)])),
  );
  const tables = [...strata.values()].map((own) => tableOf(armsOf(own, goal!, m), "attempts"));
  const difference = riskDifference(tables);
  return {
    mode,
    goal: goal!,
    withGoal,
    without,
    fisherP:
      withGoal.working > 0 && without.working > 0
        ? pOf([tableOf([withGoal, without], "working")])
        : undefined,
    ...(difference !== undefined && { riskDifference: 100 * difference, p: pOf(tables) }),
    stratifiedBy: stratifying.map((own) => own.mode),
    unknown,
  };
}

function armsOf(rows: readonly Row[], goal: string, m: number): [Arm, Arm] {
  const armOf = (own: Row[]): Arm => {
    const changes = own.flatMap((row) => row.change[m] ?? []).sort((a, b) => a - b);
    return {
      attempts: own.length,
      working: changes.length,
      reduced: changes.filter((change) => change < 0).length,
      survival: changes.length / own.length,
      changes,
      meanChange: changes.length > 0 ? mean(changes) : undefined,
    };
  };
  return [
    armOf(rows.filter((row) => row.goal === goal)),
    armOf(rows.filter((row) => row.goal !== goal)),
  ];
}

function tableOf([a, b]: [Arm, Arm], among: "attempts" | "working"): TwoByTwo {
  return [a.reduced, a[among] - a.reduced, b.reduced, b[among] - b.reduced];
}

/** The risk difference rises with the first arm's successes, so their exact tail is its permutation p. */
function pOf(tables: readonly TwoByTwo[]): number {
  const nulls = tables.map(([a, b, c, d]) => hypergeometric(a + b + c + d, a + c, a + b));
  return exactTest(
    nulls,
    sumBy(tables, ([a]) => a),
  ).p;
}

export interface ModesEntry extends Requested, Analysed<ModeResult[]> {
  kind: "modes";
  modes: Mode[];
}

export function computeModes(
  request: ModesRequest,
  data: Dataset,
  { place, options, log }: Context,
): ModesEntry {
  const { id, kind, where, workingTasks } = request;
  const modes = resolveModes(request.modes);
  checkModes(modes, data.subjects, place);
  const context = { options, log, selects: data.selector(request) };
  return { id, kind, where, modes, ...analyzeModes(data.subjects, context, modes, workingTasks) };
}

function checkModes(modes: readonly Mode[], subjects: readonly Subject[], place: string): void {
  const graders = subjects.flatMap(({ grader }) => grader ?? []);
  const present = distinct(graders.flatMap(modesOf));
  const goals = distinct(graders.flatMap(({ run }) => run.revisions.map(({ goal }) => goal)));
  for (const { mode, goal, pattern } of modes) {
    // DGM's own modes may be absent from a run; a user's must not be a slip.
    if (DGM_MODES.some((builtIn) => builtIn.mode === mode && builtIn.goal === goal)) continue;
    if (pattern === undefined && !present.includes(mode)) {
      throw new InputError(
        place,
        `no outcome has the mode ${quote(mode)}.`,
        suggest(mode, present),
      );
    }
    if (goal === undefined) {
      throw new InputError(
        place,
        `the mode ${quote(mode)} has no goal.`,
        "Name the goal that aims at it.",
      );
    }
    if (!goals.includes(goal)) {
      throw new InputError(place, `no attempt has the goal ${quote(goal)}.`, suggest(goal, goals));
    }
  }
}
