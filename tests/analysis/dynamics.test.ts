import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { modesPresenter } from "../../src/analysis/modes/view.js";
import {
  simulateBests,
  type SelectionModel,
} from "../../src/analysis/selection/selection-model.js";
import { selectionPresenter } from "../../src/analysis/selection/view.js";
import { progressBar } from "../../src/cli/progress-line.js";
import { LinePattern } from "../../src/io/line-pattern.js";
import type { Mode } from "../../src/model/failure-modes.js";
import { mean } from "../../src/stats/libraries.js";
import { randomStream } from "../../src/stats/random.js";
import oracle from "../oracles/dynamics.json" with { type: "json" };
import { expectClose, refusal, warning } from "../support/checks.js";
import { RUN, swe } from "../support/dgm.js";
import type { Tree } from "../support/files.js";
import { outcomes, planOn, STUDY } from "../support/tables.js";

const entryFor = async (tree: Tree, request: object) =>
  (await planOn(tree, { analyses: [{ id: "x", ...request }] })).analyses[0];

describe("failure modes", () => {
  const TABLES = {
    "revisions.csv": "parent,child,goal\np,a,faster\np,b,faster\np,c,\np,,\na,d,faster\n",
    "outcomes.csv":
      "agent,task,score,mode\np,1,0,timeout|slow\np,2,0,timeout\na,1,1,\na,2,1,\nb,1,0,timeout\nb,2,0,\nc,1,0,timeout\nc,2,0,timeout\nd,1,1,\n",
  };
  const modes = (mode: Mode) => ({ kind: "modes", modes: [mode] });

  test("a user's mode, from the column", async () => {
    const [result] = (await entryFor(TABLES, modes({ mode: "timeout", goal: "faster" }))).pooled;
    expect(result).toMatchObject({
      withGoal: { attempts: 2, reduced: 2, changes: [-100, -50] },
      without: { attempts: 2, working: 1, reduced: 0, survival: 0.5 },
      riskDifference: 100,
    });
    // Two of four attempts, and two of three working children, drawn at random.
    expectClose([result.p, result.fisherP], [1 / 6, 1 / 3]);
    expect(await refusal(entryFor(TABLES, modes({ mode: "timeot", goal: "faster" })))).toMatch(
      /Did you mean "timeout"/,
    );
    expect(await refusal(entryFor(TABLES, modes({ mode: "timeout", goal: "fastr" })))).toMatch(
      /Did you mean "faster"/,
    );
  });

  test("a user's mode, from transcripts; an agent without any is unknown", async () => {
    const transcript = (agent: string, task: number, text: string) => ({
      [`${agent}/predictions/0/${swe(task)}.md`]: text,
    });
    const tree = {
      ...RUN,
      ...transcript("a", 3, "ran out of 9 turns"),
      ...transcript("a", 1, "ran out of turns"),
      ...transcript("c", 4, "fine"),
    };
    const results = await planOn(tree, {
      analyses: [
        {
          id: "x",
          ...modes({ mode: "turns", goal: "solve_empty_patches", pattern: "out of*turns" }),
        },
      ],
    });
    expect(results.analyses[0].pooled[0]).toMatchObject({
      withGoal: { changes: [-12.5] },
      without: { attempts: 1 },
      unknown: 3,
    });
    expect(warning(results, "missing-transcripts")).toMatch(/7 failed tasks/);
  });

  test("a pattern is found wherever the chunks split the lines", () => {
    const text = fc.string({
      unit: fc.constantFrom("a", "b", "é", "x", "\n", "\n", "aé b"),
      maxLength: 30,
    });
    fc.assert(
      fc.property(
        text,
        fc.integer({ min: 1, max: 9 }),
        fc.integer({ min: 1, max: 3 }),
        (transcript, size, inARow) => {
          const pattern = new LinePattern("aé*b", inARow);
          const bytes = Buffer.from(transcript);
          for (let at = 0; at < bytes.length; at += size) {
            pattern.write(bytes.subarray(at, at + size));
          }
          const lines = transcript
            .split("\n")
            .map((line) => Number(/aé.*b/.test(line)))
            .join("");
          expect(pattern.found).toBe(lines.includes("1".repeat(inARow)));
        },
      ),
      { numRuns: 3000 },
    );
  });
});

describe("the verdict on a failure mode", () => {
  interface Attempt {
    run: number;
    parent: number;
    goal: boolean;
    reduced: boolean;
  }

  async function judge(attempts: Attempt[]) {
    const parents = new Set(attempts.map(({ run, parent }) => `${run},p${parent},t,0,slow\n`));
    const children = attempts.map(
      ({ run, reduced }, i) => `${run},c${i},t,0,${reduced ? "" : "slow"}\n`,
    );
    const revisions = attempts.map(
      ({ run, parent, goal }, i) => `${run},p${parent},c${i},${goal ? "hurry" : ""}\n`,
    );
    const tree = {
      "revisions.csv": `run,parent,child,goal\n${revisions.join("")}`,
      "outcomes.csv": `run,agent,task,score,mode\n${[...parents, ...children].join("")}`,
    };
    const request = { id: "x", kind: "modes", modes: [{ mode: "slow", goal: "hurry" }] };
    const results = await planOn(tree, { analyses: [request] });
    const [entry] = results.analyses;
    return { entry, answer: modesPresenter.view(entry, results).answer };
  }

  const attemptsOf = (length: number, attempt: (index: number) => Omit<Attempt, "run">) =>
    Array.from({ length }, (_, index) => ({ run: 1, ...attempt(index) }));

  test("the test among siblings and Holm's adjustment agree with R", async () => {
    const { attempts, pooledSiblingP, siblingP, siblingPAdjusted, pAdjusted } = oracle.modes;
    const { entry } = await judge(attempts);
    const byRun = entry.runs.map(({ result }) => result[0]);
    expectClose(entry.pooled[0].siblings.p, pooledSiblingP);
    expectClose(
      byRun.map(({ siblings }) => siblings.p),
      siblingP,
    );
    expectClose(
      byRun.map(({ siblings }) => siblings.pAdjusted),
      siblingPAdjusted,
    );
    expectClose(
      byRun.map((result) => result.pAdjusted),
      pAdjusted,
    );
  });

  test("a goal that merely goes to the parents with most to lose is no yes", async () => {
    // Every child of parent 0 improves, and none of parent 1, whatever its goal.
    const { entry, answer } = await judge(
      attemptsOf(20, (i) => ({
        parent: i % 2,
        goal: i < 16 === (i % 2 === 0),
        reduced: i % 2 === 0,
      })),
    );
    expect(entry.pooled[0].p).toBeLessThan(0.05);
    expect(entry.pooled[0]).toMatchObject({
      siblings: { p: 1 },
      verdict: { answer: "no-evidence" },
    });
    expect(answer).toMatch(/no evidence/);
  });

  test("only children get no verdict, and the same children as siblings do", async () => {
    const outcome = (i: number) => ({ goal: i % 2 === 0, reduced: i % 2 === 0 });
    const alone = await judge(attemptsOf(12, (i) => ({ parent: i, ...outcome(i) })));
    expect(alone.entry.pooled[0]).toMatchObject({
      interpretation: "descriptive",
      verdict: { answer: "cant-tell" },
    });
    expect(alone.answer).toMatch(/Can't tell.*more attempts from each parent/);

    const paired = await judge(attemptsOf(12, (i) => ({ parent: i >> 1, ...outcome(i) })));
    expect(paired.entry.pooled[0]).toMatchObject({
      interpretation: "test",
      verdict: { answer: "yes" },
    });
    expectClose(paired.entry.pooled[0].siblings.p, 1 / 2 ** 6);
  });
});

describe("growth", () => {
  test("scores, noise, halves and lineage of a small archive", async () => {
    const { result } = (await entryFor(STUDY, { kind: "growth" })).runs[0];
    expect(result.scoreChanges).toMatchObject({ changes: [12.5, 25], noise: { measured: false } });
    expectClose(result.scoreChanges.noise.points, 100 * Math.sqrt((3 / 64 + 2 / 64) / 2));
    expect(result.viability).toMatchObject([
      { attempts: 1, viable: 1 },
      { attempts: 2, viable: 1 },
    ]);
    expect(result.standings.map(({ best, mean }) => [8 * best, 8 * mean])).toEqual([
      [2, 2],
      [3, 2.5],
      [4, 3],
      [4, 3],
    ]);
    expect(result.lineage.map(({ id, repaired }) => [id, repaired])).toEqual([
      ["p", undefined],
      ["a", true],
      ["b", false],
    ]);
  });

  test("noise is measured from repeats", async () => {
    const random = randomStream(1, "noise");
    const tasks = 400;
    const rows = ["p", "a", "b"].flatMap((agent) =>
      Array.from(
        { length: 3 * tasks },
        (_, i) =>
          `${agent},${i % tasks},${Number(random.uniform() < 0.2)},${Math.floor(i / tasks)}\n`,
      ),
    );
    const tree = {
      "revisions.csv": "parent,child\np,a\np,b\n",
      "outcomes.csv": `agent,task,score,repeat\n${rows.join("")}`,
    };
    const { noise } = (await entryFor(tree, { kind: "growth" })).runs[0].result.scoreChanges;
    expect(noise.measured).toBe(true);
    expectClose(noise.points, 100 * Math.sqrt((2 * 0.2 * 0.8) / 3 / tasks), 0.04);
  });

  test("the run that supplies the noise must exist", async () => {
    expect(await refusal(entryFor(STUDY, { kind: "growth", noiseFrom: "stdy" }))).toMatch(
      /Did you mean "study"/,
    );
  });
});

describe("selection alone", () => {
  const model: SelectionModel = {
    steps: [1, 1],
    workingRate: 1,
    parentRule: "latest",
    start: 0.5,
    tasks: 1e6,
    gain: 0,
    tau: 0,
    sigma: 0,
  };
  const meanBest = (change: Partial<SelectionModel>) => {
    const random = randomStream(1, "test");
    const changed = { ...model, ...change };
    return (
      mean(Array.from({ length: 40_000 }, () => simulateBests([changed], random)[0].at(-1))) - 0.5
    );
  };
  const half = 1 / Math.sqrt(2 * Math.PI);

  test.each([
    ["noise alone", { steps: [1], sigma: 0.1, workingRate: 0.5 }, 0.05 * half],
    // Spitzer's formula for the mean of a random walk's maximum.
    ["a random walk", { tau: 0.05 }, 0.05 * half * (1 + Math.SQRT1_2)],
    ["siblings of one step", { steps: [2], gain: 0.1 }, 0.1],
    ["a uniform parent", { gain: 0.1, parentRule: "random" }, 0.15],
    [
      "a parent by score",
      { gain: 0.1, parentRule: "score_prop" },
      0.1 + (0.1 * 0.7311) / (0.7311 + 0.5),
    ],
    [
      "DGM's parent",
      { gain: 0.1, parentRule: "score_child_prop" },
      0.1 + (0.1 * 0.7311) / (0.7311 + 0.25),
    ],
  ])("%s has the mean that theory gives", (_, change, expected) => {
    expect(Math.abs(meanBest(change) - expected)).toBeLessThan(0.001);
  });

  test("needs a parent rule, and takes every parameter from a plan", async () => {
    const tree = { ...STUDY, "outcomes.csv": outcomes({ p: "0001", a: "0011", b: "0111" }) };
    expect((await entryFor(tree, { kind: "selection" })).runs[0].result.reason).toMatch(
      /parent rule is unknown/,
    );
    const set = {
      simulations: 10,
      attempts: 5,
      attemptsPerStep: 2,
      workingRate: 1,
      parentRule: "latest",
      start: 0.1,
      tasks: 10,
      sdPoints: 0,
      noisePoints: 0,
    };
    const { result } = (
      await entryFor(tree, { kind: "selection", model: { ...set, gains: [10, 30] } })
    ).runs[0];
    expect(result).toMatchObject({
      parameters: set,
      best: 0.75,
      sweep: [{ atMost: 1 }, { atMost: 0 }],
    });
    expect(result.simulated.map(({ attempts }) => attempts)).toEqual([2, 4, 5]);
  });

  /** A parent and two children, each with one score on both tasks. */
  function archive(scores: number[], rule = "random"): Tree {
    const rows = scores.flatMap((score, i) =>
      [1, 2].map((task) => `${"pab"[i]},${task},${score}\n`),
    );
    return {
      "runs.csv": `run,draw,parent_rule\nstudy,none,${rule}\n`,
      "revisions.csv": "parent,child\np,a\np,b\n",
      "outcomes.csv": `agent,task,score\n${rows.join("")}`,
    };
  }

  async function simulate(tree: Tree, given: object = {}, input = {}) {
    const request = {
      id: "x",
      kind: "selection",
      model: { simulations: 50, gains: [0], ...given },
    };
    const results = await planOn(tree, { analyses: [request] }, input);
    const [entry] = results.analyses;
    return { result: entry.runs[0].result, ...selectionPresenter.view(entry, results) };
  }

  const GRADED = archive([0.41, 0.42, 0.44]);

  test("graded scores from 0 to 1 are simulated as they are, off the grid of tasks", async () => {
    const { result, answer } = await simulate(GRADED);
    const { start, sdPoints } = result.parameters;
    expectClose([start, result.best, sdPoints], [0.41, 0.44, Math.SQRT2]);
    const [low, high] = result.byNoise[0].band;
    expect(low).toBeGreaterThanOrEqual(0.41);
    expect(high).toBeGreaterThan(0.41);
    expect(high).toBeLessThan(0.46);
    expect(answer).toMatch(/the real best, 0.440, lies/);
  });

  test("graded scores stay out of the tables of pass rates", async () => {
    const idsOf = async (tree: Tree) => (await simulate(tree)).tables.map(({ id }) => id);
    expect(await idsOf(archive([0, 1, 0]))).toEqual(["selection", "selection-parameters"]);
    expect(await idsOf(GRADED)).toEqual(["selection-of-scores", "selection-parameters-of-scores"]);
  });

  test.each([
    [/don't all lie between 0 and 1/, archive([4.1, 4.2, 4.4]), {}],
    [/don't all lie between 0 and 1/, archive([-0.1, 0.2, 0.4]), {}],
    [/Lower scores are better/, GRADED, { lowerIsBetter: true }],
    [/no screen/, GRADED, { draw: "screened" }],
    [/"thompson", is not one/, archive([0, 1, 0], "thompson"), {}],
  ])("a run is not simulated where %s", async (reason, tree, input) => {
    expect((await simulate(tree, {}, input)).result).toEqual({
      reason: expect.stringMatching(reason),
    });
  });

  test.each([
    [/"thompson", not "latest"/, archive([0, 1, 0], "thompson"), { parentRule: "latest" }],
    [/another number of attempts/, GRADED, { attempts: 9 }],
    [/discards/, { ...GRADED, "revisions.csv": "parent,child,kept\np,a,no\np,b,yes\n" }, {}],
    [/merges/, { ...GRADED, "revisions.csv": "parent,child,other_parent\np,a,\np,b,a\n" }, {}],
  ])("no conclusion is drawn where %s", async (mismatch, tree, given) => {
    const { result, answer } = await simulate(tree, given);
    expect(result.mismatch).toMatch(mismatch);
    expect(answer).toMatch(mismatch);
    expect(answer).not.toMatch(/inside|above|below/);
  });
});

test("the progress bar waits, draws, and wipes itself", () => {
  let written = "";
  let time = 0;
  const bar = progressBar(
    (text) => {
      written += text;
    },
    () => time,
  );
  bar("Step", 1, 4);
  expect(written).toBe("");
  time = 1000;
  bar("Step", 2, 4);
  bar("Step", 4, 4);
  expect(written).toMatch(/^\rStep \[#{12}-{12}\] 50%\r +\r$/);
});
