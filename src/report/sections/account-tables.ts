// What became of each log's records, and the parts of an input that were not read.
import type { Account, RecordCount } from "../../model/account.js";
import type { Warning } from "../../model/problems.js";
import { paragraph, type Block, type Cell, type Table } from "../document.js";
import { cell } from "../number-text.js";
import { pathLabeller } from "../path-labels.js";

/** One table, or none if there are no accounts. */
export function accountsTables(accounts: readonly Account[]): Table[] {
  const labelOf = pathLabeller(accounts.map(({ place }) => place));
  const rows = accounts.flatMap((account) =>
    account.records.map((records, index) => [
      index === 0 ? labelOf(account.place) : "",
      ...accountCells(account, records, index === 0),
    ]),
  );
  if (rows.length === 0) return [];
  const table: Table = {
    type: "table",
    id: "records",
    title: "The logs' records",
    headers: ["Log", "Records", "Left out", "Found", "Used", "Totals that agree"],
    labelColumns: 3,
    rows,
    notes: ["Totals: the counts, means and bests that a log states, against those of its records."],
  };
  return [table];
}

function accountCells(account: Account, records: RecordCount, isFirst: boolean): Cell[] {
  const reasons = Object.entries(records.leftOut).map(([reason, amount]) => `${amount} ${reason}`);
  return [
    records.kind,
    reasons.join("; ") || undefined,
    cell(records.found),
    cell(records.used),
    isFirst ? agreementOf(account) : "",
  ];
}

function agreementOf({ totalsChecked, differences }: Account): string | undefined {
  if (totalsChecked === 0) return undefined;
  return `${totalsChecked - differences.length} of ${totalsChecked}`;
}

/** Every part that was not read, since its warning names only the first few. */
export function unreadParts(warnings: readonly Warning[]): Block[] {
  return warnings
    .filter(({ code }) => code === "run-not-read")
    .flatMap(({ details = [] }) => details)
    .map(({ text }) => paragraph(`Not read: ${text}.`));
}
