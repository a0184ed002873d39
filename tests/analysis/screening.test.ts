import fc from "fast-check";
import { expect, test } from "vitest";
import { countsOf } from "../../src/analysis/directedness/counts-file.view.js";
import { times } from "../calibration/simulation.js";
import { expectClose, refusal } from "../support/checks.js";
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

/** Both agents pass 30 further tasks, and the parent is scored on each of them twice. */
const rescored = (score = "1") =>
  times(30, (i) => `p,u${i},${score}, c,u${i},${score}, p,u${i},${score},z`).join(" ");

test.each([
  [`${CLEAN} ${rescored()}`, {}, undefined],
  [`${CLEAN.replace("r,t4,0", "r,t4,1")} ${rescored()}`, {}, /1 rejected proposal repaired more/],
  [`${CLEAN.replace("r,t4,0", "r,t4,0.5")} ${rescored()}`, {}, /graded/],
  [`${CLEAN} p,t5,0,r ${rescored()}`, {}, /changed on 1 of 34 tasks/],
  [CLEAN, {}, /Too few tasks were scored twice.*\(3, where it takes 30\)/],
  ["", {}, /the log has no scores from that check/],
  [
    `${CLEAN} ${rescored()}`,
    { "runs.csv": "run,draw,same_tasks\nstudy,screened,false\n" },
    /tasks shown are not those evaluated/,
  ],
])("the test is exact only where the log shows it: %#", async (minibatches, more, obstacle) => {
  const { directedness } = (await analyzeTree(screened(minibatches, more))).pooled;
  expect(directedness.screening.exact).toBe(!obstacle);
  expect(directedness.interpretation).toBe(obstacle ? "descriptive" : "test");
  if (!obstacle) return;
  expect(directedness).toMatchObject({ anytimeValid: false, verdict: { answer: "cant-tell" } });
  expect(directedness.verdict.because).toMatch(obstacle);
});

test("a stated scale, rounding and lower-is-better change nothing", async () => {
  const tree = screened(`${CLEAN} ${rescored()}`);
  const withScores = async (pass: (row: number) => number, failure: number, options: object) => {
    let row = 0;
    const text = tree["outcomes.csv"].replace(/,([01]),/g, (_, score) =>
      score === "1" ? `,${pass(row++)},` : `,${failure},`,
    );
    return (await analyzeTree({ ...tree, "outcomes.csv": text }, options)).pooled.directedness;
  };
  const plain = await withScores(() => 1, 0, {});
  expect(plain).toMatchObject({ eligible: 1, screening: { exact: true } });
  expect(await withScores(() => 100, 0, { passAt: 100 })).toEqual(plain);
  expect(await withScores((row) => 1 - (row % 2) * 1e-16, 0, {})).toEqual(plain);
  expect(await withScores(() => 0, 1, { passAt: 0, lowerIsBetter: true })).toEqual(plain);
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

const countsBy = async (tree: Tree, parentScores?: "minibatches") =>
  (await analyzeTree(tree, { parentScores })).analyses[0].attempts[1].counts;

test("by minibatches, the parent's other tasks are those of its next proposals", async () => {
  // In full the parent fails t1 to t4. After c, for a, it passed t2; before c, for z, it failed t2.
  const tree = screened("p,t1,0,c c,t1,1,c p,t2,1,a p,t3,0,a p,t4,0,a p,t2,0,z p,t6,0,z", {
    "revisions.csv": "step,parent,child,shown\n0,p,z,t2|t6\n1,p,c,t1\n2,p,a,t2|t3|t4\n",
  });
  // The failures are then t3, t4 and t6, which the child passes.
  const byMinibatches = { others: 3, othersRepaired: 1, passes: 1, passesBroken: 0 };
  expect(await countsBy(tree)).toMatchObject({ others: 3, passes: 2, byMinibatches });
  expect(await countsBy(tree, "minibatches")).toMatchObject(byMinibatches);
});

test("by minibatches, a failure that alone put its minibatch in the log is left out", async () => {
  const tree = screened("p,t1,0,c c,t1,1,c p,t5,1,a p,t6,0,a p,t2,0,z p,t3,0,z", {
    "revisions.csv": "step,parent,child,shown\n0,p,z,t2|t3\n1,p,c,t1\n2,p,a,t5|t6\n",
  });
  expect((await countsBy(tree)).byMinibatches).toEqual({
    others: 2,
    othersRepaired: 1,
    passes: 1,
    passesBroken: 0,
  });
});

test("the comparison by minibatches against the product of its tables' chances", async () => {
  // One of two targets and one of three others are repaired: of the pairs of 5 that hold either
  // repair, 6 hold one and 1 holds both.
  const head =
    "targets,targets_repaired,others,others_repaired,passes,passes_shown,passes_broken," +
    "minibatch_others,minibatch_others_repaired,minibatch_passes,minibatch_passes_broken," +
    "same_tasks,graded,rescored,disagreed,rejected_better,all_targets,all_repaired";
  const row = (repaired: number) =>
    `2,${repaired},9,9,4,1,0,3,${2 - repaired},2,0,true,0,50,5,0,9,5\n`;
  const tree = { "counts.csv": `${head}\n${row(2)}${row(2)}${row(1)}` };
  const { directedness } = (await analyzeTree(tree, { alpha: 0.1 })).pooled;
  expectClose(directedness.screening.byMinibatches.p, (3 * 6 + 1) / 7 ** 3);
  expectClose(directedness.screening.byMinibatches.expected, (3 * 8) / 7);
  expect(directedness.p).toBeGreaterThan(0.5);
  expect(directedness.verdict.answer).toBe("yes");
  const impossible = { "counts.csv": `${head}\n${row(2).replace(",3,0,2,", ",3,4,2,")}` };
  expect(await refusal(analyzeTree(impossible))).toMatch(/minibatch columns.*more other failures/);
});

test("a flaw on any row of counts withdraws the run's verdict, and is written again", async () => {
  const head = "draw,targets,targets_repaired,others,others_repaired,flaw\n";
  const tree = (last: string) => ({
    "counts.csv": `${head}random,1,1,9,0,\nrandom,1,0,9,1,target-first\nrandom,1,1,9,0,${last}\n`,
  });
  const results = await analyzeTree(tree(""));
  expect(results.pooled.directedness).toMatchObject({
    flaw: "target-first",
    verdict: { answer: "cant-tell" },
  });
  expect(countsOf(results).match(/target-first/g)).toHaveLength(3);
  expect(await refusal(analyzeTree(tree("shared-draws")))).toMatch(/earlier row/);
});
