// The probe's table beside a loop's own tables.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyze, inspect, sensitivity } from "../../src/index.js";
import { textOf } from "../../src/report/document.js";
import { inspectionSummary } from "../../src/report/sections/inspection-summary.js";
import { refusal } from "../support/checks.js";
import { folder, read, ROOT, under } from "../support/files.js";
import { expectRoundTrips } from "../support/round-trip.js";
import { analyzeTree } from "../support/tables.js";

const HEADER = "child,task,parent_score,child_score,shown\n";

/** Child N repairs its target tN and not its control uN. Every second child is rejected. */
function loop(size: number, isProbed: (step: number) => boolean = () => true) {
  const steps = Array.from({ length: size }, (_, step) => step);
  const lines = (line: (step: number) => string, some = steps) => some.map(line).join("");
  return {
    "runs.csv": "run,draw\nloop,screened\n",
    "revisions.csv": `step,parent,child,target,kept\n${lines((n) => `${n},seed,c${n},t${n},${n % 2 === 0}\n`)}`,
    "outcomes.csv": `agent,task,score,screening\nseed,v,0,\n${lines((n) => `seed,t${n},0,c${n}\nc${n},t${n},1,c${n}\n`)}`,
    "probe.csv":
      HEADER +
      lines((n) => `c${n},t${n},0,1,true\nc${n},u${n},0,0,false\n`, steps.filter(isProbed)),
  };
}

const directednessOf = async (tree, options = {}) =>
  (await analyzeTree(tree, options)).pooled.directedness;

test("the manual's example is an exact test", async () => {
  const [, probe] = /```csv\n([^`]*)```/.exec(read(ROOT, "docs/probe.md"))!;
  const result = await directednessOf({
    "revisions.csv":
      "step,parent,child,target,shown,kept\n17,seed,child-17,t4|t9,t4|t9|t31,false\n",
    "outcomes.csv": "agent,task,score\nseed,t4,0\nseed,t9,0\nseed,t31,1\n",
    "probe.csv": probe,
  });
  // Two of four failures are repaired, and only one of the six pairs holds neither.
  expect(result).toMatchObject({ interpretation: "test", targets: 2, expected: 1 });
  expect(result.p).toBeCloseTo(5 / 6, 12);
});

test("each proposal is a fair coin under the null, whether or not it was kept", async () => {
  const result = await directednessOf(loop(8));
  expect(result.p).toBeCloseTo(2 ** -8, 12);
  expect(result).toMatchObject({ verdict: { answer: "yes" }, probe: { proposals: 8, probed: 8 } });
  // Each scoring of the parent has other tasks, so no child can be judged on another's target.
  expect(result.amongSiblings).toBeUndefined();
});

test("tables in memory take it too", async () => {
  const results = await analyze({
    revisions: [{ parent: "a", child: "b", target: "t", kept: false }],
    outcomes: [{ agent: "a", task: "t", score: 0 }],
    probe: [
      { child: "b", task: "t", parent_score: 0, child_score: 1, shown: true },
      { child: "b", task: "u", parent_score: 0, child_score: 0, shown: false },
    ],
  });
  expect(results.pooled.directedness.p).toBeCloseTo(0.5, 12);
});

test("spread compares the controls of the target's category with the rest", async () => {
  const tree = loop(6);
  const steps = [0, 1, 2, 3, 4, 5];
  tree["probe.csv"] += steps.map((n) => `c${n},w${n},0,1,false\n`).join("");
  tree["tasks.csv"] =
    `task,category\nv,b\n${steps.map((n) => `t${n},a\nw${n},a\nu${n},b\n`).join("")}`;
  expect((await analyzeTree(tree)).pooled.spread).toMatchObject({ difference: 1 });
});

test("sensitivity starts from the probe's test", async () => {
  const { analyses } = await sensitivity(folder(loop(8)));
  const { result } = analyses.find((entry) => entry.kind === "sensitivity")!;
  expect(result).toMatchObject({ interpretation: "test", screened: false });
  expect(result.specifications[0].pooled.p).toBeCloseTo(2 ** -8, 12);
});

test("given alone it is refused, but counts of that name are read", async () => {
  const alone = (text: string) => analyze(join(folder({ "probe.csv": text }), "probe.csv"));
  expect(await refusal(alone(loop(2)["probe.csv"]))).toMatch(/probe's table.*whole folder/);
  const counts = await alone("targets,targets_repaired,others,others_repaired\n1,1,3,0\n");
  expect(counts.pooled.directedness.p).toBeCloseTo(1 / 4, 12);
});

test("a log of accepted children alone gives no verdict", async () => {
  const tree = loop(8);
  tree["revisions.csv"] = tree["revisions.csv"].replaceAll("false", "true");
  expect((await directednessOf(tree)).flaw).toBe("nearly-all-repaired");
  expect((await directednessOf(tree, { allChildren: true })).verdict.answer).toBe("yes");
});

test("an export keeps it", async () => {
  const tree = loop(8, (step) => step > 1);
  tree["probe.csv"] = tree["probe.csv"].replace("c2,t2,0,1", "c2,t2,0,0");
  await expectRoundTrips(folder(tree));
});

describe("a probe that misses proposals", () => {
  test("has them in the pooled row of inspect, though the first run missed none", async () => {
    const run = (name: string, isProbed: (step: number) => boolean) =>
      under(name, { ...loop(10, isProbed), "runs.csv": `run,draw\n${name},screened\n` });
    const inspection = await inspect(
      folder({ ...run("a", () => true), ...run("b", (step) => step >= 4) }),
    );
    const tables = inspectionSummary(inspection, false).filter((block) => block.type === "table");
    const { headers, rows } = tables.find(({ id }) => id === "flow")!;
    expect([headers, ...rows.map((row) => row.map(textOf))]).toEqual([
      ["Run", "Attempts", "Not probed", "Eligible"],
      ["a", "10", "0", "10"],
      ["b", "10", "4", "6"],
      ["Pooled", "20", "4", "16"],
    ]);
  });

  test("is used for those that it has, and says so", async () => {
    const result = await directednessOf(loop(10, (step) => step >= 4));
    expect(result).toMatchObject({
      probe: { proposals: 10, probed: 6 },
      excluded: { notProbed: 4 },
    });
    expect(result.p).toBeCloseTo(2 ** -6, 12);
  });

  test.each([
    ["all", (step) => step % 2 === 0],
    ["nearly all", (step) => step % 2 === 0 || step === 5],
  ])("gives no verdict if %s that it has were accepted", async (_share, isProbed) => {
    expect(await directednessOf(loop(20, isProbed))).toMatchObject({
      flaw: "probe-after-screen",
      verdict: { answer: "cant-tell" },
    });
  });
});

test("there is no verdict at a threshold under which skipped controls are failures", async () => {
  const tree = loop(8);
  tree["probe.csv"] += "c0,w,1,,false\n";
  expect((await directednessOf(tree)).flaw).toBeUndefined();
  expect((await directednessOf(tree, { passAt: 2 })).flaw).toBe("probe-threshold");
});

test.each([
  ["c9,u1,0,0,false", /row 6.*no revision has the child "c9"/],
  ["c1,u1,0,1,false", /row 6.*already has the task "u1" in row 5/],
  ["c1,w,0,1,true", /row 4.*the tasks shown for "c1" are not those/],
  ["c1,w,0,1,", /row 6, column "shown".*empty/],
])("the row %s is refused", async (row, message) => {
  const tree = loop(2);
  tree["probe.csv"] += `${row}\n`;
  expect(await refusal(analyzeTree(tree))).toMatch(message);
});
