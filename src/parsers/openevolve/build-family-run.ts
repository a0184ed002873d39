import { extentOf } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import { RunBuilder } from "../../model/run-builder.js";
import type { FullRun } from "../../model/run.js";
import { count } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import { chooseScore, COMBINED_SCORE } from "../program-records.js";
import type { ReadContext } from "../read-context.js";
import { ROUNDING, scoresOf, warnOfEvaluations } from "./family-scores.js";
import type { Family } from "./split-by-seed.js";

/** Stands in for a seed that was evicted, so that no later program is taken for it. */
const LOST_SEED = "(initial program)";

export interface FamilySite {
  name: string;
  place: string;
  account: LogAccount;
}

export function buildFamilyRun(family: Family, site: FamilySite, context: ReadContext): FullRun {
  const { name, place } = site;
  const { programs, seed = LOST_SEED } = family;
  const metric = chooseScore(
    programs.flatMap(({ evaluation }) => (evaluation?.metrics.size ? [evaluation.metrics] : [])),
    context.metrics,
    place,
  );
  const scores = scoresOf(programs, metric);
  const scored = programs.filter(({ id }) => scores.has(id));
  const builder = new RunBuilder(place);
  builder.agent(seed);
  for (const { id, code } of scored) {
    builder.score(id, scores.get(id)!);
    builder.agent(id).code = code;
  }
  for (const { id, parent, step } of programs) {
    if (parent === undefined) continue;
    builder.revisions.push({ step, parent, child: id, targets: [], viable: scores.has(id) });
  }
  warnOfEvaluations(scored, place, context.warn);
  if (!programs.find(({ id }) => id === seed)?.evaluation) {
    context.warn(
      "missing-seed",
      "The initial program's score is in none of these files, so the gain can't be measured. " +
        "Give the whole output folder, with its logs and first checkpoint.",
      place,
    );
  }
  const best = bestOf(family, site, context.warn);
  return builder.build({
    name,
    format: "openevolve",
    draw: "none",
    simulated: false,
    repeatsOrdered: false,
    metric,
    seed,
    best: best !== undefined && scores.has(best) ? best : undefined,
    lostAttempts: countLost(family, place, context.warn) || undefined,
  });
}

/** Ties are common, so the last checkpoint's choice stands, unless the run has since done better. */
function bestOf(family: Family, { place, account }: FamilySite, warn: Warn): string | undefined {
  const { programs, rosters } = family;
  const last = rosters.findLast(({ lastIteration }) => lastIteration !== undefined);
  const later = programs.filter(({ step = 0 }) => step > (last?.lastIteration ?? 0));
  if (later.length > 0) {
    warn(
      "log-unfinished",
      "Some programs are later than any checkpoint given, so the run may be live or have been " +
        "killed. They were read. If it is live, analyse it again when it ends.",
      `${place} (${count(later.length, "program")})`,
    );
  }
  const scores = scoresOf(programs, COMBINED_SCORE);
  const stated = last?.best === undefined ? undefined : scores.get(last.best);
  if (stated === undefined) return last?.best;
  if (later.some(({ id }) => (scores.get(id) ?? -Infinity) > stated + ROUNDING)) return undefined;
  const [, highest] = extentOf(scores.values());
  account.reconcile("the best score", stated, highest, 2 * ROUNDING);
  return last!.best;
}

/** The iterations of which nothing says whether they gave a program, or from which parent. */
function countLost({ programs, rosters }: Family, place: string, warn: Warn): number {
  const steps = programs.flatMap(({ parent, step }) => (parent && step ? step : []));
  const found = new Set(steps);
  const logged = rosters.flatMap(({ idleSteps = [] }) => idleSteps);
  const idle = new Set(logged.filter((step) => step > 0 && !found.has(step)));
  const stated = rosters.map(({ lastIteration = 0 }) => lastIteration);
  const last = [...found, ...idle, ...stated].reduce((most, step) => Math.max(most, step), 0);
  if (idle.size > 0) {
    warn(
      "idle-steps",
      "Some iterations gave no program, and the log names no parent for them, so they are not " +
        "counted. No score is lost.",
      `${place} (${idle.size} of ${count(last, "iteration")})`,
    );
  }
  if (found.size < steps.length) {
    warn(
      "runs-assumed",
      "Some iterations have several programs, as when a run is resumed from an earlier " +
        "checkpoint. All were taken as one run. If they are not, give each its own output folder.",
      `${place} (${steps.length} programs in ${count(found.size, "iteration")})`,
    );
  }
  // Versions that don't number their programs still say how many there were.
  const unnumbered = programs.filter(({ parent, step }) => parent && !step).length;
  return Math.max(0, last - found.size - idle.size - unnumbered);
}
