import { groupBy } from "../../model/collections.js";
import type { Clash } from "../../model/outcome-buffer.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { FullRun } from "../../model/run.js";
import { count, listOf, quote } from "../../model/text.js";
import { withoutPointZero } from "./resolve-revisions.js";
import type { RunDraft } from "./run-draft.js";

/** Builds the run, with the checks that need all of its outcomes. */
export function finishRun(draft: RunDraft, outcomesFile: string, warn: Warn): FullRun {
  warnOfUnusedAgents(draft, outcomesFile, warn);
  let duplicates = 0;
  const run = draft.builder.build(draft.header, (clash, agent, task) => {
    refuseContradiction(clash, agent, task, outcomesFile);
    duplicates++;
  });
  warnOfSimilarIds(run, outcomesFile, warn);
  if (duplicates > 0) {
    warn(
      "duplicate-rows",
      "Rows that only repeat an earlier one were counted once. If they are repeated " +
        "evaluations, number them in a repeat column. If not, delete them.",
      `${outcomesFile} (${count(duplicates, "row")} of ${quote(run.name)})`,
    );
  }
  return run;
}

function warnOfUnusedAgents({ builder, named }: RunDraft, file: string, warn: Warn): void {
  const unused = [...builder.agents.keys()].filter((id) => !named.has(id)).sort();
  if (unused.length === 0) return;
  warn(
    "unused-agents",
    "No revision names these agents, so their outcomes were not used. Spell the ids as the " +
      'revisions table does, where "7" is not "7.0", or delete their rows.',
    `${file} (${listOf(unused.map(quote), 3)})`,
  );
}

/** Two rows that differ in no column are mere duplicates, and pass. */
function refuseContradiction(clash: Clash, agent: string, task: string, file: string): void {
  const { rows, column } = clash;
  if (column === undefined) return;
  throw new InputError(
    `${file}, rows ${Math.min(...rows)} and ${Math.max(...rows)}, column ${quote(column)}`,
    `they contradict each other about the agent ${quote(agent)} on the task ${quote(task)}.`,
    column === "score" || column === "mode"
      ? "If they are repeated evaluations, number them in a repeat column; if not, delete one."
      : `A ${column} belongs to the task, so give all its repeats the same one.`,
  );
}

/** Ids that differ only in case or by a final ".0" are more often one task than two. */
function warnOfSimilarIds({ tasks }: FullRun, file: string, warn: Warn): void {
  const bySpelling = groupBy(tasks, ({ id }) => withoutPointZero(id.toLowerCase()));
  const similar = [...bySpelling.values()].filter((group) => group.length > 1);
  if (similar.length === 0) return;
  const phrases = similar.map((group) => group.map(({ id }) => quote(id)).join(" and "));
  warn(
    "similar-ids",
    "Ids that differ only in their spelling were read as different tasks. If they are the " +
      "same, spell them alike.",
    `${file} (${listOf(phrases, 2)})`,
  );
}
