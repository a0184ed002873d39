// The choices of a plan, as the R values that replicate.R works from.
import type { Hypothesis } from "../../analysis/hypotheses/request.js";
import type { CauseGroups } from "../../engine/causes.js";
import type { Dataset } from "../../engine/dataset.js";
import { asksOfLaterScores } from "../../engine/later-scores.js";
import type { Grader } from "../../engine/grader.js";
import type { Request } from "../../engine/request.js";
import { gradersOf } from "../../engine/subject.js";
import type { Level, Where } from "../../engine/where.js";
import { groupBy } from "../../model/collections.js";
import type { GivenPlan } from "../../plan/plan.js";
import { rCall, rRecord, rText, rTextOrNull, rTexts } from "./r-literal.js";

export type CoveredRequest = Request & { kind?: string; split?: string; causes?: CauseGroups };

export function analysisInR(request: CoveredRequest, plan: GivenPlan, data: Dataset): string {
  const groups = Object.entries(request.causes ?? {}).map(([name, causes]) =>
    rRecord({ name: rText(name), causes: rTexts(causes) }),
  );
  const causes = groups.length > 0 ? rCall("list", groups) : undefined;
  return rRecord({ ...selectionOf(request, plan, data), causes });
}

export function hypothesisInR(hypothesis: Hypothesis, plan: GivenPlan, data: Dataset): string {
  const { id, measure, cause, contrast, pairedBy, clusterBy = pairedBy } = hypothesis;
  const family = plan.families?.find(({ hypotheses }) => hypotheses.includes(id));
  return rRecord({
    ...selectionOf(hypothesis, plan, data),
    measure: rText(measure),
    cause: cause === undefined ? undefined : rTexts([cause].flat()),
    non_viable: rText(hypothesis.nonViable ?? plan.nonViable ?? "unchanged"),
    weights: `c(${contrast.map(({ weight }) => weight).join(", ")})`,
    terms: rCall(
      "list",
      contrast.map(({ where }) => conditionsOf(where)),
    ),
    paired_by: rTexts(pairedBy),
    cluster_by: rTexts(clusterBy),
    alternative: rText(hypothesis.alternative ?? "two-sided"),
    family: family && rTexts(family.hypotheses),
  });
}

/** The rules for passing, once for all the runs that share them, under each scoring that is asked for. */
export function gradingsInR(requests: readonly CoveredRequest[], data: Dataset): string {
  const scorings = new Set(requests.flatMap((request) => data.scoringsOf(request)));
  const duringRuns = data.duringRuns();
  const gradings = [...scorings].flatMap((asked) => {
    const graders = gradersOf(duringRuns.subjectsUnder(asked));
    const alike = groupBy(graders, (grader) => rRecord(rulesOf(grader)));
    return [...alike.values()].map((sharing) =>
      rRecord({
        runs: rTexts(sharing.map(({ run }) => run.name)),
        asked: asked === undefined ? undefined : rText(asked),
        ...rulesOf(sharing[0]!),
      }),
    );
  });
  return rCall("list", gradings);
}

function rulesOf({ run, rules, scoringLabel, direction }: Grader): Record<string, string> {
  return {
    scoring: rText(run.labels[scoringLabel] ?? ""),
    pass_at: String(rules.passAt),
    direction: String(direction),
    repeats: rText(rules.repeats),
    errors: rText(rules.errors),
    pool: rText(rules.pool ?? "as logged"),
  };
}

function selectionOf(
  request: CoveredRequest,
  plan: GivenPlan,
  data: Dataset,
): Record<string, string | undefined> {
  const { id, kind, where, split } = request;
  const keys = data.keysOf(request);
  return {
    id: rText(id),
    kind: kind && rText(kind),
    where: plan.where || where ? conditionsOf(plan.where, where) : undefined,
    by: keys.length > 0 ? rTexts(keys) : undefined,
    scorings: rCall("list", data.scoringsOf(request).map(rTextOrNull)),
    split: split === undefined ? undefined : rText(split),
    after_run: asksOfLaterScores(request, data) ? "TRUE" : undefined,
  };
}

function conditionsOf(...filters: (Where | undefined)[]): string {
  const conditions = filters
    .flatMap((filter) => Object.entries(filter ?? {}))
    .map(([key, levels]) => rCall("has", [rText(key), ...[levels].flat().map(levelInR)]));
  return rCall("list", conditions);
}

function levelInR(level: Level): string {
  return typeof level === "boolean" ? String(level).toUpperCase() : rText(String(level));
}
