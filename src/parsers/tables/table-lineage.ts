import { checkLineage, parentsOf, type LineageFault, type Link } from "../../model/lineage.js";
import type { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import { anyOf, KEEP_IDS_AS_TEXT } from "./join-warnings.js";
import type { RevisionsHeader } from "./revisions-table.js";
import type { RevisionRow, RunDraft } from "./run-draft.js";
import { mayBeRetyped, mayHaveLostDigits } from "./spellings.js";

interface RowLink extends Link {
  row: RevisionRow;
}

/** Checks a run's lineage while its rows are at hand, so that a refusal can name the cell. */
export function checkRowLineage(draft: RunDraft, header: RevisionsHeader): void {
  const links = draft.rows.map((row) => ({ child: row.child, parents: parentsOf(row), row }));
  checkLineage(links, {
    isRoot: (agent) => draft.evaluated.has(agent) || draft.listed.has(agent),
    explain: (fault) => explainRow(fault, draft, header),
  });
}

function explainRow(
  fault: LineageFault<RowLink>,
  draft: RunDraft,
  { columns }: RevisionsHeader,
): InputError {
  const { agent } = fault;
  const { row } = fault.link;
  if (fault.kind === "duplicate-child") {
    return columns.child.error(
      row,
      `the child ${quote(agent)} was already made in row ${fault.maker.row.number}.`,
      "Give each child its own id, or tell the runs apart in a run column.",
    );
  }
  if (fault.kind === "cycle") {
    return columns.parent.error(
      row,
      `${quote(agent)} is its own ancestor, so the lineage has a cycle.`,
      "Correct the parent or the child.",
    );
  }
  const column = agent === row.parent ? columns.parent : columns.other_parent;
  return column.error(
    row,
    `the parent ${quote(agent)} is unknown: it has no outcomes, and no row made it.`,
    cureOfUnknown(agent, draft),
  );
}

function cureOfUnknown(agent: string, { evaluated, named }: RunDraft): string {
  const ids = [...new Set([...evaluated, ...named])];
  const fits = ids.filter((id) => mayBeRetyped(agent, id));
  if (fits.length > 0) return `It may be ${anyOf(fits)}, retyped by a tool. ${KEEP_IDS_AS_TEXT}`;
  const rounded = [agent, ...ids].find(mayHaveLostDigits);
  if (rounded) return `A tool may have rounded ids such as ${quote(rounded)}. ${KEEP_IDS_AS_TEXT}`;
  const suggestion = evaluated.size > 0 ? ` ${suggest(agent, [...evaluated])}` : "";
  return `Add its outcomes, or correct the id.${suggestion}`;
}
