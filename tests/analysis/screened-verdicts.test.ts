import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { countsOf } from "../../src/analysis/directedness/counts-file.view.js";
import { directednessAnswer } from "../../src/analysis/directedness/directedness-answer.view.js";
import { wordsOf } from "../../src/model/system-words.js";
import { analyze, exportTables, inspect } from "../../src/index.js";
import type { FullRun } from "../../src/model/run.js";
import { randomStream } from "../../src/stats/random.js";
import { DEFAULT_WORLD, simulateLoop, type World } from "../calibration/minibatch-loop.js";
import { warning } from "../support/checks.js";
import { folder, freshPath, hasShared, SHARED, type Tree } from "../support/files.js";
import { analyzeTree } from "../support/tables.js";

const QUICK = { resamples: 100 };

/** A simulated run as a user would write it. */
function tablesOf({ agents, revisions, labels, draw, sameTasks = "" }: FullRun): Tree {
  const outcomes = [...agents].flatMap(([id, { outcomes }]) =>
    [...outcomes.task].map(
      (task, row) =>
        `${id},t${task},${outcomes.score[row]},${labels[outcomes.screening?.[row] ?? 0]}`,
    ),
  );
  const names = (tasks: number[]) => tasks.map((task) => `t${task}`).join("|");
  const attempts = revisions.map(
    ({ step, parent, child, targets, shown }) =>
      `${step},${parent},${child},${names(targets)},${names(shown)}`,
  );
  return {
    "runs.csv": `run,draw,same_tasks\nstudy,${draw},${sameTasks}\n`,
    "revisions.csv": `step,parent,child,target,shown\n${attempts.join("\n")}\n`,
    "outcomes.csv": `agent,task,score,screening\n${outcomes.join("\n")}\n`,
  };
}

function loop(changes: Partial<World>, seed = 1): Tree {
  const world = { ...DEFAULT_WORLD, bestParent: true, proposals: 80, ...changes };
  return tablesOf(simulateLoop(world, randomStream(seed, "screened verdicts")));
}

/** Analyses an input, and checks that its export and its counts give the same test. */
async function withRoundTrips(path: string) {
  const source = await analyze(path, QUICK);
  const tables = freshPath();
  await exportTables(path, tables);
  const { directedness } = source.pooled;
  expect((await analyze(tables, QUICK)).pooled.directedness).toEqual(directedness);
  const { verdict, interpretation, screening, p, oddsRatioInterval } = directedness;
  const fromCounts = (await analyzeTree({ "counts.csv": countsOf(source) })).pooled.directedness;
  expect(fromCounts).toMatchObject({ verdict, interpretation, p, oddsRatioInterval });
  expect(fromCounts.screening).toEqual(screening);
  return source;
}

const DIRECTED = { oddsRatio: 30 };

test.each<[string, Partial<World>, string, string]>([
  ["repeatable", {}, "yes", "test"],
  ["ties accepted", { acceptance: "no worse", oddsRatio: 10 }, "yes", "test"],
  ["noisy", { noise: 0.05 }, "yes", "descriptive"],
  ["separate sets", { separateSets: true }, "cant-tell", "descriptive"],
  ["graded", { graded: true }, "cant-tell", "descriptive"],
  ["all evaluated", { acceptance: "all" }, "yes", "test"],
  ["all evaluated, noisy", { acceptance: "all", noise: 0.05 }, "yes", "descriptive"],
  [
    "all evaluated, separate",
    { acceptance: "all", separateSets: true },
    "cant-tell",
    "descriptive",
  ],
])("a directed editor, from logs, tables and counts: %s", async (_, world, answer, reading) => {
  const results = await withRoundTrips(folder(loop({ ...DIRECTED, ...world })));
  const { draw, directedness } = results.pooled;
  expect(directedness).toMatchObject({ verdict: { answer }, interpretation: reading });
  const isScreened = world.acceptance !== "all";
  expect(draw).toBe(isScreened ? "screened" : "random");
  expect(directedness.unadjusted !== undefined).toBe(isScreened);
  expect(warning(results, "same-tasks-contradicted") + warning(results, "draw-screened")).toBe("");
});

test("graded scores get the test of scores where every child was evaluated", async () => {
  const tree = loop({ ...DIRECTED, acceptance: "all", graded: true });
  const { directedness } = (await analyzeTree(tree, { allChildren: true })).pooled;
  expect(directedness.verdict.answer).toBe("yes");
  expect(directedness.scores.difference).toBeGreaterThan(0);
  expect(directedness.screening).toBeUndefined();
});

test("no evidence by minibatches says what it rules out, under either source of scores", async () => {
  const tree = loop({ noise: 0.1 });
  const results = await analyzeTree(tree);
  const { p } = results.pooled.directedness.screening.byMinibatches;
  expect(directednessAnswer(results.analyses[0], 0.05, wordsOf(results.runs))).toMatch(
    /^No evidence.*other minibatches.*Effects up to an odds ratio of/,
  );
  const { directedness } = (await analyzeTree(tree, { parentScores: "minibatches" })).pooled;
  expect(directedness).toMatchObject({ p, screening: { byMinibatches: { p } } });
});

test("the comparison by minibatches doesn't depend on what the children are called", async () => {
  const tree = loop({ noise: 0.1 });
  const renamed = Object.entries(tree).map(([name, text]) => [
    name,
    String(text).replace(/child-(\d+)/g, (_, step) => `c${(step * 37) % 101}`),
  ]);
  const comparisonIn = async (tables: Tree) =>
    (await analyzeTree(tables)).pooled.directedness.screening.byMinibatches;
  expect(await comparisonIn(Object.fromEntries(renamed))).toEqual(await comparisonIn(tree));
});

test("a log without its rejected children is not taken for one that had no screen", async () => {
  const tree = loop({ acceptance: "no worse" });
  const evaluated = new Set(String(tree["outcomes.csv"]).match(/^child-\d+(?=,.*,$)/gm));
  const isKept = (line: string) =>
    (line.match(/child-\d+/g) ?? []).every((id) => evaluated.has(id));
  const kept = (name: string) => String(tree[name]).split("\n").filter(isKept).join("\n");
  const { directedness } = (
    await analyzeTree(
      {
        "runs.csv": tree["runs.csv"].toString().replace("screened", ""),
        "revisions.csv": kept("revisions.csv"),
        "outcomes.csv": kept("outcomes.csv"),
      },
      { draw: "screened" },
    )
  ).pooled;
  expect(directedness.excluded.childNotEvaluated).toBe(0);
  expect(directedness.unadjusted).toBeDefined();
});

test("minibatch scores of rejected children draw a warning unless the draw is screened", async () => {
  const results = await analyzeTree(loop({}), { draw: "random" });
  expect(warning(results, "draw-screened")).toMatch(/give --draw screened/);
});

describe.skipIf(!hasShared)("the shared cases", () => {
  const pathOf = (name: string) => join(SHARED, "../cases/statistics", name);
  const study = (name: string, options = {}) => analyze(pathOf(name), { ...QUICK, ...options });

  test("separate sets give no verdict, even when they are said to be the same", async () => {
    for (const sameTasks of [undefined, true]) {
      const results = await study("gepa-blind-separate-sets", { sameTasks });
      const { interpretation, verdict } = results.pooled.directedness;
      expect([interpretation, verdict.answer]).toEqual(["descriptive", "cant-tell"]);
      expect(verdict.remedy).toMatch(/the probe/);
      expect(warning(results, "same-tasks-contradicted") !== "").toBe(sameTasks === true);
    }
  });

  test("a run that evaluated every child is not called screened", async () => {
    const results = await withRoundTrips(pathOf("gepa-all-evaluated"));
    expect(results.pooled).toMatchObject({
      draw: "random",
      directedness: { eligible: 52, repaired: 65, verdict: { answer: "cant-tell" } },
    });
    expect(directednessAnswer(results.analyses[0], 0.05, wordsOf(results.runs))).not.toMatch(
      /screen(ed| )|accepted/,
    );
    expect(JSON.stringify(await inspect(pathOf("gepa-all-evaluated")))).not.toMatch(/screened/);
  });

  test("repeatable scores give the exact test", async () => {
    const { directedness } = (await study("gepa-repeatable", { sameTasks: true })).pooled;
    expect(directedness).toMatchObject({ screening: { exact: true }, verdict: { answer: "yes" } });
  });

  test.each([
    ["gepa-none-accepted", /^All 26 proposals were rejected/],
    ["gepa-graded", /^The scores are graded, and no child brought a target up to a pass/],
    ["gepa-single-task", /^Each agent has one score/],
  ])("%s gives the real reason that nothing is eligible", async (name, reason) => {
    for (const sameTasks of [undefined, true]) {
      expect((await study(name, { sameTasks })).pooled.directedness.reason).toMatch(reason);
    }
  });
});
