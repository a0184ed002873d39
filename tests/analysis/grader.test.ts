import { expect, test } from "vitest";
import type { AnalyzeOptions, Results } from "../../src/index.js";
import { refusal, warning } from "../support/checks.js";
import { analyzeTree } from "../support/tables.js";

/** The parent fails t1 to t4; `rows` are the child's. */
const withChild = (extraColumn: string, rows: string[], options: AnalyzeOptions = {}) =>
  analyzeTree(
    {
      "revisions.csv": "parent,child\np,a\n",
      "outcomes.csv": `agent,task,score,${extraColumn}\n${[1, 2, 3, 4].map((t) => `p,t${t},0,\n`).join("")}${rows.map((row) => `a,${row}\n`).join("")}`,
    },
    options,
  );
const change = (results: Results) => results.analyses[2].changes[0];

test.each([
  ["majority", 2],
  ["any", 4],
  ["all", 1],
  ["first", 3],
])("repeats: %s", async (repeats, repaired) => {
  const rows = [
    "t1,1,r1",
    "t1,1,r2",
    "t2,0,r1",
    "t2,1,r2",
    "t2,1,r3",
    // A tie is no majority, and r2 comes before r10.
    "t3,0,r10",
    "t3,1,r2",
    "t4,,r1",
    "t4,1,r2",
    "t4,0,r3",
    "t4,0,r4",
  ];
  expect(change(await withChild("repeat", rows, { repeats })).repaired).toBe(repaired);
});

test("a task passes at the threshold, and a missing score is no failure", async () => {
  const rows = ["t1,0.7,", "t2,0.69,", "t3,NA,", "t4,1,"];
  expect(change(await withChild("mode", rows))).toMatchObject({ tasks: 3, repaired: 1 });
  expect(change(await withChild("mode", rows, { passAt: 0.7 }))).toMatchObject({
    tasks: 3,
    repaired: 2,
  });
});

test("scores on another scale draw a warning", async () => {
  expect(warning(await withChild("mode", ["t1,85,"]), "score-scale")).toMatch(/85.*--pass-at/);
  expect(warning(await withChild("mode", ["t1,0.9,"]), "score-scale")).toBe("");
  expect(warning(await withChild("mode", ["t1,85,"], { passAt: 50 }), "score-scale")).toBe("");
});

test("an errored task is not evaluated, unless errors count as failures", async () => {
  const rows = ["t1,1,", "t2,,error", "t3,0,Error"];
  const omitted = await withChild("mode", rows);
  expect(change(omitted).tasks).toBe(1);
  expect(warning(omitted, "errored-tasks")).toMatch(/2 evaluations errored/);
  expect(change(await withChild("mode", rows, { errors: "fail" })).tasks).toBe(3);
});

test("minibatch scores are no part of the full evaluation", async () => {
  expect(change(await withChild("screening", ["t1,0,", "t1,1,a", "t2,1,a"]))).toMatchObject({
    tasks: 1,
    repaired: 0,
  });
});

test("among several scorings, one must be chosen", async () => {
  const tree = {
    "revisions.csv": "parent,child\np,a\n",
    "outcomes.csv": "agent,task,score,scoring\np,t,0,strict\np,t,0,lax\na,t,0,strict\na,t,1,lax\n",
  };
  expect(await refusal(analyzeTree(tree))).toMatch(/lax, strict.*--scoring/);
  expect(await refusal(analyzeTree(tree, { scoring: "strikt" }))).toMatch(/Did you mean "strict"/);
  expect(change(await analyzeTree(tree, { scoring: "lax" })).repaired).toBe(1);
  expect(change(await analyzeTree(tree, { scoring: "strict" })).repaired).toBe(0);
});
