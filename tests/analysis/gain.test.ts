import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze, exportTables } from "../../src/index.js";
import { randomStream } from "../../src/stats/random.js";
import { tidy } from "../../src/tidy.js";
import { GAIN_WORLD, simulateGain } from "../calibration/gain-loop.js";
import { cli } from "../support/cli.js";
import { analyzeRuns } from "../support/engine.js";
import { folder, freshPath, hasShared, SHARED, under } from "../support/files.js";
import { analyzeTree, countsFile, outcomes, planOn, tasks } from "../support/tables.js";

/** Scores on 60 tasks: the first `passes` pass, and then each task in `flips` is turned over. */
const passing = (passes: number, ...flips: number[]) =>
  Array.from({ length: 60 }, (_, task) => Number(task < passes !== flips.includes(task))).join("");

const SEED = passing(15);
const CHURN = { a: passing(15, 0, 1, 50, 51, 52), b: passing(15, 2, 3, 4, 53, 54) };

/** Every agent but the seed is its child. */
const star = (children: Record<string, string>, seed = SEED) => ({
  "revisions.csv": `step,parent,child\n${Object.keys(children)
    .map((child, step) => `${step},seed,${child}\n`)
    .join("")}`,
  "outcomes.csv": outcomes({ seed, ...children }),
});

const LUCKY = star(CHURN);
const IMPROVED = star({ ...CHURN, c: passing(45, 5) });

const gainOf = async (tree, options = {}) => (await analyzeTree(tree, options)).runs[0].gain;

describe("from the scores that the loop selected on", () => {
  test("a lead within the churn of tasks is shrunk, and is no evidence", async () => {
    const gain = await gainOf(LUCKY);
    expect(gain).toMatchObject({ seed: "seed", best: "a", tasks: 60, basis: "model" });
    expect([gain.seedScore, gain.bestScore]).toEqual([15 / 60, 16 / 60]);
    expect(gain.observed).toBeCloseTo(1 / 60, 12);
    expect(gain.estimate).toBeLessThan(gain.observed / 2);
    expect(gain.verdict).toEqual({ answer: "no-evidence" });
  });

  test("a large lead is kept nearly whole", async () => {
    const gain = await gainOf(IMPROVED);
    expect(gain.verdict).toEqual({ answer: "yes" });
    expect(gain.estimate / (29 / 60)).toBeGreaterThan(0.9);
    expect(gain.agents.find(({ agent }) => agent === "c").chance).toBeGreaterThan(0.99);
    expect(gain.rescore).toEqual(["seed", "c"]);
  });

  test("the model rules nothing out", async () => {
    expect((await gainOf(LUCKY, { margin: 50 })).verdict.answer).toBe("no-evidence");
  });

  test("ten clean repairs among edits that each move one task are a gain, and the last one", async () => {
    const small = Array.from({ length: 20 }, (_, edit) => [`e${edit}`, passing(15, 5 + edit)]);
    const spent = [...small, ["c"]].map(([agent], edit) => `${agent},${edit + 1}\n`).join("");
    const gain = await gainOf({
      ...star({ ...Object.fromEntries(small), c: passing(25) }),
      "agents.csv": `agent,spent\nseed,0\n${spent}`,
    });
    expect(gain.verdict.answer).toBe("yes");
    expect(gain.interval[1]).toBeGreaterThan(10 / 60);
    expect(gain.cost.lastGain).toEqual({ agent: "c", spent: 21 });
  });

  test("the answer says so if the log names a best that another agent beats", () => {
    const named = folder({ ...IMPROVED, "runs.csv": "run,best_agent\nstudy,a\n" });
    const { stdout } = cli(["analyze", named, "--details"]);
    expect(stdout.replace(/\s+/g, " ")).toContain("Another agent, c, scored better.");
    expect(stdout.replaceAll("\n", " ")).toMatch(/c leads the seed by more .*: \+48\.3 points/);
  });

  test("where lower is better, the mirror of the scores gives the same gain", async () => {
    const mirrored = IMPROVED["outcomes.csv"].replace(/[01]$/gm, (score) => `${1 - Number(score)}`);
    const gain = await gainOf(
      { ...IMPROVED, "outcomes.csv": mirrored },
      { lowerIsBetter: true, passAt: 0 },
    );
    const plain = await gainOf(IMPROVED);
    expect(gain.best).toBe("c");
    expect(gain.bestScore).toBeCloseTo(1 - plain.bestScore, 12);
    expect(gain.estimate).toBeCloseTo(plain.estimate, 9);
  });

  test("a seed that is still the best has no gain", async () => {
    const gain = await gainOf(star({ b: CHURN.b, d: passing(10) }));
    expect(gain).toMatchObject({ best: "seed", observed: 0, verdict: { answer: "no-evidence" } });
  });

  test("an agent scored on few tasks is not the best, however well it did on them", async () => {
    expect((await gainOf(star({ ...CHURN, c: "11111" }))).best).toBe("a");
  });

  test("a gain on the very tasks that the editor saw gets no yes", async () => {
    const learnt = Array.from({ length: 30 }, (_, task) => `t${16 + task}`).join("|");
    const revisions = `step,parent,child,target\n1,seed,a,t60\n2,seed,b,t59\n3,seed,c,${learnt}\n`;
    const gain = await gainOf({ ...IMPROVED, "revisions.csv": revisions });
    expect(gain.shown.tasks).toBe(30);
    expect(gain.verdict.answer).toBe("cant-tell");
    expect(gain.verdict.because).toMatch(/may be memorised/);
  });

  test.each([
    ["few tasks", star({ a: "11111111", b: "00000000" }, "00000001"), /fewer than 10 tasks/],
    ["equal changes", star({ a: "1".repeat(20) }, "0".repeat(20)), /same amount on every task/],
    ["only the seed and the best", star({ c: passing(45, 5) }), /only agents that were chosen/],
    ["a gate", star({ c: passing(45), d: "0101", e: "1000", f: CHURN.b }), /dropped after a few/],
  ])("there is no verdict with %s", async (_, tree, because) => {
    const { verdict, interpretation } = await gainOf(tree);
    expect([verdict.answer, interpretation]).toEqual(["cant-tell", "descriptive"]);
    expect(verdict.because).toMatch(because);
    expect(verdict.remedy).toMatch(/--held-out/);
  });

  test("a lone child gets a verdict once the log is said to be whole", async () => {
    const { verdict } = await gainOf(star({ c: passing(45, 5) }), { allChildren: true });
    expect(verdict.answer).toBe("yes");
  });

  test("counts, two seeds and a filter each give a reason", async () => {
    expect((await gainOf(countsFile([[1, 1, 5, 2]]))).reason).toMatch(/Counts/);
    const twoSeeds = { ...LUCKY, "revisions.csv": "step,parent,child\n1,seed,a\n2,b,c\n" };
    expect((await gainOf(twoSeeds)).reason).toMatch(/several starting agents/);
    const arms = { ...LUCKY, "revisions.csv": "step,parent,child,arm\n1,seed,a,x\n2,seed,b,y\n" };
    const plan = { where: { arm: "x" }, analyses: [{ id: "g", kind: "gain" }] };
    expect((await planOn(arms, plan)).runs[0].gain.reason).toMatch(/filter/);
  });
});

describe("with held-out scores", () => {
  const withTest = (seed: string, best: string) => ({
    ...star({ ...CHURN, c: passing(45, 5) + best }, SEED + seed),
    "tasks.csv": tasks("split", "d".repeat(60) + "t".repeat(seed.length)).replace(/,t$/gm, ",test"),
  });

  test("they decide, even against the model", async () => {
    const gain = await gainOf(withTest("111100001100", "111100000011"));
    expect(gain).toMatchObject({
      basis: "held-out",
      tasks: 60,
      verdict: { answer: "no-evidence" },
    });
    expect(gain.heldOut).toMatchObject({ split: "test", tasks: 12, difference: 0, p: 1 });
    expect(gain.interval[0]).toBeGreaterThan(0);
  });

  test("they rule out a margin that lies above their limit", async () => {
    const tree = withTest("111100001100", "111100000011");
    const { upperBound } = (await gainOf(tree)).heldOut;
    const answerAt = async (margin) => (await gainOf(tree, { margin })).verdict.answer;
    expect(await answerAt(100 * upperBound + 0.1)).toBe("ruled-out");
    expect(await answerAt(100 * upperBound - 0.1)).toBe("no-evidence");
  });

  test.each([
    ["a loss that is the same on every task", () => "0.75,0.5", /same/],
    ["scores on two scales", (task) => `${task % 2},${task % 5 ? 0 : 100}`, /one scale/],
  ])("%s is no yes, whatever the model says", async (_, scoresAt, why) => {
    const rows = Array.from({ length: 40 }, (_, task) => `q${task},${scoresAt(task)}\n`);
    const file = join(folder({ "s.csv": `task,seed,best\n${rows.join("")}` }), "s.csv");
    const { verdict } = await gainOf(IMPROVED, { heldOutScores: file });
    expect(`${verdict.answer} ${verdict.because} ${verdict.remedy}`).toMatch(why);
    expect(verdict.answer).toBe("cant-tell");
  });

  test("a lead that the best's missing scores could undo is no yes", async () => {
    const gain = await gainOf(withTest("00000000" + "1".repeat(8), "11111111" + ".".repeat(8)));
    expect(gain.heldOut).toMatchObject({ tasks: 8, better: 8 });
    expect(gain.verdict.because).toMatch(/Some scores are missing/);
  });

  test("eight tasks lost and none won are a harm, with McNemar's p", async () => {
    const gain = await gainOf(withTest("111111111100", "000000001100"));
    expect(gain.heldOut.p).toBeCloseTo(2 / 2 ** 8, 12);
    expect(gain.verdict.answer).toBe("harm");
  });
});

test("the cost is counted from the last gain that is credible", async () => {
  const gain = await gainOf({
    ...star({ ...CHURN, c: passing(45, 5), d: passing(45, 6, 7, 50, 51) }),
    "agents.csv": "agent,spent\nseed,60\na,120\nb,180\nc,240\nd,300\n",
    "runs.csv": "run,total_spent,cost_unit\nstudy,400,calls\n",
  });
  expect(gain.best).toBe("d");
  expect(gain.cost).toEqual({
    unit: "calls",
    total: 400,
    atBest: 300,
    lastGain: { agent: "c", spent: 240 },
    sinceLastGain: 160,
  });
});

test("runs are not pooled, and their verdicts allow for their number", async () => {
  const results = await analyzeTree({ ...under("one", LUCKY), ...under("two", IMPROVED) });
  const [lucky, improved] = results.runs.map(({ gain }) => gain);
  expect(results.pooled.gain.reason).toMatch(/not pooled/);
  expect(improved.pAdjusted).toBe(2 * improved.p);
  expect(lucky.pAdjusted).toBe(lucky.p);
  expect(tidy(results).gain.array("best")).toEqual(["a", "c"]);
});

test("a plan that names no analyses still has none of gain, so its lock keeps its meaning", async () => {
  expect((await planOn(LUCKY, {})).runs[0].gain).toBeUndefined();
});

test("any loop's gain is coherent, and doesn't depend on the runs beside it", async () => {
  const worlds = fc.record({
    tasks: fc.integer({ min: 12, max: 40 }),
    edits: fc.integer({ min: 1, max: 15 }),
    noise: fc.constantFrom(0, 0.5),
    graded: fc.boolean(),
    merges: fc.constantFrom(0, 0.3),
    targeted: fc.boolean(),
  });
  const plan = { analyses: [{ id: "gain", kind: "gain" }] };
  const property = fc.asyncProperty(worlds, fc.nat(), async (world, seed) => {
    const { run } = simulateGain({ ...GAIN_WORLD, ...world }, randomStream(seed, "property"));
    const { gain } = (await analyzeRuns([run], plan)).runs[0];
    expect(gain.observed).toBeCloseTo(gain.bestScore - gain.seedScore, 12);
    expect(gain.observed).toBe(Math.max(0, gain.observed));
    const best = gain.agents.find(({ agent }) => agent === gain.best);
    expect(best.observed).toBeCloseTo(gain.observed, 12);
    if (gain.estimate === undefined) return;
    expect(gain.agents.reduce((total, { chance }) => total + chance, 0)).toBeCloseTo(1, 9);
    expect(gain.interval[0]).toBeLessThanOrEqual(gain.estimate);
    expect(gain.interval[1]).toBeGreaterThanOrEqual(gain.estimate);
    if (gain.verdict.answer === "yes") expect(gain.interval[0]).toBeGreaterThan(0);
    const beside = await analyzeRuns([{ ...run, name: "other" }, run], plan);
    expect(beside.runs[1].gain.interval).toEqual(gain.interval);
  });
  await fc.assert(property, { numRuns: 30, seed: 1 });
});

describe("--require", () => {
  const statusOf = (tree, ...flags) => cli(["analyze", folder(tree), "--json", ...flags]);

  test("exits with 0 on a yes", () => {
    expect(statusOf(IMPROVED, "--require", "gain").status).toBe(0);
  });

  test("exits with 1 otherwise, says why, and still prints the results", () => {
    const { status, stdout, stderr } = statusOf(LUCKY, "--require", "gain,directedness");
    expect(status).toBe(1);
    expect(stderr).toMatch(/not met: gain\. No evidence\.\n.*not met: directedness\. \w/);
    expect(JSON.parse(stdout).runs[0].gain.best).toBe("a");
  });

  test("asks a gain of every run", () => {
    const both = { ...under("one", LUCKY), ...under("two", IMPROVED) };
    const { status, stderr } = statusOf(both, "--require", "gain");
    expect(status).toBe(1);
    expect(stderr.match(/not met: .*/g)).toEqual(["not met: gain in one. No evidence."]);
  });

  test("given twice, asks for both", () => {
    expect(statusOf(IMPROVED, "--require", "spread", "--require", "gain").status).toBe(1);
  });

  test("refuses a question that it doesn't know", () => {
    expect(statusOf(IMPROVED, "--require", "gains").status).toBe(2);
  });

  test("is not met by a plan that doesn't ask", () => {
    const cwd = folder({ ...under("data", IMPROVED), "plan.yaml": "version: 1\ninputs: [data]\n" });
    const { status, stderr } = cli(["run", "plan.yaml", "--require", "gain"], cwd);
    expect(status).toBe(1);
    expect(stderr).toMatch(/not met: gain\. The plan doesn't ask for it\./);
  });
});

describe.skipIf(!hasShared)("on the shared logs", () => {
  const CASES = join(SHARED, "../cases/statistics");

  test("DGM's archive gained, and its chain shows no gain", async () => {
    const [archive, chain] = (await analyze(join(SHARED, "dgm-swe"))).runs.map(({ gain }) => gain);
    expect([archive.observed, archive.verdict.answer]).toEqual([17 / 58, "yes"]);
    // A dense Gibbs sampler with other priors gave +26 [+17, +34], and +3 [-4, +9].
    expect(Math.abs(archive.estimate - 0.26)).toBeLessThan(0.04);
    expect(Math.abs(chain.estimate - 0.03)).toBeLessThan(0.04);
    expect(chain.verdict.answer).toBe("no-evidence");
  });

  test("edits that do nothing lead by 15 points, which is no evidence", async () => {
    const { gain } = (await analyze(join(CASES, "gepa-inert-edits"))).pooled;
    expect([gain.observed, gain.verdict.answer]).toEqual([0.15, "no-evidence"]);
  });

  test("the graded run says that the editor saw those tasks", () => {
    const { stdout } = cli(["analyze", join(CASES, "gepa-graded"), "--same-tasks", "--details"]);
    expect(stdout.replaceAll("\n", " ")).toMatch(/The editor saw \d+ of the tasks.*an upper one/);
  });

  test.each(["gepa/aime", "gepa/bleve", "dgm-swe"])("%s has its export's gain", async (name) => {
    const tables = freshPath();
    await exportTables(join(SHARED, name), tables);
    const gainsIn = async (path) => (await analyze(path)).runs.map(({ gain }) => gain);
    expect(await gainsIn(tables)).toEqual(await gainsIn(join(SHARED, name)));
  });
});
