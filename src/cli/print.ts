import { writeReport, type Written } from "../jobs/write.js";
import type { FigureFormat } from "../model/figure-settings.js";
import { changesMeaning, InputError, type Warning } from "../model/problems.js";
import { count } from "../model/text.js";
import type { Results } from "../analysis/results.js";
import type { Block } from "../report/document.js";
import { printable } from "../report/number-text.js";

export interface OutputFlags {
  json?: boolean;
  out?: string;
  figureFormats?: FigureFormat[];
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function printNote(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function printWarnings(warnings: readonly Warning[]): void {
  for (const { code, message } of warnings) printNote(`warning [${code}] ${message}`);
}

export async function printBlocks(blocks: readonly Block[]): Promise<void> {
  const { renderTerminal } = await import("../report/render/terminal.js");
  const { isTTY, columns } = process.stdout;
  const styled = isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  const bold = (text: string): string => (styled ? `\x1b[1m${text}\x1b[22m` : text);
  process.stdout.write(renderTerminal(blocks, { width: Math.min(columns || 100, 100), bold }));
}

/** Writes the report if asked to, and returns what then tells of it. */
export async function saveReport(
  results: Results,
  { out, figureFormats }: OutputFlags,
  inputs: readonly string[],
): Promise<() => void> {
  if (out === undefined && figureFormats)
    throw new InputError("--figure-formats", "no report is being written.", "Add --out.");
  if (out === undefined) return () => {};
  const { warnings } = await writeReport(results, out, { inputs, figureFormats });
  return () => {
    printWarnings(warnings);
    printNote(`Wrote the report to ${out}: open index.html there.`);
  };
}

/** The report is written first, so that a refusal leaves nothing on standard output. */
export async function deliver(
  results: Results,
  flags: OutputFlags,
  inputs: readonly string[],
): Promise<void> {
  const tell = await saveReport(results, flags, inputs);
  printWarnings(results.warnings.filter(changesMeaning));
  if (flags.json) printJson(results);
  else {
    const { presentationOf } = await import("../analysis/presentation.view.js");
    const { resultsSummary } = await import("../report/sections/results-summary.js");
    await printBlocks(resultsSummary(presentationOf(results)));
  }
  printWarnings(results.warnings.filter((warning) => !changesMeaning(warning)));
  tell();
}

export function printWritten(written: Written, line: string, { json }: OutputFlags): void {
  printWarnings(written.warnings);
  if (json) printJson({ schemaVersion: 1, ...written });
  else process.stdout.write(`${printable(line)}\n`);
}

export function printTables(written: Written, what: string, flags: OutputFlags): void {
  const line = `Wrote ${count(written.runs.length, what)} to ${flags.out}: ${written.files.join(", ")}`;
  printWritten(written, line, flags);
}
