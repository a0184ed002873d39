// Was the target repaired more often than the parent's other failures?
import { isEligible, type AttemptRecord } from "../../engine/attempts.js";
import { checkCauses, type CauseGroups } from "../../engine/causes.js";
import type { Context } from "../../engine/context.js";
import type { Grouped } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import {
  perRunAndPooled,
  runWarn,
  type Analysed,
  type QuantityContext,
} from "../../engine/quantity.js";
import type { Scope } from "../../engine/scope.js";
import type { Subject } from "../../engine/subject.js";
import { concluded, familiesOf } from "../shared/concluded.js";
import { overGroups, type QuantityEntry } from "../shared/quantity-groups.js";
import { withinClasses } from "../shared/revision-tables.js";
import { tabledRunOf } from "../shared/tabled-run.js";
import { runningEValues } from "./anytime.js";
import { heterogeneityOf, type Heterogeneity } from "./differing-runs.js";
import type { Directedness } from "./directedness-result.js";
import { limitsOf } from "./estimate.js";
import { findDirectedness, type DirectednessFinding, type DirectednessRun } from "./finding.js";
import type { DirectednessRequest } from "./request.js";
import { scoreHeterogeneityOf, type ScoreHeterogeneity } from "./score-directedness.js";

export type { Directedness, DirectednessResult } from "./directedness-result.js";

export interface DirectednessEntry extends QuantityEntry, Analysed<Directedness> {
  kind: "directedness";
  causes?: CauseGroups;
  attempts: AttemptRecord[];
  groups?: Grouped<Directedness>[];
  /** Between the groups, under each scoring. */
  heterogeneity?: ({ scoring?: string } & Heterogeneity)[];
  /** The same for graded scores. */
  scoreHeterogeneity?: ({ scoring?: string } & ScoreHeterogeneity)[];
}

interface Findings extends Analysed<DirectednessFinding> {
  attempts: AttemptRecord[];
}

export function computeDirectedness(
  request: DirectednessRequest,
  data: Dataset,
  { place, options, log }: Context,
): DirectednessEntry {
  const { id, where, kind, causes } = request;
  checkCauses(Object.values(causes ?? {}).flat(), data.subjects, place);
  const findings = overGroups(request, data, (subjects, context) =>
    findIn(subjects, context, request),
  );
  const { runs, pooled, groups } = concluded(findings, options.alpha);
  for (const { result: finding } of [...findings.runs, ...(findings.groups ?? [])]) {
    addLimitsIfOverruled(finding, { options, warn: log.general });
  }
  const { scoring, attempts } = findings;
  const comparisons = betweenGroups(findings.groups, findings.pooled, options.alpha);
  return { id, where, kind, causes, scoring, runs, pooled, attempts, groups, ...comparisons };
}

function findIn(
  subjects: readonly Subject[],
  context: QuantityContext,
  request: DirectednessRequest,
): Findings {
  const runs = subjects.map((subject) => runOf(subject, context, request.causes));
  const findings = perRunAndPooled(runs, context, (included, scope) =>
    findDirectedness(included, request, scope),
  );
  for (const [index, { result: finding }] of findings.runs.entries()) {
    recordEValues(runs[index]!, finding);
  }
  return { ...findings, attempts: runs.flatMap((run) => run.attempts) };
}

function runOf(
  subject: Subject,
  context: QuantityContext,
  causeGroups: CauseGroups | undefined,
): DirectednessRun {
  const warn = runWarn(context, subject.run.name);
  const run = tabledRunOf(subject, context.selects, warn, causeGroups);
  const categoryTables = withinClasses(
    run.hasCategories ? run.tables : [],
    ({ task }, { grader }) => grader.run.tasks[task]!.category,
  );
  return { ...run, categoryTables };
}

/** Gives each eligible attempt the e-value that its run had reached with it. Shared draws have no order. */
function recordEValues({ attempts }: DirectednessRun, { draws }: DirectednessFinding): void {
  const eligible = attempts.filter(isEligible);
  if (draws.length < eligible.length) return;
  for (const [index, eValue] of runningEValues(draws).entries()) {
    eligible[index]!.eValue = eValue;
  }
}

/** A result that Holm's adjustment made a null one needs what every null result has. */
function addLimitsIfOverruled({ result, draws }: DirectednessFinding, scope: Scope): void {
  if (result.reason !== undefined || !result.significant) return;
  const answer = result.verdict?.answer;
  if (answer === "no-evidence" || answer === "ruled-out") {
    Object.assign(result, limitsOf(draws, result, scope));
  }
}

/** Groups are compared only if they could be pooled. */
function betweenGroups(
  groups: Grouped<DirectednessFinding>[] | undefined,
  { result: pooled }: DirectednessFinding,
  alpha: number,
): Pick<DirectednessEntry, "heterogeneity" | "scoreHeterogeneity"> {
  if (pooled.reason !== undefined) return {};
  const shareDraws = pooled.sharedDraws !== undefined;
  const ofRepairs: DirectednessEntry["heterogeneity"] = [];
  const ofScores: DirectednessEntry["scoreHeterogeneity"] = [];
  for (const family of familiesOf(groups)) {
    const { scoring } = family[0]!;
    const findings = family.map(({ result: finding }) => finding);
    const repairsTest = heterogeneityOf(
      findings.map(({ draws }) => draws),
      shareDraws,
      alpha,
    );
    if (repairsTest) ofRepairs.push({ scoring, ...repairsTest });
    const graded = findings.filter(({ result }) => result.scores).map(({ draws }) => draws);
    const scoresTest = scoreHeterogeneityOf(graded, alpha);
    if (scoresTest) ofScores.push({ scoring, ...scoresTest });
  }
  return {
    heterogeneity: ofRepairs.length > 0 ? ofRepairs : undefined,
    scoreHeterogeneity: ofScores.length > 0 ? ofScores : undefined,
  };
}
