import { distinct } from "../../model/collections.js";
import type { Clash } from "../../model/outcome-buffer.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { FullRun } from "../../model/run.js";
import { count, listOf, quote } from "../../model/text.js";
import { anyOf, KEEP_IDS_AS_TEXT } from "./join-warnings.js";
import type { RunDraft } from "./run-draft.js";
import { warnOfSimilarIds, warnOfSimilarTraits } from "./similar-tasks.js";
import { mayBeRetyped } from "./spellings.js";

/** Builds the run, with the checks that need all of its outcomes. */
export function finishRun(draft: RunDraft, outcomesFile: string, warn: Warn): FullRun {
  warnOfUnusedAgents(draft, outcomesFile, warn);
  warnOfStrayMinibatches(draft, outcomesFile, warn);
  let duplicates = 0;
  const run = draft.builder.build(draft.header, (clash, agent, task) => {
    refuseContradiction(clash, draft, agent, task, outcomesFile);
    const tally = draft.tallies.get(agent);
    if (tally) tally.duplicates++;
    duplicates++;
  });
  warnOfSimilarIds(run, outcomesFile, warn);
  warnOfSimilarTraits(run, warn);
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

function warnOfUnusedAgents({ builder, named, header }: RunDraft, file: string, warn: Warn): void {
  const unused = [...builder.agents.keys()]
    .filter((id) => !named.has(id) && !(id === header.seed && header.metric))
    .sort();
  if (unused.length === 0) return;
  warn(
    "unused-agents",
    "No revision names these agents, so they are compared with no parent or child, and count " +
      "only as rivals of the best. Spell the ids as the revisions table does, or delete their rows.",
    `${file} (${listOf(unused.map(quote), 3)})`,
  );
}

function warnOfStrayMinibatches(
  { minibatchRows, named }: RunDraft,
  file: string,
  warn: Warn,
): void {
  const strays = distinct(minibatchRows.map(({ child }) => child)).filter((id) => !named.has(id));
  if (strays.length === 0) return;
  warn(
    "unused-agents",
    "No revision names these children, so the minibatches that screened them were not used. Spell " +
      "the screening column as the revisions table spells the child, or delete those rows.",
    `${file} (${listOf(strays.map(quote), 3)})`,
  );
}

/** Two rows that differ in no column are mere duplicates, and pass. */
function refuseContradiction(
  clash: Clash,
  draft: RunDraft,
  agent: string,
  task: string,
  file: string,
): void {
  const { rows, column } = clash;
  if (column === undefined) return;
  throw new InputError(
    `${file}, rows ${Math.min(...rows)} and ${Math.max(...rows)}, column ${quote(column)}`,
    `they contradict each other about the agent ${quote(agent)} on the task ${quote(task)}.`,
    cureOfContradiction(column, draft, agent),
  );
}

function cureOfContradiction(
  column: string,
  { named, evaluated }: RunDraft,
  agent: string,
): string {
  const merged = [...named].filter((id) => !evaluated.has(id) && mayBeRetyped(id, agent));
  if (merged.length > 0) {
    return `One may be about ${anyOf(merged)}, retyped by a tool. ${KEEP_IDS_AS_TEXT}`;
  }
  return column === "score" || column === "mode"
    ? "If they are repeated evaluations, number them in a repeat column; if not, delete one."
    : `A ${column} belongs to the task, so give all its repeats the same one.`;
}
