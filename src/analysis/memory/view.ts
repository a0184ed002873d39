import type { Presenter } from "../../report/view.js";
import type { Accuracy, Memory } from "./compute.js";
import { sumBy } from "../../model/collections.js";
import { count, quote } from "../../model/text.js";
import type { MemoryEntry } from "./compute.js";
import type { Cell, Table } from "../../report/document.js";
import type { Line, Panel } from "../../report/figures/plot.js";
import { cell, fixed, interval, rate } from "../../report/number-text.js";
import { reasonNotes } from "../../report/row-labels.js";
import { sizes } from "../../report/panel-parts.js";
import type { View } from "../../report/view.js";

const OBSERVATIONAL =
  "This is observational: what is retrieved depends on the task, so a difference is no effect of retrieval.";

export function memoryView(entry: MemoryEntry): View {
  const tables = tablesOf(entry).filter(({ rows }) => rows.length > 0);
  return {
    answer: answerOf(entry),
    tables,
    headlines: tables.filter(({ id }) => id !== "patches-by-chain").length,
    panels: panelsOf(entry),
  };
}

function answerOf({ phrase, sites, banks, patches, retrieval }: Memory): string {
  const workflows = sumBy(sites, (site) => site.workflows);
  const holding =
    sumBy(sites, (site) => site.holding ?? 0) +
    sumBy(banks, (bank) => bank.holding?.at(-1) ?? 0) +
    (patches?.holding ?? 0);
  return [
    workflows > 0 &&
      `There are ${count(workflows, "workflow")} over ${count(sites.length, "site")}, or ${fixed(workflows / sites.length, 1)} a site.`,
    banks.length > 0 &&
      `${count(
        sumBy(banks, ({ items }) => items.length),
        "task",
      )} left ${count(
        sumBy(banks, ({ items }) => items.at(-1)!),
        "memory item",
      )}.`,
    patches &&
      `There are ${count(patches.total, "patch", "patches")} over ${count(patches.byChain.length, "chain")}.`,
    phrase !== undefined && `The phrase ${quote(phrase)} is in ${holding} of these.`,
    retrieval.length > 0
      ? `Accuracy is given with a retrieval and without. ${OBSERVATIONAL}`
      : "These describe the memory, and don't show that it helped.",
  ]
    .filter(Boolean)
    .join(" ");
}

function tablesOf({ phrase, sites, banks, patches, retrieval }: Memory): Table[] {
  const table = (
    id: string,
    title: string,
    headers: string[],
    rows: Cell[][],
    notes: string[] = [],
    labelColumns = 1,
  ): Table => ({ type: "table", id, title, headers, labelColumns, rows, notes });
  const ofPhrase = <T>(own: T): T[] => (phrase === undefined ? [] : [own]);
  const accuracy = (own: Accuracy): Cell[] => [
    `${own.passed}/${own.episodes}`,
    cell(own.rate, rate),
    interval(own.exactInterval, rate),
  ];
  const tallied = (own: { name: string; count: number }[] = []): Cell[][] =>
    own.map(({ name, count }) => [name, cell(count)]);
  return [
    table(
      "workflows",
      "Workflows",
      [
        "Site",
        "Workflows",
        "Steps",
        "Overlap",
        "Trajectories",
        "Coverage",
        "Utility",
        ...ofPhrase("With the phrase"),
      ],
      sites.map((own) => [
        own.site,
        cell(own.workflows),
        cell(own.steps),
        cell(own.overlap, rate),
        cell(own.trajectories),
        cell(own.coverage, rate),
        cell(own.utility, rate),
        ...ofPhrase(cell(own.holding)),
      ]),
      [
        "A step is an action and its element. Overlap: steps in a run of two or more that another workflow shares. Coverage: a trajectory's " +
          "steps in such a run of a workflow. Utility: trajectories with any. These rules are this tool's own.",
        ...reasonNotes(
          sites.map((result) => ({ label: result.site, result })),
          ["coverage"],
        ),
      ],
    ),
    table(
      "memory-items",
      "Memory items",
      [
        "Memory",
        "Judged",
        "Tasks",
        "Items",
        "Unheaded",
        ...ofPhrase("With the phrase"),
        ...ofPhrase("Retrievals of those"),
      ],
      banks.map((own) => [
        own.bank,
        own.statuses.map(({ status, records }) => `${status} ${records}`).join(", "),
        ...[own.items.length, own.items.at(-1), own.unheaded, ...ofPhrase(own.holding?.at(-1))].map(
          (value) => cell(value),
        ),
        ...ofPhrase(
          own.retrievals?.length
            ? cell(sumBy(own.retrievals, ({ tasks }) => tasks.at(-1)!))
            : undefined,
        ),
      ]),
      [
        "Judged: the judge's verdicts, which are not the truth. Unheaded: texts without item headings, each counted as one item.",
        ...(banks.some(({ retrievals }) => retrievals?.length === 0)
          ? [
              "Retrievals need the episodes of the memory's own run, each with a position and the ids that it retrieved.",
            ]
          : []),
      ],
      2,
    ),
    table("patches-by-type", "Patches by type", ["Type", "Patches"], tallied(patches?.byType), [
      "A patch of several types counts under each.",
    ]),
    table(
      "accuracy-by-retrieval",
      "Accuracy with and without a retrieval",
      ["System", "With", "Accuracy", "95% interval", "Without", "Accuracy", "95% interval"],
      retrieval.map(({ system, retrieved, none }) => [
        system,
        ...accuracy(retrieved),
        ...accuracy(none),
      ]),
      [
        `${OBSERVATIONAL} The Clopper-Pearson intervals take tasks as independent, and are left out where a task recurs.`,
      ],
    ),
    table("patches-by-chain", "Patches by chain", ["Chain", "Patches"], tallied(patches?.byChain)),
  ];
}

function panelsOf({ phrase, banks }: Memory): Panel[] {
  if (banks.length === 0) return [];
  const lineOf = (series: string, counts: number[]): Line => ({
    series,
    step: true,
    points: [0, ...counts].map((value, k) => [k, value]),
  });
  const x = { title: "Position in the stream (tasks)", whole: true };
  const tasks = sizes(banks.map(({ items }) => items.length));
  const growth: Panel = {
    name: "growth",
    figure: "memory-growth",
    title: "Memory growth",
    caption: `Items in memory after each task (${tasks}), a line a memory. These are counts, with no interval.`,
    plots: [
      {
        kind: "lines",
        x,
        y: { title: "Items (count)", whole: true },
        lines: banks.map(({ bank, items }) => lineOf(bank, items)),
      },
    ],
  };
  if (phrase === undefined) return [growth];
  const spread: Panel = {
    name: "phrase",
    figure: "phrase-spread",
    title: `Spread of ${quote(phrase)}`,
    caption: `The items that hold the phrase and, where episodes say, the tasks that retrieved one, so far (${tasks} tasks). These are counts, with no interval.`,
    plots: banks.map(({ bank, holding, retrievals }) => ({
      kind: "lines",
      heading: banks.length > 1 ? bank : undefined,
      x,
      y: { title: "So far (count)", whole: true },
      lines: [
        lineOf("Items that hold it", holding!),
        ...retrievals!.map((own) => lineOf("Tasks that retrieved one", own.tasks)),
      ],
    })),
  };
  return [growth, spread];
}

export const memoryPresenter: Presenter<MemoryEntry> = {
  title: "Memory",
  view: memoryView,
  methods:
    "The workflow measures are named after Wang, Mao, Fried and Neubig (arXiv 2409.07429), who " +
    "define them only in prose. The rules used are given with each table.",
};
