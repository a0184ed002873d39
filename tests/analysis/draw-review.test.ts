// Designs in which the plain test of directedness goes wrong.
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import { expectClose } from "../support/checks.js";
import { hasShared, read, SHARED, folder } from "../support/files.js";
import { analyzeTree, outcomes, tasks } from "../support/tables.js";
import { shownFor } from "../support/terminal.js";
import { countsOf } from "../../src/analysis/directedness/counts-file.view.js";

const CASES = join(SHARED, "../cases/statistics");

/** Children of one parent that fails everything, each as its target's number and its scores. */
function siblings(children: [target: number | string, scores: string][]) {
  const rows = children.map(
    ([target], step) => `${step},p,c${step},${String(target).replace(/\d+/g, "t$&")}\n`,
  );
  const scores = children.map(([, passes], step) => [`c${step}`, passes]);
  return {
    "runs.csv": "run,draw\nstudy,random\n",
    "revisions.csv": `step,parent,child,target\n${rows.join("")}`,
    "outcomes.csv": outcomes({
      p: "0".repeat(children[0][1].length),
      ...Object.fromEntries(scores),
    }),
  };
}

const bits = (length: number) =>
  fc
    .array(fc.constantFrom("0", "1"), { minLength: length, maxLength: length })
    .map((digits) => digits.join(""));

const passesOnly = (passed: number[], length = 20) =>
  Array.from({ length }, (_, index) => Number(passed.includes(index + 1))).join("");

function permutations<Item>(items: Item[]): Item[][] {
  if (items.length < 2) return [items];
  return items.flatMap((item, index) =>
    permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]),
  );
}

const total = (values: number[]) => values.reduce((a, b) => a + b, 0);

describe("shared draws", () => {
  test("against enumeration of every sheet that could have been drawn", async () => {
    const TASKS = 12;
    const ARMS = 5;
    const sheet = fc.uniqueArray(fc.integer({ min: 1, max: TASKS }), {
      minLength: 3,
      maxLength: 3,
    });
    const scores = fc.array(bits(TASKS), { minLength: 3 * ARMS, maxLength: 3 * ARMS });
    await fc.assert(
      fc.asyncProperty(sheet, scores, async (targets, children) => {
        const drawOf = (child: number) => Math.floor(child / ARMS);
        const repairsUnder = (drawn: number[]) =>
          total(children.map((passes, child) => Number(passes[drawn[drawOf(child)] - 1])));
        const each = Array.from({ length: TASKS }, (_, task) => task + 1);
        const sheets = each.flatMap((a) => each.flatMap((b) => each.map((c) => [a, b, c])));
        const asLarge = sheets.filter((drawn) => repairsUnder(drawn) >= repairsUnder(targets));

        const tree = siblings(children.map((passes, child) => [targets[drawOf(child)], passes]));
        const { directedness } = (await analyzeTree(tree)).pooled;
        expect(directedness.sharedDraws).toEqual({ draws: 3, revisions: 3 * ARMS });
        expectClose(directedness.p, asLarge.length / sheets.length);
        expect(directedness.anytimeValid).toBe(false);
      }),
      { numRuns: 15 },
    );
  });

  test("a target that recurs by chance is no shared draw", async () => {
    const tree = siblings([1, 7, 1, 12, 9, 9, 4, 15].map((target) => [target, passesOnly([1, 2])]));
    const { directedness } = (await analyzeTree(tree)).pooled;
    expect(directedness.sharedDraws).toBeUndefined();
    expectClose(directedness.p, 1 - 0.9 ** 8 - 8 * 0.1 * 0.9 ** 7);
  });

  test("siblings with one set of several targets get no verdict", async () => {
    const tree = siblings([1, 2, 3].map((passed) => ["1|2|3", passesOnly([passed, 9])]));
    expect((await analyzeTree(tree)).pooled.directedness).toMatchObject({
      flaw: "shared-target-sets",
      interpretation: "descriptive",
    });
  });

  test.skipIf(!hasShared)(
    "five runs on one sheet: the draw is the unit, and counts give no verdict",
    async () => {
      const results = await analyze(join(CASES, "shared-targets"));
      const { sharedDraws, p, repaired, conditionalOddsRatio } = results.pooled.directedness;
      expect(sharedDraws).toEqual({ draws: 20, revisions: 100 });

      const rowsIn = (file: string) =>
        read(CASES, "shared-targets", file)
          .trim()
          .split(/\r?\n/)
          .slice(1)
          .map((row) => row.split(","));
      const scores = rowsIn("outcomes.csv");
      const pool = scores.filter(
        ([run, agent, , score]) => run === "run1" && agent === "p" && score === "0",
      );
      let chances = [1];
      for (const [, , , child] of rowsIn("revisions.csv").filter(([run]) => run === "run1")) {
        const passes = scores.filter(([, agent, , score]) => agent === child && score === "1");
        const next = new Array(chances.length + 5).fill(0);
        for (const [, , task] of pool) {
          const count = passes.filter((row) => row[2] === task).length;
          chances.forEach((chance, sum) => (next[sum + count] += chance / pool.length));
        }
        chances = next;
      }
      expectClose(p, total(chances.slice(repaired)));

      const fromCounts = (await analyze(folder({ "counts.csv": countsOf(results) }))).pooled
        .directedness;
      expect(fromCounts).toMatchObject({ flaw: "shared-draws", verdict: { answer: "cant-tell" } });
      expectClose(conditionalOddsRatio, fromCounts.conditionalOddsRatio);
    },
  );
});

test("runs that name their seeds differently may still share a sheet", async () => {
  const tree = siblings([3, 9, 14, 1, 20, 6].map((target) => [target, passesOnly([1, 2])]));
  const named = (name: string) => {
    const files = Object.entries(tree).map(([file, text]) => [
      file,
      text.replace(/\bp\b/g, `seed-${name}`).replace("study", name),
    ]);
    return folder(Object.fromEntries(files), name);
  };
  const { pooled } = await analyze([named("a"), named("b")]);
  expect(pooled.directedness.sharedDraws).toEqual({ draws: 6, revisions: 12 });
});

test("a chain that keeps its target gets no verdict", async () => {
  const agents = ["p", "a", "b", "c", "d"];
  const rows = agents.slice(1).map((child, step) => `${step},${agents[step]},${child},t1\n`);
  const scores = agents.map((agent, index) => [agent, passesOnly([index + 2])]);
  const { pooled } = await analyzeTree({
    "revisions.csv": `step,parent,child,target\n${rows.join("")}`,
    "outcomes.csv": outcomes(Object.fromEntries(scores)),
  });
  expect(pooled.directedness.flaw).toBe("target-inherited");
});

test("a target that is run more often than the rest gets no verdict, until the first run counts", async () => {
  const targets = [1, 2, 3, 4];
  const tree = siblings(targets.map((target) => [target, passesOnly([1, 9])]));
  const [header, ...rows] = tree["outcomes.csv"].trim().split("\n");
  const again = targets.map((target, step) => `c${step},t${target},1,2`);
  tree["outcomes.csv"] = [`${header},repeat`, ...rows.map((row) => `${row},1`), ...again].join(
    "\n",
  );
  const repeated = (await analyzeTree(tree, { repeats: "any" })).pooled.directedness;
  expect([repeated.flaw, repeated.amongSiblings]).toEqual(["target-repeated", undefined]);
  const notRandom = await analyzeTree(tree, { repeats: "any", draw: "not-random" });
  expect(notRandom.pooled.directedness.amongSiblings).toBeUndefined();
  const { directedness } = (await analyzeTree(tree, { repeats: "first" })).pooled;
  expect(directedness).toMatchObject({ repaired: 1, verdict: { answer: "no-evidence" } });
  expect(directedness.amongSiblings.p).toBe(1);
});

test("where hardly anything is repaired, ten targets rule out no more than ten coins would", async () => {
  const children = Array.from({ length: 10 }, (_, index): [number, string] => [
    index + 1,
    passesOnly(index === 0 ? [20] : []),
  ]);
  const { equivalence } = (await analyzeTree(siblings(children), { margin: 10 })).pooled
    .directedness;
  expectClose(equivalence.upperLimit, 100 * (1 - 0.05 ** (1 / 10) - 1 / 190), 1e-6);
  expect(equivalence.ruledOut).toBe(false);
});

describe("evaluation that is not blind to the target", () => {
  const stopped = (target: number): [number, string] => [
    target,
    "0".padStart(target, ".").padEnd(20, "."),
  ];

  test("the check counts excluded children too", async () => {
    const tree = siblings([[1, passesOnly([1, 5])], stopped(2), stopped(3)]);
    const { blindEvaluation, flaw } = (await analyzeTree(tree)).pooled.directedness;
    expect(blindEvaluation).toMatchObject({ targets: 3, evaluated: 3 });
    expectClose([blindEvaluation.expected, blindEvaluation.p], [1 + 2 / 20, 1 / 400]);
    expect(flaw).toBe("target-first");
  });

  test("where nearly every target was repaired it asks, and takes the answer", async () => {
    const tree = siblings([1, 2, 3, 4, 5].map((target) => [target, passesOnly([target, 20])]));
    const { verdict } = (await analyzeTree(tree)).pooled.directedness;
    expect(verdict.answer).toBe("cant-tell");
    expect(verdict.remedy).toMatch(/--draw screened.*--all-children/);
    const answerWith = async (options: object) =>
      (await analyzeTree(tree, options)).pooled.directedness.verdict.answer;
    expect(await answerWith({ allChildren: true })).toBe("yes");
    expect(await answerWith({ draw: "screened" })).toBe("cant-tell");
  });

  test.skipIf(!hasShared)(
    "a loop that tries the target first gets no verdict, nor do its counts",
    async () => {
      const results = await analyze(join(CASES, "target-first"));
      const refusal = { flaw: "target-first", interpretation: "descriptive", anytimeValid: false };
      expect(results.pooled.directedness).toMatchObject(refusal);
      expect(shownFor(results)).not.toMatch(/Yes\.|looked at as it grew/);
      const fromCounts = await analyze(folder({ "counts.csv": countsOf(results) }));
      expect(fromCounts.pooled.directedness).toMatchObject(refusal);
    },
  );

  test.skipIf(!hasShared)(
    "the real DGM logs pass both checks, with at most two warnings",
    async () => {
      const { pooled, warnings } = await analyze(join(SHARED, "dgm-swe"));
      expect(pooled.directedness.blindEvaluation.p).toBeCloseTo(0.28, 2);
      expect(pooled.directedness.sharedDraws).toBeUndefined();
      expect(pooled.directedness.verdict).toEqual({ answer: "no-evidence" });
      expect(warnings.length).toBeLessThanOrEqual(2);
    },
  );
});

test("the test among siblings, against enumeration of every way to deal out the targets", async () => {
  const child = fc.tuple(fc.integer({ min: 1, max: 6 }), bits(6));
  await fc.assert(
    fc.asyncProperty(fc.array(child, { minLength: 2, maxLength: 5 }), async (children) => {
      const targets = children.map(([target]) => target);
      const repairsUnder = (dealt: number[]) =>
        total(children.map(([, passes], index) => Number(passes[dealt[index] - 1])));
      const repairs = permutations(targets).map(repairsUnder);
      const { amongSiblings } = (await analyzeTree(siblings(children), { draw: "not-random" }))
        .pooled.directedness;
      if (new Set(targets).size === 1) return void expect(amongSiblings).toBeUndefined();
      const asLarge = repairs.filter((count) => count >= repairsUnder(targets));
      expectClose(amongSiblings.p, asLarge.length / repairs.length);
      expect(amongSiblings.expected).toBeCloseTo(
        total(repairs) / repairs.length / children.length,
        12,
      );
    }),
    { numRuns: 40 },
  );
});

test("an edit that repairs the whole category is directed, but not within the category", async () => {
  const tree = siblings([
    [1, "111000000000"],
    [2, "111000000000"],
    [5, "000011100000"],
    [10, "000000001101"],
    [8, "000011100000"],
    [11, "000000000111"],
  ]);
  const results = await analyzeTree({ ...tree, "tasks.csv": tasks("category", "xxxxyyyyzzzz") });
  const { p, withinCategory, verdict } = results.pooled.directedness;
  const fiveOfSix = (chance: number) => chance ** 6 + 6 * chance ** 5 * (1 - chance);
  expectClose([p, withinCategory.p], [fiveOfSix(3 / 12), fiveOfSix(3 / 4)]);
  expect(verdict.answer).toBe("yes");
  expect(shownFor(results)).toMatch(/may help the category and not the target/);
});

test.skipIf(!hasShared)(
  "with several targets, the bound in points is a difference of rates",
  async () => {
    const { pooled } = await analyze(join(SHARED, "cap-evolve"), {
      draw: "not-random",
      resamples: 100,
    });
    expect(pooled.directedness.upperBound.points).toBeCloseTo(4.19, 2);
  },
);
