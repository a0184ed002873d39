// Directedness, spread and sensitivity where scores are graded.
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze, sensitivity } from "../../src/index.js";
import { expectClose } from "../support/checks.js";
import { folder } from "../support/files.js";
import { analyzeTree, tasks } from "../support/tables.js";
import { shownFor } from "../support/terminal.js";

const TASKS = 6;
const ALL_TASKS = Array.from({ length: TASKS }, (_, task) => task);
const CATEGORIES = "xxxyyy";

interface Study {
  parent: number[];
  children: { targets: number[]; scores: number[] }[];
}

const mean = (values: number[]) => values.reduce((a, b) => a + b, 0) / values.length;

const tenths = (most: number) =>
  fc.array(
    fc.integer({ min: 1, max: most }).map((digit) => digit / 10),
    { minLength: TASKS, maxLength: TASKS },
  );

/** The parent fails every task. */
const studies = (mostTargets: number) =>
  fc.record({
    parent: tenths(9),
    children: fc.array(
      fc.record({
        targets: fc.subarray(ALL_TASKS, { minLength: 1, maxLength: mostTargets }),
        scores: tenths(10),
      }),
      { minLength: 1, maxLength: 3 },
    ),
  });

function treeOf({ parent, children }: Study, rescale = (score: number) => score) {
  const rowsOf = (agent: string, scores: number[]) =>
    scores.map((score, task) => `${agent},t${task + 1},${rescale(score)}\n`).join("");
  const revisions = children.map(
    ({ targets }, index) =>
      `${index},p,c${index},${targets.map((task) => `t${task + 1}`).join("|")}\n`,
  );
  return {
    "runs.csv": "run,draw\nstudy,random\n",
    "revisions.csv": `step,parent,child,target\n${revisions.join("")}`,
    "outcomes.csv": `agent,task,score\n${rowsOf("p", parent)}${children.map(({ scores }, index) => rowsOf(`c${index}`, scores)).join("")}`,
    "tasks.csv": tasks("category", CATEGORIES),
  };
}

function subsetsOf(size: number, from = ALL_TASKS): number[][] {
  if (size === 0) return [[]];
  return from.flatMap((task, index) =>
    subsetsOf(size - 1, from.slice(index + 1)).map((rest) => [task, ...rest]),
  );
}

/** A statistic's observed mean over the children, and its p over every draw of their targets. */
function enumerate(
  { parent, children }: Study,
  statistic: (changes: number[], targets: number[]) => number,
) {
  let sums = [0];
  let observed = 0;
  for (const { targets, scores } of children) {
    const changes = scores.map((score, task) => score - parent[task]);
    const values = subsetsOf(targets.length).map((drawn) => statistic(changes, drawn));
    sums = sums.flatMap((sum) => values.map((value) => sum + value));
    observed += statistic(changes, targets);
  }
  const p = sums.filter((sum) => sum >= observed - 1e-9).length / sums.length;
  return { difference: observed / children.length, p };
}

const ENUMERATING = { resamples: 10_000 };

test("directedness, against enumeration of every set of targets", async () => {
  await fc.assert(
    fc.asyncProperty(studies(3), async (study) => {
      const { difference, p } = enumerate(
        study,
        (changes, targets) =>
          mean(targets.map((task) => changes[task])) -
          mean(changes.filter((_, task) => !targets.includes(task))),
      );
      const { scores } = (await analyzeTree(treeOf(study), ENUMERATING)).pooled.directedness;
      expect(scores.difference).toBeCloseTo(difference, 12);
      expectClose(scores.p, p);
    }),
    { numRuns: 40 },
  );
});

test("spread, against enumeration of every target", async () => {
  await fc.assert(
    fc.asyncProperty(studies(1), async (study) => {
      const { difference, p } = enumerate(study, (changes, [target]) => {
        const isInside = (task: number) => CATEGORIES[task] === CATEGORIES[target];
        return (
          mean(changes.filter((_, task) => task !== target && isInside(task))) -
          mean(changes.filter((_, task) => !isInside(task)))
        );
      });
      const { scores } = (await analyzeTree(treeOf(study), ENUMERATING)).pooled.spread;
      expect(scores.difference).toBeCloseTo(difference, 12);
      expectClose(scores.p, p);
    }),
    { numRuns: 40 },
  );
});

test("a loss on another scale gives the same tests, in its own unit", async () => {
  await fc.assert(
    fc.asyncProperty(studies(1), fc.constantFrom(1e-6, 250), async (study, unit) => {
      const { pooled } = await analyzeTree(treeOf(study), ENUMERATING);
      const asLoss = treeOf(study, (score) => unit * (2 - score));
      const options = { ...ENUMERATING, lowerIsBetter: true, passAt: unit };
      const rescaled = (await analyzeTree(asLoss, options)).pooled;
      for (const quantity of ["directedness", "spread"]) {
        expectClose(rescaled[quantity].scores.p, pooled[quantity].scores.p);
        expect(rescaled[quantity].scores.difference / unit).toBeCloseTo(
          pooled[quantity].scores.difference,
          9,
        );
        expect(rescaled[quantity].verdict).toEqual(pooled[quantity].verdict);
      }
    }),
    { numRuns: 20 },
  );
});

/** Each child lifts its target's score, and no task comes to pass. */
const LIFTED: Study = {
  parent: ALL_TASKS.map(() => 0.2),
  children: [0, 1, 3, 5].map((target) => ({
    targets: [target],
    scores: ALL_TASKS.map((task) => (task === target ? 0.7 + target / 100 : 0.2)),
  })),
};

test("the verdict comes from the scores, where a threshold would see nothing", async () => {
  const results = await analyzeTree(treeOf(LIFTED));
  const { repaired, p, scores, verdict } = results.pooled.directedness;
  expect([repaired, p]).toEqual([0, 1]);
  expectClose(scores.p, (1 / TASKS) ** 4);
  expect(verdict).toEqual({ answer: "yes" });
  expect(shownFor(results)).toMatch(/Directedness, in scores/);
});

test("under unequal weights, the difference of a blind editor has a mean of 0 over the draw", async () => {
  const weights = [8, 1, 1, 1, 2, 1];
  const scores = [0.9, 0.1, 0.3, 0.2, 0.6, 0.4];
  const differences = await Promise.all(
    ALL_TASKS.map(async (target) => {
      const tree = treeOf({ parent: LIFTED.parent, children: [{ targets: [target], scores }] });
      const [header, ...rows] = tree["outcomes.csv"].trim().split("\n");
      const weighted = rows.map((row, index) => `${row},${weights[index] ?? ""}`);
      tree["outcomes.csv"] = [`${header},weight`, ...weighted].join("\n");
      return (await analyzeTree(tree)).pooled.directedness.scores.difference;
    }),
  );
  expect(differences[0]).toBeGreaterThan(0.1);
  expect(mean(differences.map((difference, task) => weights[task] * difference))).toBeCloseTo(
    0,
    12,
  );
});

test("under unequal weights, spread has a test and no interval", async () => {
  const children = ALL_TASKS.map((target) => ({
    targets: [target],
    scores: ALL_TASKS.map((task) => 0.1 + ((task * target) % 7) / 10),
  }));
  const tree = treeOf({ parent: LIFTED.parent, children });
  expect((await analyzeTree(tree)).pooled.spread.scores.interval).toHaveLength(2);
  const [header, ...rows] = tree["outcomes.csv"].trim().split("\n");
  const weighted = rows.map((row, index) => `${row},${[8, 1, 1, 1, 1, 1][index] ?? ""}`);
  tree["outcomes.csv"] = [`${header},weight`, ...weighted].join("\n");
  const { p, interval, absent } = (await analyzeTree(tree)).pooled.spread.scores;
  expect(p).toBeGreaterThan(0);
  expect([interval, absent.interval]).toEqual([undefined, expect.stringContaining("weights")]);
});

test("scores of up to 1e60 give the same test, and larger ones are refused", async () => {
  // Negative scores fail at every size, so the pool stays the same.
  const scaled = (unit: number) => analyzeTree(treeOf(LIFTED, (score) => unit * (score - 1)));
  const [plain, large] = await Promise.all([scaled(1), scaled(1e60)]);
  expectClose(large.pooled.directedness.scores.p, plain.pooled.directedness.scores.p);
  await expect(scaled(1e200)).rejects.toThrow(/task "t1": the score .* is too large/);
});

test("runs whose effects cancel differ, and rule out nothing", async () => {
  const runOf = (name: string, lift: number) => {
    const children = [0, 1, 2, 3, 4, 5, 2, 4].map((target, index) => ({
      targets: [(target + name.length) % TASKS],
      scores: ALL_TASKS.map((task) =>
        task === (target + name.length) % TASKS ? 0.5 + lift + index / 1000 : 0.5,
      ),
    }));
    const tree = treeOf({
      parent: LIFTED.parent,
      children: lift > 0 ? children : children.toReversed(),
    });
    return folder({ ...tree, "runs.csv": `run,draw\n${name},random\n` }, name);
  };
  const { pooled } = await analyze([runOf("up", 0.1), runOf("down", -0.1)], { scoreMargin: 0.08 });
  const { heterogeneity, equivalence } = pooled.directedness.scores;
  expect([heterogeneity.differ, equivalence.ruledOut]).toEqual([true, true]);
  expect(pooled.directedness.verdict).toEqual({ answer: "no-evidence" });
});

test("sensitivity follows the scores too", async () => {
  const results = await sensitivity(folder(treeOf(LIFTED)));
  const [asGiven] = results.analyses[1].result.specifications;
  expect(asGiven.scores).toMatchObject({
    p: results.pooled.directedness.scores.p,
    significant: true,
  });
  expect(shownFor(results)).toMatch(/The analysis as given is significant/);
});

test("a score within rounding of the threshold passes, and is not graded", async () => {
  const tree = treeOf({
    parent: ALL_TASKS.map(() => 0),
    children: [{ targets: [0], scores: [0.7 + 0.2 + 0.1, 0, 0, 0, 0, 0] }],
  });
  const { repaired, scores } = (await analyzeTree(tree)).pooled.directedness;
  expect(tree["outcomes.csv"]).toMatch(/0\.9999/);
  expect([repaired, scores]).toEqual([1, undefined]);
});
