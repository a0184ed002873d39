// The calibration's tallies as Markdown tables.
import type { Scenario } from "./judge.js";
import { fails, type Tally } from "./tally.js";

export interface Tallied extends Scenario {
  tallies: Tally[];
}

/** A rate fails if it is above the allowed one with 99.5% confidence. */
export const STANDARD_ERRORS = 2.58;

function cellOf(tally: Tally | undefined, truth: Scenario["truth"]): string {
  if (!tally?.answered) return "";
  const percent = (count: number) => ((100 * count) / tally.answered).toFixed(1);
  const canErr = tally.kind === "interval" || truth === "null";
  let cell = percent(tally.hits);
  if (tally.warned > 0 && canErr) cell += ` (${percent(tally.silent)})`;
  if (fails(tally, STANDARD_ERRORS)) cell += " **!**";
  return cell;
}

/** One tally for each method of this kind, with the naive methods last. */
function columnsOf(scenarios: Tallied[], kind: Tally["kind"]): Tally[] {
  const tallies = scenarios
    .flatMap((scenario) => scenario.tallies)
    .filter((tally) => tally.kind === kind)
    .sort((a, b) => Number(a.naive) - Number(b.naive));
  return [...new Map(tallies.map((tally) => [tally.method, tally])).values()];
}

function tableOf(heading: string, scenarios: Tallied[], kind: Tally["kind"]): string {
  const columns = columnsOf(scenarios, kind);
  const body: string[][] = [];
  for (const { name, truth, tallies } of scenarios) {
    const cells = columns.map(({ method }) => {
      const tally = tallies.find((candidate) => candidate.method === method);
      return cellOf(tally, truth);
    });
    if (cells.some(Boolean)) body.push([name, ...cells]);
  }
  if (body.length === 0) return "";

  const titles = columns.map(({ method, naive }) => (naive ? `_Naive: ${method}_` : method));
  const rows = [[heading, ...titles], ["---", ...titles.map(() => "--:")], ...body];
  return `${rows.map((cells) => `| ${cells.join(" | ")} |\n`).join("")}\n`;
}

function sectionOf(title: string, scenarios: Tallied[]): string {
  const nulls = scenarios.filter(({ truth }) => truth === "null");
  const effects = scenarios.filter(({ truth }) => truth === "effect");
  return [
    `### ${title}\n\n`,
    tableOf("False positives, %", nulls, "test"),
    tableOf("Power, %", effects, "test"),
    tableOf("Coverage, %", scenarios, "interval"),
  ].join("");
}

export function tablesOf(scenarios: Tallied[]): string {
  let markdown = "";
  for (const title of new Set(scenarios.map(({ section }) => section))) {
    const inSection = scenarios.filter(({ section }) => section === title);
    markdown += sectionOf(title, inSection);
  }
  return markdown;
}
