// Accounts for the rows of `outcomes` by what the finished run holds, so that a lost one shows.
import { ERROR_MODE, modesIn } from "../../model/failure-modes.js";
import type { FullRun, Outcomes } from "../../model/run.js";
import { quote } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import type { RunDraft } from "./run-draft.js";

export const OUTCOME_RECORDS = "outcomes";
export const EMPTY_SCORE = "with an empty score";
export const UNNAMED_AGENT = "of an agent that no revision names";

export function accountForOutcomes(draft: RunDraft, run: FullRun, account: LogAccount): void {
  const isError = run.labels.map((label) => modesIn(label).includes(ERROR_MODE));
  const isStrayChild = run.labels.map((label) => label !== "" && !draft.named.has(label));
  for (const { id, outcomes, submitted } of run.agents.values()) {
    if (submitted !== undefined) {
      // Any that were submitted beyond the outcomes have errored, so only too few are a difference.
      const read = Math.max(submitted, evaluationsIn(outcomes, isError));
      account.reconcile(`evaluations submitted for ${quote(id)}`, submitted, read);
    }
    const { rows = 0, duplicates = 0 } = draft.tallies.get(id) ?? {};
    if (rows === 0) continue;
    const held = outcomes.score.length;
    // The outcomes that came from a log or another run's rows can't be told from the rest.
    if (draft.sharing.has(id)) account.found(OUTCOME_RECORDS, held + duplicates - rows);
    account.leftOut(OUTCOME_RECORDS, "repeating an earlier row", duplicates);
    if (draft.named.has(id)) accountForAgent(outcomes, isError, isStrayChild, account);
    else account.leftOut(OUTCOME_RECORDS, UNNAMED_AGENT, held);
  }
}

function accountForAgent(
  outcomes: Outcomes,
  isError: readonly boolean[],
  isStrayChild: readonly boolean[],
  account: LogAccount,
): void {
  let used = 0;
  let empty = 0;
  let stray = 0;
  for (let row = 0; row < outcomes.score.length; row++) {
    if (isStrayChild[outcomes.screening?.[row] ?? 0]) stray++;
    else if (wasEvaluated(outcomes, row, isError)) used++;
    else empty++;
  }
  account.used(OUTCOME_RECORDS, used);
  account.leftOut(OUTCOME_RECORDS, EMPTY_SCORE, empty);
  account.leftOut(OUTCOME_RECORDS, "screening a child that no revision names", stray);
}

/** Scorings judge the same evaluations again, so the one with the most counts. */
function evaluationsIn(outcomes: Outcomes, isError: readonly boolean[]): number {
  const byScoring = new Map<number, number>();
  for (let row = 0; row < outcomes.score.length; row++) {
    if (outcomes.screening?.[row] || !wasEvaluated(outcomes, row, isError)) continue;
    const scoring = outcomes.scoring?.[row] ?? 0;
    byScoring.set(scoring, (byScoring.get(scoring) ?? 0) + 1);
  }
  return Math.max(0, ...byScoring.values());
}

function wasEvaluated(
  { score, mode }: Outcomes,
  row: number,
  isError: readonly boolean[],
): boolean {
  return !Number.isNaN(score[row]) || isError[mode?.[row] ?? 0]!;
}
