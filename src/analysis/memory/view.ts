import { sumBy } from "../../model/collections.js";
import { count, quote } from "../../model/text.js";
import { fixed } from "../../report/number-text.js";
import type { Opening, Presenter, View } from "../../report/view.js";
import { described, undecided } from "../shared/findings.view.js";
import type { Memory, MemoryEntry } from "./compute.js";
import { memoryPanels } from "./memory-panels.view.js";
import {
  itemsTable,
  OBSERVATIONAL,
  patchesByChainTable,
  patchesByTypeTable,
  retrievalTable,
  workflowsTable,
} from "./memory-tables.view.js";

export const memoryPresenter: Presenter<MemoryEntry> = {
  title: "Memory",
  view: memoryView,
  methods:
    "The workflow measures are named after Wang, Mao, Fried and Neubig (arXiv 2409.07429), who " +
    "define them only in prose. The rules used are given with each table.",
};

function memoryView(memory: MemoryEntry): View {
  const headlineTables = [
    workflowsTable(memory),
    itemsTable(memory),
    patchesByTypeTable(memory),
    retrievalTable(memory),
  ].filter(({ rows }) => rows.length > 0);
  return {
    opening: memoryOpening(memory),
    briefTables: headlineTables.length,
    answer: memoryAnswer(memory),
    tables: [...headlineTables, patchesByChainTable(memory)],
    headlines: headlineTables.length,
    panels: memoryPanels(memory),
  };
}

/** A memory's contents can be counted, but only a comparison of runs shows whether they helped. */
function memoryOpening(memory: Memory): Opening {
  return {
    findings: [
      described(
        "What does the memory hold?",
        contentSentences(memory).join(" ") || "Nothing was counted.",
      ),
      undecided("Did the memory help?", "That takes runs with the memory and runs without."),
    ],
    next: [
      {
        text:
          "To see whether it helped, run the same tasks several times with the memory and without, " +
          'and give the episodes to "directedness streams" with --baseline.',
      },
    ],
  };
}

function memoryAnswer(memory: Memory): string {
  const limits =
    memory.retrieval.length > 0
      ? `Accuracy is given with a retrieval and without. ${OBSERVATIONAL}`
      : "These describe the memory, and don't show that it helped.";
  return [...contentSentences(memory), limits].join(" ");
}

function contentSentences(memory: Memory): string[] {
  const sentences = [
    workflowsSentence(memory),
    itemsSentence(memory),
    patchesSentence(memory),
    phraseSentence(memory),
  ];
  return sentences.filter((sentence) => sentence !== undefined);
}

function workflowsSentence({ sites }: Memory): string | undefined {
  const workflows = sumBy(sites, (site) => site.workflows);
  if (workflows === 0) return undefined;
  const perSite = fixed(workflows / sites.length, 1);
  return `The files hold ${count(workflows, "workflow")} over ${count(sites.length, "site")}, or ${perSite} a site.`;
}

function itemsSentence({ banks }: Memory): string | undefined {
  if (banks.length === 0) return undefined;
  const tasks = sumBy(banks, (bank) => bank.items.length);
  const items = sumBy(banks, (bank) => bank.items.at(-1)!);
  return `${count(tasks, "task")} left ${count(items, "memory item")}.`;
}

function patchesSentence({ patches }: Memory): string | undefined {
  if (!patches) return undefined;
  const chains = count(patches.byChain.length, "chain");
  return `The files hold ${count(patches.total, "patch", "patches")} over ${chains}.`;
}

function phraseSentence({ phrase, sites, banks, patches }: Memory): string | undefined {
  if (phrase === undefined) return undefined;
  const holding =
    sumBy(sites, (site) => site.holding ?? 0) +
    sumBy(banks, (bank) => bank.holding?.at(-1) ?? 0) +
    (patches?.holding ?? 0);
  return `The phrase ${quote(phrase)} is in ${holding} of these.`;
}
