// Results go to standard output, and everything else to standard error.
import type { Written } from "../jobs/written.js";
import type { Warning } from "../model/problems.js";
import { count } from "../model/text.js";
import type { Block, Tone } from "../report/document.js";
import { printable } from "../report/number-text.js";
import { renderTerminal } from "../report/render/terminal.js";
import type { OutputFlags } from "./flags.js";

const WIDEST_OUTPUT = 100;
const ANSI_COLOURS: Record<Tone, number> = { pass: 32, caution: 33, failure: 31 };

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function printNote(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function printWarnings(warnings: readonly Warning[]): void {
  for (const { code, message } of warnings) printNote(`warning [${code}] ${message}`);
}

export function printBlocks(blocks: readonly Block[]): void {
  const { isTTY, columns } = process.stdout;
  const styled = isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  const bold = (text: string, tone?: Tone): string =>
    styled
      ? `\x1b[1${tone ? `;${ANSI_COLOURS[tone]}` : ""}m${text}\x1b[22${tone ? ";39" : ""}m`
      : text;
  const width = Math.min(columns || WIDEST_OUTPUT, WIDEST_OUTPUT);
  process.stdout.write(renderTerminal(blocks, { width, bold }));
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
