// Follows the advice that runs with one score an agent are given. All of the data is made up.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { presentationOf } from "../../src/analysis/presentation.view.js";
import { analyze, compare, runPlan } from "../../src/index.js";
import { withArticle } from "../../src/model/system-words.js";
import { reportDocument } from "../../src/report/report-document.js";
import { sectionsOf } from "../../src/report/sections/analysis-sections.js";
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

async function openingOf(path: string | string[], options = {}) {
  const results = await analyze(path, { ...QUICK, ...options });
  const presentation = presentationOf(results);
  const { blocks } = reportDocument(presentation, sectionsOf(presentation));
  const { rows } = blocks.find((block) => block.type === "verdicts")!;
  const steps = blocks.find((block) => block.type === "next")!.items.map(({ text }) => text);
  return { results, netChange: rows.at(-2)!, gain: rows.at(-1)!, steps: steps.join("\n") };
}

/** A chain of 12 children, each a point lower than the last, but for the ties that were rejected. */
function descent({ ties = 0, heldOut = false, kept = true, crashes = false } = {}): string {
  const steps = Array.from({ length: 12 }, (_, index) => index + 1);
  const tied = steps.slice(0, ties);
  const lines = (...rows: string[]): string => `${rows.join("\n")}\n`;
  return folder({
    "revisions.csv": lines(
      "parent,child,kept",
      ...steps.map((step) => `a${step - 1},a${step},${kept || step === 12}`),
      ...(crashes ? ["a12,,false"] : []),
      ...tied.map((step) => `a12,t${step},false`),
    ),
    "agents.csv": lines(
      "agent,score,split",
      ...[0, ...steps].map((step) => `a${step},${50 - step},`),
      ...tied.map((step) => `t${step},38,`),
      ...(heldOut
        ? [0, ...steps].map((step) => `a${step},${50 + step + (step % 2) / 4},test`)
        : []),
    ),
  });
}

describe("new scores of the seed and the best", () => {
  test("settle the gain when given as the step says, and leave overfitting open", async () => {
    const run = climb(0.004);
    const before = await openingOf(run, { noise: 0.002 });
    expect(before.gain.answer).toBe("no-evidence");
    expect(before.steps).toContain(
      "--held-out, in a table with the columns agent, repeat and score",
    );
    const heldOutScores = scoreAgain(folder({}), 0.004);
    const { gain, steps } = await openingOf(run, { noise: 0.002, heldOutScores });
    expect(gain.answer).toBe("yes");
    expect(gain.sentence).toContain("played no part in choosing it");
    expect(steps).toContain(
      "If those were on the loop's own benchmark, first rule out overfitting",
    );
  });

  test("are not asked for again once they are given", async () => {
    const run = climb(0.004);
    scoreAgain(run, 0);
    const { gain, steps } = await openingOf(run);
    expect(gain.answer).toBe("no-evidence");
    expect(steps).toContain("5 is not shown to be better");
    expect(steps).not.toContain("To settle the gain");
    const { steps: withMargin } = await openingOf(run, { scoreMargin: 0.01 });
    expect(withMargin).toContain("5 is not better by the margin");
  });

  test("that got worse are called so, tested or not, and never called tasks", async () => {
    const run = descent({ heldOut: true });
    expect((await openingOf(run)).gain.sentence).toContain("It does worse by 12");
    const { gain, netChange } = await openingOf(run, { noise: 0 });
    expect(gain).toMatchObject({ answer: "harm", sentence: expect.stringMatching(/^Worse by 12/) });
    expect(netChange.sentence).not.toContain("task");
  });
});

describe("a log of winners", () => {
  test.each([{}, { noise: 0.1 }, { noise: 5 }])("says what it assumes, with %o", async (noise) => {
    expect((await openingOf(descent(), noise)).gain.sentence).toMatch(/assumes 1,?200 attempts/);
  });

  test.each([{ crashes: true }, { kept: false }])("is still one with %o", async (variant) => {
    expect((await openingOf(descent(variant))).gain.sentence).toContain("assumes");
  });

  test("is not one that holds a rejected tie", async () => {
    const { results, gain } = await openingOf(descent({ ties: 1 }));
    expect(results.pooled.gain.oneScore.attempts).toBe(13);
    expect(gain.sentence).not.toContain("assumes");
  });
});

test("a system's word for a child gets its own article", () => {
  expect(["edit", "organism", "child"].map(withArticle)).toEqual([
    "an edit",
    "an organism",
    "a child",
  ]);
});
