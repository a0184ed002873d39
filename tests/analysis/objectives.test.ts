import { describe, expect, test } from "vitest";
import { analyze, type AnalyzeOptions } from "../../src/index.js";
import { refusal, warning } from "../support/checks.js";
import { cli } from "../support/cli.js";
import { folder, hasShared, SHARED } from "../support/files.js";
import { analyzeTree, planOn } from "../support/tables.js";

type Scores = Record<"p" | "a", number[]>;

/** One revision aimed at t0, scored under each named scoring. An empty name is no scoring. */
function study(scorings: Record<string, Scores>) {
  const rows = Object.entries(scorings).flatMap(([scoring, agents]) =>
    Object.entries(agents).flatMap(([agent, scores]) =>
      scores.map((score, task) => `${agent},t${task},${score},${scoring}\n`),
    ),
  );
  return {
    "runs.csv": "run,draw\nstudy,random\n",
    "revisions.csv": "parent,child,target\np,a,t0\n",
    "outcomes.csv": `agent,task,score,scoring\n${rows.join("")}`,
  };
}

const ACCURACY = { p: [0, 0, 0, 1], a: [1, 0, 0, 1] };
const CRASHES = { p: [1, 1, 1, 0], a: [0, 0, 0, 1] };
const BOTH = study({ accuracy: ACCURACY, crashes: CRASHES });

describe("several objectives", () => {
  const options = { scorings: ["accuracy", "crashes"], minimize: "crashes" };

  test("each has its own direction, and the first is the headline", async () => {
    const results = await analyzeTree(BOTH, options);
    expect(results.pooled.netChange).toMatchObject({ repaired: 1, broken: 0 });
    expect(results.analyses[2].groups).toMatchObject([
      { scoring: "accuracy", result: { repaired: 1, broken: 0 } },
      { scoring: "crashes", result: { repaired: 3, broken: 1 } },
    ]);
    const reversed = await analyzeTree(BOTH, { ...options, scorings: ["crashes", "accuracy"] });
    expect(reversed.pooled.netChange).toMatchObject({ repaired: 3, broken: 1 });
  });

  test("the flag gives what a plan's scorings give", async () => {
    const flags = ["--scorings", "accuracy, crashes", "--minimize", "crashes"];
    const { stdout } = cli(["analyze", folder(BOTH), ...flags, "--resamples", "500", "--json"]);
    const planned = await planOn(BOTH, { scorings: options.scorings }, { minimize: "crashes" });
    const groupsOf = ({ analyses }) => analyses.slice(0, 3).map(({ groups }) => groups);
    expect(groupsOf(JSON.parse(stdout))).toEqual(groupsOf(planned));
    expect(groupsOf(planned)[0]).toHaveLength(2);
  });

  test.each<[AnalyzeOptions, RegExp]>([
    [{}, /accuracy, crashes.*--scorings/],
    [{ ...options, minimize: "crashes,crashs" }, /"crashs" to minimize. Did you mean "crashes"/],
    [{ ...options, scoring: "accuracy" }, /one of the two/],
    [{ scorings: ["accuracy", "accuracy"] }, /given twice/],
    [{ scorings: ["accuracy", "cost"] }, /no scoring "cost"/],
  ])("%j is refused", async (given, message) => {
    expect(await refusal(analyzeTree(BOTH, given))).toMatch(message);
  });

  test("scores without a name can't be minimized by name, and the cure works", async () => {
    const tree = study({ "": CRASHES });
    expect(await refusal(analyzeTree(tree, { minimize: "cost" }))).toMatch(/--lower-is-better/);
    const { runs } = await analyzeTree(tree, { lowerIsBetter: true });
    expect(runs[0]).toMatchObject({ rules: { passAt: 0 }, netChange: { repaired: 3, broken: 1 } });
  });
});

describe("the threshold", () => {
  const CREDIT = { p: [0.2, 0.4, 0.1], a: [0.9, 0.5, 0.3] };
  const TO_TEN = { p: [0, 4, 7], a: [10, 5, 3] };
  const warningFor = async (scores: Scores, options: AnalyzeOptions) =>
    warning(await analyzeTree(study({ "": scores }), options), "score-scale");

  test.each<[string, Scores, AnalyzeOptions]>([
    ["partial credit", CREDIT, {}],
    ["0 to 10, passing at 10", TO_TEN, { passAt: 10 }],
    ["0 to 10, with no targets", TO_TEN, { draw: "none" }],
    ["one score an agent", { p: [2.02], a: [2.42] }, {}],
    ["nothing but passes", { p: [1, 1], a: [1, 1] }, {}],
    ["nothing but failures", { p: [0, 0], a: [0, 0] }, {}],
    ["0 and 1, lower being better", CRASHES, { lowerIsBetter: true }],
  ])("fits %s", async (_, scores, options) => {
    expect(await warningFor(scores, options)).toBe("");
  });

  test.each<[string, Scores, AnalyzeOptions, RegExp]>([
    ["0 to 10", TO_TEN, {}, /from 0 to 10, and a task passes at 1/],
    ["2 to 9", { p: [2, 4], a: [9, 5] }, {}, /every task passes at 1/],
    ["costs below 1", CREDIT, { lowerIsBetter: true }, /every task passes at 1/],
    ["0 and 1 at 0", ACCURACY, { passAt: 0 }, /every task passes at 0/],
    ["0 and 1 at 100", ACCURACY, { passAt: 100 }, /from 0 to 1, and a task passes at 100/],
  ])("doesn't fit %s", async (_, scores, options, detail) => {
    const message = await warningFor(scores, options);
    expect(message).toMatch(detail);
    expect(message).toMatch(/--pass-at/);
  });

  test("is checked for every objective", async () => {
    const tree = study({ accuracy: ACCURACY, cost: CREDIT });
    const results = await analyzeTree(tree, { scorings: ["accuracy", "cost"], minimize: "cost" });
    expect(warning(results, "score-scale")).toMatch(/"cost" scores from 0.1 to 0.9/);
  });

  test("set for a graded objective, it leaves those of 0 and 1 their own", async () => {
    const cost = { p: [900, 700, 600, 100], a: [200, 300, 800, 100] };
    const tree = study({ accuracy: ACCURACY, crashes: CRASHES, cost });
    const scorings = ["accuracy", "crashes", "cost"];
    const results = await analyzeTree(tree, { scorings, minimize: "crashes,cost", passAt: 500 });
    expect(results.analyses[2].groups.map(({ result }) => result.repaired)).toEqual([1, 3, 2]);
    expect(warning(results, "score-scale")).toBe("");
  });

  test("says which scores are graded", async () => {
    const gradedIn = async (scores: Scores, options = {}) =>
      (await analyzeTree(study({ "": scores }), options)).runs[0].contents.graded;
    expect(await gradedIn({ p: [0, 1], a: [0.9999999999999999, 0.5] })).toBe(1);
    expect(await gradedIn({ p: [0, 100], a: [100, 100] }, { passAt: 100 })).toBe(0);
  });
});

test.skipIf(!hasShared)("DGM's three runs share one warning of errored tasks", async () => {
  const { warnings } = await analyze(`${SHARED}/dgm-swe`, { resamples: 100 });
  const errored = warnings.filter(({ code }) => code === "errored-tasks");
  expect(errored).toHaveLength(1);
  expect(errored[0].message).toMatch(/53.*18.*28/);
});
