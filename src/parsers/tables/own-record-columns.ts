// What `runs` and `agents` say of a run's seed, its best agent and its cost.
import type { Column, Row } from "../../io/table/column.js";
import type { Warn } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import { anyOf, KEEP_IDS_AS_TEXT, warnOfJoined } from "./join-warnings.js";
import type { RunDraft } from "./run-draft.js";
import { mayBeRetyped } from "./spellings.js";

/** Call this once each agent has one spelling, and its row of `agents`. */
export function checkOwnRecord(draft: RunDraft, warn: Warn): void {
  const { header, runRow } = draft;
  if (!runRow) return;
  const { seed_agent: seedColumn, best_agent: bestColumn } = runRow.columns;
  header.seed &&= agentCalled(header.seed, seedColumn, draft, warn);
  header.best &&= agentCalled(header.best, bestColumn, draft, warn);

  const maker = draft.rows.find(({ child }) => child !== undefined && child === header.seed);
  if (maker) {
    throw seedColumn.error(
      runRow,
      `the seed ${quote(header.seed!)} is the child in row ${maker.number} of the revisions.`,
      "Name the agent that the run began with.",
    );
  }
  checkTotal(draft, runRow.columns.total_spent, runRow);
}

/** The run's agent that a cell stands for. */
function agentCalled(id: string, column: Column, draft: RunDraft, warn: Warn): string {
  const { named, builder, agentRows, header } = draft;
  const runRow = draft.runRow!;
  const listed = agentRows.map(({ agent }) => agent);
  const known = [...new Set([...named, ...builder.agents.keys(), ...listed])];
  const fits = known.includes(id) ? [id] : known.filter((other) => mayBeRetyped(id, other));
  const [agent] = fits;
  if (agent === undefined || fits.length > 1) {
    throw column.error(
      runRow,
      `the run ${quote(header.name)} has no agent ${quote(id)}.`,
      agent === undefined
        ? suggest(id, known)
        : `It may be ${anyOf(fits)}, retyped by a tool. ${KEEP_IDS_AS_TEXT}`,
    );
  }
  if (agent !== id) warnOfJoined([[id, agent]], runRow.file, warn);
  builder.agent(agent);
  return agent;
}

function checkTotal(
  { header: { totalSpent = Infinity }, builder }: RunDraft,
  column: Column,
  row: Pick<Row, "number">,
): void {
  for (const [id, { spent = 0 }] of builder.agents) {
    if (spent <= totalSpent) continue;
    throw column.error(
      row,
      `the run cost ${totalSpent} in all, but ${spent} by the time of the agent ${quote(id)}.`,
      "Give both in the same unit, and an agent's as the run's cost so far.",
    );
  }
}
