// Runs every scenario and rewrites the tables of docs/calibration.md.
// Usage: npm run calibrate [-- STUDIES [SECTION]]. With arguments, it only prints.
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { format } from "prettier";
import { fails, SCENARIOS, tally } from "./tally.js";

const PAGE = "docs/calibration.md";
const MARK = "<!-- The rest is written by npm run calibrate. -->";

async function tallyAll(indexes, studies) {
  const waiting = [...indexes];
  const tallies = new Map();
  const work = async () => {
    const worker = new Worker(import.meta.filename, { workerData: studies });
    for (let index; (index = waiting.shift()) !== undefined;) {
      worker.postMessage(index);
      tallies.set(index, await new Promise((done) => worker.once("message", done)));
      console.error(`${tallies.size} of ${indexes.length} scenarios`);
    }
    await worker.terminate();
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return indexes.map((index) => ({ ...SCENARIOS[index], rows: tallies.get(index) }));
}

function cell(row, truth) {
  if (!row?.answered) return "";
  const percent = (count) => ((100 * count) / row.answered).toFixed(1);
  const hasErrors = row.kind === "interval" || truth === "null";
  const unwarned = row.warned > 0 && hasErrors ? ` (${percent(row.silent)})` : "";
  return percent(row.hits) + unwarned + (fails(row, 2.58) ? " **!**" : "");
}

function table(heading, scenarios, kind) {
  const rows = scenarios.flatMap((own) => own.rows.filter((row) => row.kind === kind));
  const methods = [
    ...new Map(rows.toSorted((a, b) => a.naive - b.naive).map((row) => [row.method, row])).values(),
  ];
  const line = (cells) => `| ${cells.join(" | ")} |\n`;
  const body = scenarios
    .map(({ scenario, truth, rows }) => [
      scenario,
      ...methods.map(({ method }) =>
        cell(
          rows.find((row) => row.method === method),
          truth,
        ),
      ),
    ])
    .filter((cells) => cells.slice(1).some(Boolean));
  if (body.length === 0) return "";
  const names = methods.map(({ method, naive }) => (naive ? `_Naive: ${method}_` : method));
  return (
    [[heading, ...names], ["---", ...names.map(() => "--:")], ...body].map(line).join("") + "\n"
  );
}

function tables(all) {
  return [...new Set(all.map(({ section }) => section))].map((section) => {
    const own = all.filter((scenario) => scenario.section === section);
    const under = (truth) => own.filter((scenario) => scenario.truth === truth);
    return (
      `### ${section}\n\n` +
      table("False positives, %", under("null"), "test") +
      table("Power, %", under("effect"), "test") +
      table("Coverage, %", own, "interval")
    );
  });
}

if (isMainThread) {
  const [studies, section] = process.argv.slice(2);
  const indexes = SCENARIOS.flatMap((own, index) =>
    section && own.section !== section ? [] : index,
  );
  const all = await tallyAll(indexes, Number(studies ?? 2000));
  const text = await format(tables(all).join(""), { parser: "markdown" });
  console.log(text);
  if (!studies)
    writeFileSync(PAGE, `${readFileSync(PAGE, "utf8").split(MARK)[0]}${MARK}\n\n${text}`);
  if (all.some(({ rows }) => rows.some((row) => fails(row, 2.58)))) process.exitCode = 1;
} else {
  parentPort.on("message", (index) => parentPort.postMessage(tally(SCENARIOS[index], workerData)));
}
