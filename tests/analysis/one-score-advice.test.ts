// Follows the advice that runs with one score an agent are given. All of the data is made up.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyze, compare, runPlan } from "../../src/index.js";
import { folder } from "../support/files.js";

const QUICK = { resamples: 100, lowerIsBetter: true };

/** An autoresearch run in which the fifth row is the best, by `lead`. */
function climb(lead: number, metric = "val_bpb"): string {
  const scores = [1, 1.004, 1.002, 1.003, 1 - lead, 1.001, 1.005];
  const rows = scores.map(
    (score, row) =>
      `abc123${row}\t${score}\t40\t${row % 4 === 0 ? "keep" : "discard"}\tedit ${row}`,
  );
  const header = `commit\t${metric}\tmemory_gb\tstatus\tdescription`;
  return folder({ "results.tsv": `${[header, ...rows].join("\n")}\n` });
}

/** Writes ten new scores each of the seed and the best into the run's folder. */
function scoreAgain(run: string, lead: number): string {
  const rows = Array.from({ length: 10 }, (_, repeat) => [
    `seed,${repeat},${1 + (repeat % 5) / 1000}`,
    `best,${repeat},${1 - lead + ((repeat * 3) % 5) / 1000}`,
  ]);
  const file = join(run, "held-out.csv");
  writeFileSync(file, `agent,repeat,score\n${rows.flat().join("\n")}\n`);
  return file;
}

describe("one noise", () => {
  const runsOf = (metric: string) => [climb(0.05), climb(0.06, metric)];

  test("is refused for two metrics, which a plan can give one each", async () => {
    const paths = runsOf("val_loss");
    await expect(analyze(paths, { ...QUICK, noise: 0.001 })).rejects.toThrow(
      /different units: .*val_(bpb|loss).*val_(bpb|loss)/,
    );
    const inputs = paths.map((path) => ({ path, noise: 0.001, lowerIsBetter: true }));
    const { analyses } = await runPlan({
      version: 1,
      inputs,
      analyses: [{ id: "g", kind: "gain" }],
    });
    expect(analyses[0].runs.map(({ result }) => result.verdict.answer)).toEqual(["yes", "yes"]);
  });

  test("is refused for two systems, and for two metrics in one input of a plan", async () => {
    const tables = (metric: string) => ({
      "runs.csv": `run,metric\n${metric},${metric}\n`,
      "revisions.csv": "parent,child\na,b\n",
      "agents.csv": "agent,score\na,2\nb,1\n",
    });
    const options = { ...QUICK, noise: 0.001 };
    await expect(analyze([climb(0.05), folder(tables("val_bpb"))], options)).rejects.toThrow(
      "(tables)",
    );
    const files = ["x", "y"].flatMap((name) =>
      Object.entries(tables(name)).map(([file, text]) => [`${name}/${file}`, text]),
    );
    const inputs = [{ path: folder(Object.fromEntries(files)), noise: 1 }];
    await expect(
      runPlan({ version: 1, inputs, analyses: [{ id: "g", kind: "gain" }] }),
    ).rejects.toThrow("different units");
  });

  test.each([
    ["val_bpb", 0.001],
    ["val_loss", 0],
  ])("covers val_bpb and %s if it is %d", async (metric, noise) => {
    const { runs } = await analyze(runsOf(metric), { ...QUICK, noise });
    expect(runs).toHaveLength(2);
  });
});

test("compare reads the new scores that it asks for, beside a results.tsv", async () => {
  const run = climb(0.004);
  const compared = () =>
    compare(`${run}#seed`, `${run}#best`, { lowerIsBetter: true, noise: 0.002 });
  expect((await compared()).verdict.remedy).toContain("in the run's folder as held-out.csv");
  scoreAgain(run, 0.004);
  const { on, verdict, warnings } = await compared();
  expect([on, verdict.answer]).toEqual(["held-out", "yes"]);
  expect(warnings.map(({ code }) => code)).not.toContain("unused-file");
});
