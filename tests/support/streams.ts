import { memory, streams, type MemoryOptions, type StreamsOptions } from "../../src/index.js";
import type { MemoryEntry, StreamsEntry } from "../../src/analysis/results.js";
import { folder, type Tree } from "./files.js";

const pathsOf = (input: Tree | string[]) => (Array.isArray(input) ? input : [folder(input)]);

export async function streamsOf(input: Tree | string[], options: StreamsOptions = {}) {
  const results = await streams(pathsOf(input), options);
  return { ...(results.analyses[0] as StreamsEntry), warnings: results.warnings, results };
}

export async function memoryOf(input: Tree | string[], options: MemoryOptions = {}) {
  const results = await memory(pathsOf(input), options);
  return { ...(results.analyses[0] as MemoryEntry), warnings: results.warnings, results };
}

export const lines = (...rows: string[]) => `${rows.join("\n")}\n`;
export const jsonLines = (...rows: object[]) => lines(...rows.map((row) => JSON.stringify(row)));

/**
 * Episodes from a string a run, with a character a task: 1, 0, ? for no score, or - for no row.
 * Spaces part the chains or templates.
 */
export function episodes(systems: Record<string, string[]>, parts?: "chain" | "template"): Tree {
  const rows = Object.entries(systems).flatMap(([system, runs]) =>
    runs.flatMap((text, run) =>
      text
        .split(" ")
        .flatMap((own, part) => [...own].map((score) => ({ score, part })))
        .flatMap(({ score, part }, task) =>
          score === "-"
            ? []
            : [
                system,
                run + 1,
                `t${task}`,
                score === "?" ? "" : score,
                task,
                ...(parts ? [`p${part}`] : []),
              ].join(),
        ),
    ),
  );
  return { "web.csv": lines(`system,run,task,score,position${parts ? `,${parts}` : ""}`, ...rows) };
}

/** Successes out of 100 tasks, by "system,order". */
export function totals(cells: Record<string, number[]>): Tree {
  const rows = Object.entries(cells).flatMap(([key, runs]) =>
    runs.map((successes, run) => `${key},${run + 1},${successes},100`),
  );
  return { "web.csv": lines("system,order,run,successes,tasks", ...rows) };
}
