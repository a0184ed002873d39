import { extentOf } from "../../model/collections.js";
import { statedDirection } from "../../model/options.js";
import { InputError } from "../../model/problems.js";
import type { RunBuilder } from "../../model/run-builder.js";
import { count, quote } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import { chooseMetric, chooseScore, COMBINED_SCORE } from "../program-records.js";
import type { ReadContext } from "../read-context.js";
import type { ShinkaProgram, ShinkaRows } from "./shinka-rows.js";

/** An incorrect program's score is no measurement, so it gets none. */
export function scorePrograms(
  builder: RunBuilder,
  { programs, best }: Pick<ShinkaRows, "programs" | "best">,
  account: LogAccount,
  context: ReadContext,
): { metric: string; scores: Map<string, number> } {
  const { place } = account;
  const correct = programs.filter((program) => program.correct);
  const metric = chooseScore(
    correct.map(({ metrics }) => metrics),
    context.metrics,
    place,
  );
  const scores = new Map<string, number>();
  for (const { id, code, metrics } of correct) {
    const score = metrics.get(metric);
    if (score === undefined) continue;
    scores.set(id, score);
    builder.score(id, score);
    builder.agent(id).code = code;
  }
  if (scores.size < correct.length) {
    context.warn(
      "log-unscored",
      "Some correct programs have no finite score, and count as not working. Check the evaluator.",
      `${place} (${count(correct.length - scores.size, "program")} without ${metric})`,
    );
  }
  if (metric === COMBINED_SCORE && best !== undefined && scores.size > 0) {
    const [, highest] = extentOf(scores.values());
    account.reconcile<number | string>("the best score", scores.get(best) ?? "none", highest);
  }
  const { heldOutMetric } = context.options;
  if (heldOutMetric !== undefined) {
    const scored = correct.filter(({ id }) => scores.has(id));
    addHeldOut(builder, scored, heldOutMetric, place, context);
  }
  return { metric, scores };
}

/** Only the user knows which private metric, if any, had no part in the score. */
function addHeldOut(
  builder: RunBuilder,
  programs: readonly ShinkaProgram[],
  name: string,
  place: string,
  context: ReadContext,
): void {
  const privateMetrics = programs.map((program) => program.privateMetrics);
  chooseMetric([name], privateMetrics, { place, flag: "--held-out-metric" });
  const tested = programs.filter((program) => program.privateMetrics.has(name));
  const isTheScore = (program: ShinkaProgram): boolean =>
    program.privateMetrics.get(name) === program.metrics.get(COMBINED_SCORE);
  if (tested.length > 1 && tested.every(isTheScore)) {
    throw new InputError(
      place,
      `${quote(name)} equals ${COMBINED_SCORE} for every program, so the run chose by it.`,
      "Name a metric that had no part in the score, or leave out --held-out-metric.",
    );
  }
  const sign = heldOutSign(name, place, context);
  for (const program of tested) {
    builder.score(program.id, sign * program.privateMetrics.get(name)! + 0, { split: "test" });
  }
}

/** A run has one direction, so a held-out metric that goes the other way is negated. */
function heldOutSign(name: string, place: string, { options, warn }: ReadContext): 1 | -1 {
  if (options.heldOutBetter === undefined) {
    throw new InputError(
      place,
      `nothing says whether a higher or a lower ${quote(name)} is better.`,
      "Give --held-out-better higher or --held-out-better lower (heldOutBetter on a plan's input).",
    );
  }
  if ((options.heldOutBetter === "lower") === Boolean(statedDirection(options))) return 1;
  warn(
    "held-out-negated",
    "The held-out metric is better the other way from the score, so it is shown and exported " +
      "with its sign changed. A gain in it is still an improvement.",
    `${place} (${quote(name)})`,
  );
  return -1;
}
