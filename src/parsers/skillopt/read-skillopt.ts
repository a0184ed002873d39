import { folderName, join, type Source } from "../../io/source.js";
import { InputError, type Warn } from "../../model/problems.js";
import { RunBuilder } from "../../model/run-builder.js";
import type { Run } from "../../model/run.js";
import { count, listOf, quote } from "../../model/text.js";
import { openAccount, type LogAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import type { Entry } from "../walk.js";
import { SkillChain, type SkillEvaluation } from "./skill-chain.js";
import { readSkillRows, SKILL_METRICS, type SkillMetric } from "./skill-rows.js";
import { addScores } from "./skill-scores.js";
import { BASELINE_FOLDER, holdsFile, ROWS_FILE, runFolderOf, SEED } from "./skillopt-files.js";
import { readRecords, type SkillOptRecords } from "./skillopt-records.js";

export async function readSkillOpt(
  at: Entry,
  source: Source,
  context: ReadContext,
): Promise<Run[]> {
  const { warn } = context;
  const folder = runFolderOf(at);
  const place = source.label(folder);
  const records = await readRecords(source, folder, at.kind === "folder", warn);
  if (!records) return [];

  const metric = metricOf(records, place, context);
  const hasRows = (within: string): boolean => holdsFile(source, folder, join(within, ROWS_FILE));
  const chain = new SkillChain(records, hasRows);
  // Held-out scores that the user gives take the place of the run's own.
  const tests = context.options.heldOutScores === undefined ? testsOf(records, chain.best) : [];
  const folders = [...chain.evaluations, ...tests].map((evaluation) => evaluation.folder);
  const choice = { metric, env: records.settings.env };
  const rows = await readSkillRows(source, folder, folders.filter(hasRows), choice, warn);

  const builder = new RunBuilder(place);
  const account = openAccount(context, place);
  const withRows = chain.evaluations.filter((evaluation) => rows.has(evaluation.folder));
  const bestHasRows = withRows.some(({ skill }) => skill === chain.best);
  const hasChildRows = withRows.length > 1 || chain.evaluations.length === 1;
  const byTask = rows.has(BASELINE_FOLDER) && bestHasRows && hasChildRows;
  const scoring = { builder, account, metric, rows, byTask };
  const unscored = chain.evaluations.filter((evaluation) => !addScores(evaluation, false, scoring));
  const untested = tests.filter((evaluation) => !addScores(evaluation, true, scoring));
  for (const revision of chain.revisions) {
    const hasScore = !unscored.some(({ skill }) => skill === revision.child);
    builder.revisions.push({ ...revision, viable: revision.viable && hasScore });
  }
  if (chain.tokens > 0) {
    for (const [skill, tokens] of chain.spent) builder.agent(skill).spent = tokens;
  }

  accountForSteps(records, chain, account);
  warnOfGaps(records, chain, place, warn);
  warnOfUnscored([...unscored, ...untested], place, warn);
  if (!byTask) warnOfMeansAlone(place, warn);
  // The summary also counts the tests, but only since the run was last taken up.
  const tokens = Math.max(chain.tokens, records.summary?.token_summary?._total?.total_tokens ?? 0);
  const run = builder.build({
    name: folderName(source, folder),
    format: "skillopt",
    // A candidate is never run on the batch whose failures it was shown.
    draw: "none",
    simulated: false,
    repeatsOrdered: true,
    seed: SEED,
    best: chain.best,
    ...(!byTask && { metric: `selection_${metric}`, lowerIsBetter: false }),
    ...(tokens > 0 && { totalSpent: tokens, costUnit: "tokens" }),
  });
  return [run];
}

function metricOf({ steps }: SkillOptRecords, place: string, context: ReadContext): SkillMetric {
  const { metrics, options, warn } = context;
  const named = metrics.find((name): name is SkillMetric =>
    SKILL_METRICS.some((known) => known === name),
  );
  if (named) return named;
  // With held-out logs, the option may be meant for those.
  if (metrics.length > 0 && options.heldOutScores === undefined) {
    const problem = `SkillOpt has no metric ${quote(metrics.join(","))}.`;
    throw new InputError(place, problem, "Give --metric hard or --metric soft.");
  }
  if (steps.some(({ gate_metric: gate }) => gate === "soft" || gate === "mixed")) {
    warn(
      "metric-assumed",
      "SkillOpt's gate went by the soft or the mixed score, and the hard score was read. For the " +
        "soft one, give --metric soft.",
      place,
    );
  }
  return "hard";
}

/** Until the run has ended, the test folders may be half written, or those of an earlier best. */
function testsOf({ summary }: SkillOptRecords, best: string): SkillEvaluation[] {
  if (!summary) return [];
  const ofSeed = {
    skill: SEED,
    folder: "test_eval_baseline",
    hard: summary.baseline_test_hard,
    soft: summary.baseline_test_soft,
  };
  const ofBest = {
    skill: best,
    folder: "test_eval",
    hard: summary.test_hard,
    soft: summary.test_soft,
    isRepeat: best === SEED,
  };
  return [ofSeed, ofBest].filter(({ hard }) => typeof hard === "number");
}

function accountForSteps(
  { steps, summary }: SkillOptRecords,
  chain: SkillChain,
  account: LogAccount,
): void {
  account.found("steps", steps.length);
  account.used("steps", steps.length);
  const measured = chain.evaluations.length - 1;
  account.found("candidates", measured + chain.copies);
  account.used("candidates", measured);
  account.leftOut("candidates", "that copy an earlier skill, and took its score", chain.copies);

  const withAction = (word: string): number =>
    steps.filter(({ action }) => action.includes(word)).length;
  account.reconcile("the steps", summary?.total_steps ?? steps.at(-1)!.step, steps.length);
  account.reconcile(
    "the accepted steps",
    summary?.total_accepts ?? undefined,
    withAction("accept"),
  );
  account.reconcile(
    "the rejected steps",
    summary?.total_rejects ?? undefined,
    withAction("reject"),
  );
}

function warnOfGaps(
  { summary }: SkillOptRecords,
  chain: SkillChain,
  place: string,
  warn: Warn,
): void {
  if (!summary) {
    warn(
      "log-unfinished",
      "A SkillOpt run has no summary.json for its last step, so it is live or was stopped. Its " +
        "finished steps were read, and no test scores. Read it again when it has ended.",
      place,
    );
  }
  const { afterUnscoredGuidance: candidates } = chain;
  if (candidates.length > 0) {
    warn(
      "parent-unscored",
      "A slow update changed the skill without scoring it. The candidates that followed are " +
        "compared with the last accepted one, so their change includes the update's. To have it " +
        "scored, set slow_update_gate_with_selection.",
      `${place} (${count(candidates.length, "candidate")}: ${listOf(candidates, 3)})`,
    );
  }
}

function warnOfUnscored(evaluations: readonly SkillEvaluation[], place: string, warn: Warn): void {
  if (evaluations.length === 0) return;
  warn(
    "log-unscored",
    `Some of SkillOpt's evaluations have no ${ROWS_FILE}, and are left out. Restore those files.`,
    `${place} (${listOf(
      evaluations.map(({ folder }) => folder),
      3,
    )})`,
  );
}

function warnOfMeansAlone(place: string, warn: Warn): void {
  warn(
    "means-only",
    `The folder lacks SkillOpt's ${ROWS_FILE} files, so each skill has only its mean score. Give ` +
      "the folder as SkillOpt wrote it, to compare skills task by task and to test the gain.",
    place,
  );
}
