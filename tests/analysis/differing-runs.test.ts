// Several runs or groups: their comparison, Holm's adjustment, and what a pooled bound is for.
import { expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import r from "../oracles/heterogeneity.json";
import { expectClose } from "../support/checks.js";
import { folder } from "../support/files.js";
import { outcomes, planOn } from "../support/tables.js";
import { shownFor } from "../support/terminal.js";

function analyzeRuns(runs: number[][][], options = {}) {
  const rows = runs.flatMap((tables, run) =>
    tables.map((table, step) => `r${run},random,${step},${table.join(",")}\n`),
  );
  const header = "run,draw,step,targets,targets_repaired,others,others_repaired\n";
  return analyze(folder({ "counts.csv": header + rows.join("") }), options);
}

/** Revisions with one target among ten failures, of which two are repaired. */
const revisions = (count: number, hits: number) =>
  Array.from({ length: count }, (_, index) => (index < hits ? [1, 1, 9, 1] : [1, 0, 9, 2]));

test.each(r.heterogeneity)("against R's metafor: $name", async (oracle) => {
  const { pooled, runs } = await analyzeRuns(oracle.runs);
  const { q, df, p, randomEffects } = pooled.directedness.heterogeneity;
  expect(df).toBe(oracle.runs.length - 1);
  expectClose([q, p], [oracle.q, oracle.p], 1e-7);
  expectClose([randomEffects.oddsRatio, randomEffects.tau2], [oracle.oddsRatio, oracle.tau2], 1e-7);
  expectClose(randomEffects.interval, oracle.interval, 1e-6);
  expectClose(
    runs.map(({ directedness }) => directedness.pAdjusted),
    oracle.holm,
  );
});

test("a run's verdict follows Holm's p, and it then says what it rules out", async () => {
  const { runs } = await analyzeRuns([revisions(20, 8), revisions(20, 4), revisions(20, 4)]);
  const { p, pAdjusted, verdict, upperBound } = runs[0].directedness;
  expect(p).toBeLessThan(0.05);
  expectClose(pAdjusted, 3 * p);
  expect(verdict).toEqual({ answer: "no-evidence" });
  expect(upperBound.points).toBeGreaterThan(0);
});

test("where runs differ, nothing is ruled out, and the answer names the run", async () => {
  const blind = revisions(100, 16);
  const results = await analyzeRuns([revisions(30, 18), blind, blind, blind], { margin: 10 });
  const { heterogeneity, equivalence, verdict, anyRunBound } = results.pooled.directedness;
  expect([heterogeneity.differ, equivalence.ruledOut]).toEqual([true, true]);
  expect(verdict.answer).toBe("no-evidence");
  expectClose(anyRunBound.oddsRatio, results.runs[0].directedness.oddsRatioInterval[1]);
  const text = shownFor(results);
  expect(text).toMatch(/says nothing of any one of them/);
  expect(text).toMatch(/For r0 alone the answer is yes/);
  expect(text).not.toMatch(/is ruled out/);
});

test("a margin is ruled out where runs agree, and not by too few revisions", async () => {
  const answerFor = async (size: number) => {
    const run = revisions(size, size / 5);
    return (await analyzeRuns([run, run], { margin: 10 })).pooled.directedness.verdict.answer;
  };
  expect([await answerFor(10), await answerFor(100)]).toEqual(["no-evidence", "ruled-out"]);
});

test("two groups are compared as two runs are", async () => {
  const arms = { a: revisions(12, 8), b: revisions(12, 2) };
  const rows = Object.entries(arms).flatMap(([arm, tables]) =>
    tables.map(([, repaired], index) => ({ arm, name: `${arm}${index}`, repaired })),
  );
  const agents = rows.flatMap(({ name, repaired }) => [
    [`parent-${name}`, "0000000000"],
    [name, repaired ? "1100000000" : "0110000000"],
  ]);
  const { analyses } = await planOn(
    {
      "revisions.csv": `parent,child,target,arm\n${rows.map(({ arm, name }) => `parent-${name},${name},t1,${arm}\n`).join("")}`,
      "outcomes.csv": outcomes(Object.fromEntries(agents)),
    },
    { analyses: [{ id: "d", kind: "directedness", by: ["arm"] }] },
  );
  const asRuns = await analyzeRuns(Object.values(arms));
  expect(analyses[0].heterogeneity).toEqual([asRuns.pooled.directedness.heterogeneity]);
  expect(analyses[0].groups.map(({ result }) => result.pAdjusted)).toEqual(
    asRuns.runs.map(({ directedness }) => directedness.pAdjusted),
  );
});
