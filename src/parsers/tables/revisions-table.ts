import type { TableFile } from "../../io/table/cell-grid.js";
import type { Column, Row } from "../../io/table/column.js";
import { normalize, warnOfSlips, type Header } from "../../io/table/header.js";
import { InputError, type Warn } from "../../model/problems.js";
import { quote } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import { enterRows, readCheckedTable } from "./checked-table.js";
import { isEmptyList } from "./id-lists.js";
import { RunDraft, type RevisionRow } from "./run-draft.js";
import type { StudyDraft } from "./study-draft.js";
import { REVISIONS, type ColumnName } from "./table-specs.js";

export const REVISION_RECORDS = "attempts";

const MAY_BE_TARGET = /^(target(ed)?_?(task|id)s?|tasks?)(_?ids?)?$/;

export type RevisionsHeader = Header<ColumnName<typeof REVISIONS>>;

/** Reads `revisions`, which decides what runs there are. */
export async function readRevisions(
  study: StudyDraft,
  account: LogAccount,
  table: TableFile,
  defaultName: string,
): Promise<RevisionsHeader> {
  let revisionsHeader!: RevisionsHeader;
  const rows = await readCheckedTable(table, REVISIONS, study.context, (header) => {
    revisionsHeader = header;
    study.runsNamed = header.columns.run.present;
    warnOfSlips(header, study.context, "was read as a factor");
    warnOfUnlikelyFactors(header, study.context.warn);
    return (row) => {
      const name = study.runsNamed ? header.columns.run.requiredText(row) : defaultName;
      const draft = study.drafts.get(name) ?? new RunDraft(name);
      study.drafts.set(name, draft);
      const revision = toRevisionRow(header, row);
      draft.rows.push(revision);
      for (const id of [revision.parent, revision.otherParent, revision.child]) {
        if (id !== undefined) draft.named.add(id);
      }
    };
  });
  enterRows(account, REVISION_RECORDS, rows);
  if (study.drafts.size === 0) {
    throw new InputError(revisionsHeader.file, "it has no rows.", "Add a row for each attempt.");
  }
  return revisionsHeader;
}

/** Any other column is a factor, but these were more likely meant to be acted on. */
function warnOfUnlikelyFactors({ file, columns, others }: RevisionsHeader, warn: Warn): void {
  for (const { header } of others) {
    const name = normalize(header);
    const readAsFactor = `The column ${quote(header)} was read as a factor.`;
    if (name === "draw") {
      const cure = "Say how targets were chosen in the runs table, or with --draw.";
      warn("unused-column", `${readAsFactor} ${cure}`, file);
    } else if (!columns.target.present && MAY_BE_TARGET.test(name)) {
      const cure = 'If it holds the targets, rename it "target".';
      warn("unused-column", `${readAsFactor} ${cure}`, file);
    }
  }
}

function toRevisionRow({ columns, others }: RevisionsHeader, row: Row): RevisionRow {
  const revision: RevisionRow = {
    number: row.number,
    step: columns.step.whole(row),
    parent: columns.parent.requiredText(row),
    otherParent: columns.other_parent.id(row),
    child: columns.child.id(row),
    target: columns.target.id(row),
    shown: columns.shown.text(row),
    goal: columns.goal.id(row),
    viable: columns.viable.flag(row),
    kept: columns.kept.flag(row),
    factors: factorLevels(others, row),
  };
  const hasTarget = revision.target !== undefined && !isEmptyList(revision.target);
  if (hasTarget && revision.goal !== undefined) {
    throw columns.goal.error(
      row,
      `an attempt has a target or a named goal, and this one has both (${quote(revision.goal)}).`,
      "Empty one of the cells, or rename the column if it is a factor.",
    );
  }
  if (revision.viable && revision.child === undefined) {
    throw columns.viable.error(row, "it is viable but has no child.", "Name the child.");
  }
  return revision;
}

/** Every column that isn't one of ours is a factor, and its cell is the attempt's level. */
function factorLevels(factors: readonly Column[], row: Row): Map<string, string> {
  const levels = new Map<string, string>();
  for (const factor of factors) {
    const level = factor.text(row);
    if (level !== undefined) levels.set(factor.header, level);
  }
  return levels;
}
