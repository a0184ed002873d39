import { quote } from "../../model/text.js";
import type { Axis, Line, Panel } from "../../report/figures/plot.js";
import { sizes } from "../../report/panel-parts.js";
import type { BankGrowth } from "./bank-growth.js";
import type { Memory } from "./compute.js";

const POSITION_AXIS: Axis = { title: "Position in the stream (tasks)", whole: true };

export function memoryPanels({ phrase, banks }: Memory): Panel[] {
  if (banks.length === 0) return [];
  const panels = [itemsPanel(banks)];
  if (phrase !== undefined) panels.push(phrasePanel(banks, phrase));
  return panels;
}

function itemsPanel(banks: readonly BankGrowth[]): Panel {
  return {
    name: "growth",
    figure: "memory-growth",
    title: "Memory growth",
    caption:
      `Items in memory after each task (${taskCounts(banks)}), a line a memory. ` +
      "These are counts, with no interval.",
    plots: [
      {
        kind: "lines",
        x: POSITION_AXIS,
        y: { title: "Items (count)", whole: true },
        seriesFactor: "memory",
        lines: banks.map(({ bank, items }) => runningCountLine(bank, items)),
      },
    ],
  };
}

function phrasePanel(banks: readonly BankGrowth[], phrase: string): Panel {
  return {
    name: "phrase",
    figure: "phrase-spread",
    title: `Spread of ${quote(phrase)}`,
    caption:
      "The items that hold the phrase and, where episodes say, the tasks that retrieved one, " +
      `so far (${taskCounts(banks)} tasks). These are counts, with no interval.`,
    plots: banks.map(({ bank, holding, retrievals }) => ({
      kind: "lines",
      heading: banks.length > 1 ? bank : undefined,
      x: POSITION_AXIS,
      y: { title: "So far (count)", whole: true },
      lines: [
        runningCountLine("Items that hold it", holding!),
        ...retrievals!.map(({ tasks }) => runningCountLine("Tasks that retrieved one", tasks)),
      ],
    })),
  };
}

function taskCounts(banks: readonly BankGrowth[]): string {
  return sizes(banks.map(({ items }) => items.length));
}

/** The line starts at 0, before the first task. */
function runningCountLine(series: string, counts: readonly number[]): Line {
  return { series, step: true, points: [0, ...counts].map((count, tasks) => [tasks, count]) };
}
