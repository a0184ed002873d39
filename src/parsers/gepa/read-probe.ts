// The table that probe/directedness_probe.py leaves in a run's folder.
import { join, type Source } from "../../io/source.js";
import { InputError } from "../../model/problems.js";
import { count, quote } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import { enterRows, readCheckedTable } from "../tables/checked-table.js";
import {
  addProbeRow,
  PROBE_RECORDS,
  type ProbeRow,
  type ProbeRows,
} from "../tables/probe-table.js";
import { PROBE } from "../tables/table-specs.js";
import { PROBE_FILE } from "./gepa-files.js";
import { proposalId } from "./gepa-ids.js";
import type { History, Proposal } from "./history.js";

const TRAINING_PREFIX = /^train\//;

/** The probe may write a single-precision score with more digits than the state shows. */
const TOLERANCE = 1e-6;

/** Gives each proposal that the probe scored its controls, once its minibatch agrees with the log's. */
export async function readProbe(
  history: History,
  source: Source,
  folder: string,
  account: LogAccount,
  context: ReadContext,
): Promise<void> {
  if (!source.list(folder).files.includes(PROBE_FILE)) return;
  // The readers of files need Node, so the browser's bundle leaves them out.
  const { tableAt } = await import("../../io/table/table-forms.js");
  const table = tableAt(source, join(folder, PROBE_FILE));
  const rowsByChild: ProbeRows = new Map();
  const rowCount = await readCheckedTable(table, PROBE, context, (header) => (row) => {
    addProbeRow(rowsByChild, header, row);
  });
  enterRows(account, PROBE_RECORDS, rowCount);

  // The probe names a child before it is known to be accepted, and so as a rejected one is named.
  const proposals = new Map(
    history.proposals.map((each) => [proposalId(each.step, each.position), each]),
  );
  let matched = 0;
  for (const [name, rows] of rowsByChild) {
    const proposal = proposals.get(name);
    const draw = proposal && drawOf(proposal, rows);
    if (draw) {
      proposal.probe = draw;
      account.used(PROBE_RECORDS, rows.length);
      matched++;
    } else if (matched > 0 && stepOf(name) >= history.steps) {
      account.leftOut(PROBE_RECORDS, "of steps after the log's last", rows.length);
    } else {
      throw new InputError(
        `${table.label}, row ${rows[0]!.number}`,
        `GEPA's log has no ${quote(name)} with these tasks shown and these scores, so the file ` +
          "is of another run, or was cut short.",
        "Restore the file that the probe wrote in this run, or move it out of the folder.",
      );
    }
  }
  if (matched === rowsByChild.size) return;
  context.warn(
    "probe-ahead",
    "The probe has proposals from after the last step of GEPA's log, and those were left out. If " +
      "the run was going on, read it again.",
    `${table.label} (${count(rowsByChild.size - matched, "proposal")})`,
  );
}

/** NaN for a name that the probe doesn't write. */
function stepOf(name: string): number {
  return Number(/^proposal-(\d+)/.exec(name)?.[1]);
}

function idOf({ task }: ProbeRow): string {
  return task.replace(TRAINING_PREFIX, "");
}

/** The proposal's draw, with the log's own record of what was shown. Undefined if the two differ. */
function drawOf({ shown, before, after }: Proposal, rows: readonly ProbeRow[]): Proposal["probe"] {
  const marked = new Map(rows.filter((row) => row.shown).map((row) => [idOf(row), row]));
  if (!before || !after || marked.size !== shown.length) return undefined;
  const logged = shown.map((id, index) => ({ id, before: before[index]!, after: after[index]! }));
  const agrees = logged.every((scores) => {
    // A table's cells are read in one Unicode form, and without the space that ends them.
    const row = marked.get(scores.id.normalize().trimEnd());
    return row && isSame(row.before, scores.before) && isSame(row.after, scores.after);
  });
  if (!agrees) return undefined;
  const controls = rows.filter((row) => !row.shown);
  return [
    ...logged,
    ...controls.map((row) => ({ id: idOf(row), before: row.before, after: row.after })),
  ];
}

function isSame(a: number, b: number): boolean {
  return Object.is(a, b) || Math.abs(a - b) <= TOLERANCE * Math.max(1, Math.abs(a));
}
