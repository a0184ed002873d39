// The calibration's tallies as Markdown tables.
import { groupBy } from "../../src/model/collections.js";
import type { Scenario } from "./judge.js";
import { fails, type Tally } from "./tally.js";

export interface Tallied extends Scenario {
  tallies: Tally[];
}

const HEADERS = ["Scenario", "Method", "Answered, %", "Wrong, %", "Power, %"];
const ALIGNMENTS = ["---", "---", "--:", "--:", "--:", "--:"];
const BIAS_HEADER = "Bias, points";

function percent(part: number, whole: number): string {
  return whole > 0 ? ((100 * part) / whole).toFixed(1) : "";
}

function rowOf(tally: Tally, scenario: Scenario): string[] {
  const { method, kind, naive, studies, answered, wrong, findable, found, errors } = tally;
  const name = kind === "interval" ? `${method} (interval)` : method;
  const mark = fails(tally, scenario) ? " **fails**" : "";
  return [
    naive ? `_Naive: ${name}_` : `${name}${mark}`,
    percent(answered, studies),
    kind === "estimate" ? "" : percent(wrong, answered),
    percent(found, findable),
    kind === "estimate" && answered > 0 ? (errors / answered).toFixed(1) : "",
  ];
}

function rowsOf(scenario: Tallied): string[][] {
  const naiveLast = scenario.tallies.toSorted((a, b) => Number(!!a.naive) - Number(!!b.naive));
  return naiveLast.map((tally, index) => [
    index === 0 ? scenario.name : "",
    ...rowOf(tally, scenario),
  ]);
}

export function tablesOf(scenarios: Tallied[]): string {
  const sections = [...groupBy(scenarios, ({ section }) => section)].map(([title, inSection]) => {
    const hasEstimates = inSection.some(({ tallies }) =>
      tallies.some(({ kind }) => kind === "estimate"),
    );
    const headers = hasEstimates ? [...HEADERS, BIAS_HEADER] : HEADERS;
    const rows = [headers, ALIGNMENTS, ...inSection.flatMap(rowsOf)].map((cells) =>
      cells.slice(0, headers.length),
    );
    return `## ${title}\n\n${rows.map((cells) => `| ${cells.join(" | ")} |\n`).join("")}`;
  });
  return sections.join("\n");
}
