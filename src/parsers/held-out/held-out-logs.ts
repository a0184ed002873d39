// Held-out scores from a harness, which writes a log for each agent.
import type { Source } from "../../io/source.js";
import { sumBy } from "../../model/collections.js";
import type { ScorableRun } from "../../model/held-out-scores.js";
import { InputError } from "../../model/problems.js";
import { count } from "../../model/text.js";
import { openAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import { locateLogs } from "../tables/locate-logs.js";
import { readLogOutcomes } from "../tables/log-outcomes.js";
import { OUTCOME_RECORDS } from "../tables/outcome-account.js";
import type { LogRow } from "../tables/study-draft.js";
import { gatherScores } from "./gather-scores.js";
import { heldOutStudy } from "./held-out-study.js";

const PLACE = "held-out logs";

/** `source` is the folder that the paths start from. `contextOf` gives the context to read a path in. */
export async function readHeldOutLogs(
  logs: Record<string, string>,
  found: readonly ScorableRun[],
  source: Source,
  contextOf: (path: string) => ReadContext,
): Promise<void> {
  const [target] = found;
  if (found.length !== 1 || target?.run.kind !== "outcomes") {
    throw new InputError(
      PLACE,
      `they are for one run with outcomes, and the input has ${found.length === 1 ? "only counts" : count(found.length, "run")}.`,
      "Give each run as an input of a plan, with its own heldOutScores, or one table with a column run.",
    );
  }
  const context = contextOf(Object.values(logs)[0]!);
  const study = heldOutStudy([target.run], context);
  const draft = study.drafts.get(target.run.name)!;
  for (const [agent, log] of Object.entries(logs)) {
    const error: LogRow["error"] = (problem, cure) =>
      new InputError(`the held-out log of ${agent}`, problem, cure);
    study.logRows.push({ agent, drafts: [draft], log, error });
  }
  const logsBefore = context.logs.length;
  await readLogOutcomes(study, (row) => locateLogs(row, source, "", contextOf(row.log)));

  const filters = context.logs.slice(logsBefore).flatMap(({ scorings = [] }) => scorings);
  // lm-evaluation-harness names a result by its metric and its filter, joined by a comma.
  const filter = context.metrics.find((name) => filters.includes(name));
  const account = openAccount(context, PLACE);
  const outcomes = sumBy(draft.builder.agents.values(), (agent) => agent.outcomes.size);
  account.found(OUTCOME_RECORDS, outcomes);
  const gathering = { place: PLACE, account, warn: context.warn, filter };
  target.heldOut = gatherScores(draft, target.run, gathering);
  if (!target.heldOut) throw new InputError(PLACE, "they hold no score.", "Give finished logs.");
}
