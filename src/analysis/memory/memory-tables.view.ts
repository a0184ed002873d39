import { sumBy } from "../../model/collections.js";
import type { Cell, Table } from "../../report/document.js";
import { cell, interval, rate } from "../../report/number-text.js";
import { reasonNotes } from "../../report/row-labels.js";
import type { BankGrowth } from "./bank-growth.js";
import type { Accuracy, Memory } from "./compute.js";
import type { Site } from "./sites.js";

export const OBSERVATIONAL =
  "This is observational: what is retrieved depends on the task, so a difference is no effect " +
  "of retrieval.";

export function workflowsTable({ phrase, sites }: Memory): Table {
  const hasPhrase = phrase !== undefined;
  const headers = ["Site", "Workflows", "Steps", "Overlap", "Trajectories", "Coverage", "Utility"];
  if (hasPhrase) headers.push("With the phrase");
  const labelled = sites.map((result) => ({ label: result.site, result }));
  return {
    type: "table",
    id: "workflows",
    title: "Workflows",
    headers,
    labelColumns: 1,
    rows: sites.map((site) => siteRow(site, hasPhrase)),
    notes: [
      "A step is an action and its element. Overlap: steps in a run of two or more that another " +
        "workflow shares. Coverage: a trajectory's steps in such a run of a workflow. Utility: " +
        "trajectories with any. These rules are this tool's own.",
      ...reasonNotes(labelled, ["coverage"]),
    ],
  };
}

function siteRow(site: Site, hasPhrase: boolean): Cell[] {
  const row = [
    site.site,
    cell(site.workflows),
    cell(site.steps),
    cell(site.overlap, rate),
    cell(site.trajectories),
    cell(site.coverage, rate),
    cell(site.utility, rate),
  ];
  if (hasPhrase) row.push(cell(site.holding));
  return row;
}

export function itemsTable({ phrase, banks }: Memory): Table {
  const hasPhrase = phrase !== undefined;
  const headers = ["Memory", "Judged", "Tasks", "Items", "Unheaded"];
  if (hasPhrase) headers.push("With the phrase", "Retrievals of those");
  const notes = [
    "Judged: the judge's verdicts, which are not the truth. Unheaded: texts without item " +
      "headings, each counted as one item.",
  ];
  if (banks.some(({ retrievals }) => retrievals?.length === 0)) {
    notes.push(
      "Retrievals need the episodes of the memory's own run, each with a position and the ids " +
        "that it retrieved.",
    );
  }
  return {
    type: "table",
    id: "memory-items",
    title: "Memory items",
    headers,
    labelColumns: 2,
    rows: banks.map((bank) => bankRow(bank, hasPhrase)),
    notes,
  };
}

function bankRow(bank: BankGrowth, hasPhrase: boolean): Cell[] {
  const row = [
    bank.bank,
    bank.statuses.map(({ status, records }) => `${status} ${records}`).join(", "),
    cell(bank.items.length),
    cell(bank.items.at(-1)),
    cell(bank.unheaded),
  ];
  if (hasPhrase) row.push(cell(bank.holding?.at(-1)), cell(totalRetrievals(bank)));
  return row;
}

/** Undefined where no episode says what it retrieved. */
function totalRetrievals({ retrievals = [] }: BankGrowth): number | undefined {
  return retrievals.length > 0 ? sumBy(retrievals, ({ tasks }) => tasks.at(-1)!) : undefined;
}

export function patchesByTypeTable({ patches }: Memory): Table {
  return {
    type: "table",
    id: "patches-by-type",
    title: "Patches by type",
    headers: ["Type", "Patches"],
    labelColumns: 1,
    rows: tallyRows(patches?.byType),
    notes: ["A patch of several types counts under each."],
  };
}

export function patchesByChainTable({ patches }: Memory): Table {
  return {
    type: "table",
    id: "patches-by-chain",
    title: "Patches by chain",
    headers: ["Chain", "Patches"],
    labelColumns: 1,
    rows: tallyRows(patches?.byChain),
    notes: [],
  };
}

function tallyRows(tallies: readonly { name: string; count: number }[] = []): Cell[][] {
  return tallies.map(({ name, count }) => [name, cell(count)]);
}

export function retrievalTable({ retrieval }: Memory): Table {
  const method = retrieval.some(({ retrieved, none }) => retrieved.interval ?? none.interval)
    ? "The intervals take templates, chains or else tasks as the units, and hold for these runs only."
    : "The Clopper-Pearson intervals take tasks as independent, and are left out where a task recurs.";
  return {
    type: "table",
    id: "accuracy-by-retrieval",
    title: "Accuracy with and without a retrieval",
    headers: ["System", "With", "Accuracy", "95% interval", "Without", "Accuracy", "95% interval"],
    labelColumns: 1,
    rows: retrieval.map(({ system, retrieved, none }) => [
      system,
      ...accuracyCells(retrieved),
      ...accuracyCells(none),
    ]),
    notes: [`${OBSERVATIONAL} ${method}`],
  };
}

function accuracyCells(accuracy: Accuracy): Cell[] {
  return [
    `${accuracy.passed}/${accuracy.episodes}`,
    cell(accuracy.rate, rate),
    interval(accuracy.interval ?? accuracy.exactInterval, rate),
  ];
}
