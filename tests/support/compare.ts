import { join } from "node:path";
import type {
  AgentComparison,
  Comparison,
  RunComparison,
} from "../../src/analysis/compare/comparison-result.js";
import { comparisonBlocks } from "../../src/analysis/compare/view.js";
import { compare, type CompareOptions } from "../../src/index.js";
import type { RowTables } from "../../src/parsers/rows/row-tables.js";
import { renderTerminal } from "../../src/report/render/terminal.js";
import { folder } from "./files.js";

type Row = Record<string, string | number>;

/** For each task a score, or its repeats. A task without any has no row. */
export type Scores = readonly (number | readonly number[])[];

/** 1 passes, 0 fails, and . has no score. */
export const passes = (text: string): Scores =>
  [...text].map((mark) => (mark === "." ? [] : Number(mark)));

export function rowsOf(agent: string, scores: Scores, prefix = "t"): Row[] {
  return scores.flatMap((repeats, index) =>
    [repeats].flat().map((score, repeat) => ({ agent, task: `${prefix}${index}`, repeat, score })),
  );
}

/** Each side is a table of its own, which holds just that agent. */
export async function compareScores(
  a: Scores,
  b: Scores,
  options: CompareOptions = {},
): Promise<AgentComparison> {
  const first = { input: { outcomes: rowsOf("a", a) }, agent: "a" };
  const second = { input: { outcomes: rowsOf("b", b) }, agent: "b" };
  return (await compare(first, second, options)) as AgentComparison;
}

export function scoresFile(name: string, text: string): string {
  return join(folder({ [name]: text }), name);
}

/** An agent's scores on the loop's tasks and on held-out ones, and the cost by the time it was made. */
export interface MadeAgent {
  logged: Scores;
  heldOut?: Scores;
  spent?: number;
}

/** By the run's name: its seed, and then the seed's children, which are called c1, c2 and so on. */
export type MadeRuns = Record<string, MadeAgent[]>;

export function tablesOf(runs: MadeRuns): RowTables {
  const revisions: Row[] = [];
  const outcomes: Row[] = [];
  const agents: Row[] = [];
  const totals: Row[] = [];
  for (const [run, made] of Object.entries(runs)) {
    for (const [step, { logged, heldOut = [], spent }] of made.entries()) {
      const agent = step === 0 ? "seed" : `c${step}`;
      if (step > 0) revisions.push({ run, step, parent: "seed", child: agent });
      if (spent !== undefined) agents.push({ run, agent, spent });
      const rows = [...rowsOf(agent, logged), ...rowsOf(agent, heldOut, "h")];
      outcomes.push(...rows.map((row) => ({ run, ...row })));
    }
    const total = made.at(-1).spent;
    if (total !== undefined) totals.push({ run, total_spent: total, cost_unit: "dollars" });
  }
  const tasks = [...new Set(outcomes.map(({ task }) => String(task)))].map((task) => ({
    task,
    split: task.startsWith("h") ? "test" : "dev",
  }));
  return { revisions, outcomes, tasks, ...(agents.length > 0 && { agents, runs: totals }) };
}

export async function compareRuns(
  a: MadeRuns,
  b: MadeRuns,
  options: CompareOptions = {},
): Promise<RunComparison> {
  return (await compare(tablesOf(a), tablesOf(b), options)) as RunComparison;
}

/** What the command prints, without wrapping. */
export const printed = (comparison: AgentComparison | RunComparison): string =>
  renderTerminal(comparisonBlocks(comparison as Comparison), { width: 1000, bold: (text) => text });
