import fc from "fast-check";
import { expect, test } from "vitest";
import { expectClose, refusal, warning } from "../support/checks.js";
import type { Tree } from "../support/files.js";
import { analyzeTree, outcomes } from "../support/tables.js";

const subsets = (items: number[], size: number): number[][] =>
  size === 0
    ? [[]]
    : items.flatMap((item, i) =>
        subsets(items.slice(i + 1), size - 1).map((rest) => [item, ...rest]),
      );

test("p and the expected count against every minibatch that would have been accepted", async () => {
  const bits = fc.array(fc.nat(1), { minLength: 8, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(bits, bits, fc.integer({ min: 1, max: 4 }), async (before, after, size) => {
      const tally = (tasks: number[], was: number, is?: number) =>
        tasks.filter((t) => before[t] === was && (is === undefined || after[t] === is)).length;
      const allTasks = [...before.keys()];
      const shown = [...Array(size).keys()];
      const accepted = (tasks: number[]) => tally(tasks, 0, 1) > tally(tasks, 1, 0);
      const tree = {
        "revisions.csv": `parent,child,shown\np,c,${shown.map((t) => `t${t + 1}`).join("|")}\n`,
        "outcomes.csv": outcomes({ p: before.join(""), c: after.join("") }),
      };
      const { directedness } = (await analyzeTree(tree, { draw: "screened" })).pooled;
      if (!accepted(shown) || tally(shown, 0) === tally(allTasks, 0)) {
        expect(directedness.eligible).toBe(0);
        return;
      }
      const repairs = subsets(allTasks, size)
        .filter((minibatch) => tally(minibatch, 0) === tally(shown, 0) && accepted(minibatch))
        .map((minibatch) => tally(minibatch, 0, 1));
      expectClose(
        directedness.p,
        repairs.filter((x) => x >= tally(shown, 0, 1)).length / repairs.length,
      );
      expectClose(directedness.expected, repairs.reduce((a, b) => a + b) / repairs.length);
    }),
    { numRuns: 300 },
  );
});

const FULL = outcomes({ p: "000011", c: "110011" })
  .replaceAll("\n", ",\n")
  .replace("score,", "score,screening");
const screened = (minibatches: string, more: Tree = {}) => ({
  "runs.csv": "run,draw\nstudy,screened\n",
  "revisions.csv": "step,parent,child,shown\n1,p,c,t1|t3|t5\n2,p,r,t4\n",
  "outcomes.csv": FULL + minibatches.replaceAll(" ", "\n"),
  ...more,
});
const CLEAN = "p,t1,0,c c,t1,1,c p,t4,0,r r,t4,0,r";

test.each([
  [CLEAN, {}, undefined],
  [CLEAN.replace("r,t4,0", "r,t4,1"), {}, /1 rejected proposal repaired more/],
  [CLEAN.replace("r,t4,0", "r,t4,0.5"), {}, /graded/],
  [`${CLEAN} p,t5,0,r`, {}, /changed on 1 of 4 tasks/],
  ["", {}, /no agent ran a task twice/],
  [
    CLEAN,
    { "runs.csv": "run,draw,same_tasks\nstudy,screened,false\n" },
    /random samples of one population/,
  ],
])("the test is exact only where the log shows it: %#", async (minibatches, more, doubt) => {
  const results = await analyzeTree(screened(minibatches, more));
  expect(results.pooled.directedness.screening.exact).toBe(!doubt);
  expect(warning(results, "screening-approximate")).toMatch(doubt ?? /^$/);
});

test("shown tasks take their minibatch scores, and all proposals are counted", async () => {
  const { directedness } = (await analyzeTree(screened(`${CLEAN} c,t3,1,c`))).pooled;
  expect(directedness).toMatchObject({
    targets: 2,
    repaired: 2,
    allProposals: { targets: 3, repaired: 2 },
  });
});

test("screened counts never come back as random", async () => {
  const head = "targets,targets_repaired,others,others_repaired";
  const counts = (text: string, options = {}) => analyzeTree({ "counts.csv": text }, options);
  const { pooled } = await counts(`${head},passes,passes_shown,passes_broken\n1,1,9,0,5,1,0\n`);
  expect(pooled).toMatchObject({
    draw: "screened",
    directedness: { p: 1, screening: { exact: false } },
  });
  expect(await refusal(counts(`draw,${head}\nscreened,1,1,9,0\n`))).toMatch(/needs passes/);
  expect(await refusal(counts(`${head}\n1,1,9,0\n`, { draw: "screened" }))).toMatch(
    /lack what a screened test needs/,
  );
  expect(
    await refusal(counts(`${head},passes,passes_shown,passes_broken\n1,0,9,0,5,1,0\n`)),
  ).toMatch(/repairs more of the tasks shown/);
});

test("by minibatches, the parent's other tasks are those of its next proposals", async () => {
  // The parent fails t2 and t4 in full. For the proposal r it passed t2 and failed t4; for b, before c, it failed t2.
  const tree = screened(`${CLEAN} p,t2,1,r p,t2,0,b p,t6,0,b`, {
    "revisions.csv": "step,parent,child,shown\n0,p,b,t2|t6\n1,p,c,t1\n2,p,r,t2|t4\n",
  });
  const countsBy = async (parentScores: "full" | "minibatches") =>
    (await analyzeTree(tree, { parentScores })).analyses[0].attempts[1].counts;
  expect(await countsBy("full")).toMatchObject({ others: 3, othersRepaired: 1, passes: 2 });
  // The failures are now t4, and t6, which the child passes.
  expect(await countsBy("minibatches")).toMatchObject({ others: 2, othersRepaired: 1, passes: 1 });
});
