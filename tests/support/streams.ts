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

function rowsOfRun(system: string, run: number, text: string, withParts: boolean) {
  const marks = text.split(" ").flatMap((word, part) => [...word].map((mark) => ({ mark, part })));
  const rows = [];
  for (const [position, { mark, part }] of marks.entries()) {
    if (mark === "-") continue;
    const cells = [system, run, `t${position}`, mark === "?" ? "" : mark, position];
    if (withParts) cells.push(`p${part}`);
    rows.push(cells.join());
  }
  return rows;
}

/**
 * Episodes from one string for each run, with one character for each task: 1, 0, ? for no score,
 * or - for no row. Spaces separate the chains or templates.
 */
export function episodes(systems: Record<string, string[]>, parts?: "chain" | "template"): Tree {
  const header = ["system", "run", "task", "score", "position"];
  if (parts) header.push(parts);
  const rows = Object.entries(systems).flatMap(([system, runs]) =>
    runs.flatMap((text, index) => rowsOfRun(system, index + 1, text, parts !== undefined)),
  );
  return { "web.csv": lines(header.join(), ...rows) };
}

/** Successes out of 100 tasks, by "system,order". */
export function totals(cells: Record<string, number[]>): Tree {
  const rows = Object.entries(cells).flatMap(([key, runs]) =>
    runs.map((successes, run) => `${key},${run + 1},${successes},100`),
  );
  return { "web.csv": lines("system,order,run,successes,tasks", ...rows) };
}
