import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { growthPresenter } from "../../src/analysis/growth/view.js";
import { runPlan } from "../../src/index.js";
import oracle from "../oracles/dynamics.json" with { type: "json" };
import { expectClose } from "../support/checks.js";
import { hasShared, SHARED, type Tree } from "../support/files.js";
import { planOn } from "../support/tables.js";

const GROWTH = { analyses: [{ id: "growth", kind: "growth" }] };
const CHAIN = "step,parent,child\n1,1,2\n2,2,3\n3,3,4\n";

const growthIn = (results) => results.analyses[0].runs[0].result;
const viewOf = (results) => growthPresenter.view(results.analyses[0], results);
const growthOf = async (tree: Tree, input = {}) => growthIn(await planOn(tree, GROWTH, input));

/** The oracle's chain of four agents, with each score passed through `rescale`. */
function chain(rows = oracle.growth.scores, rescale = (score: number) => score): Tree {
  const lines = rows.map((row) => `${row.agent},${row.task},${rescale(row.score)},${row.again}\n`);
  return { "revisions.csv": CHAIN, "outcomes.csv": `agent,task,score,repeat\n${lines.join("")}` };
}

describe("growth of graded scores", () => {
  const { means, changes, sd, noise, boundFromFirstScores, scores } = oracle.growth;

  test("agrees with R", async () => {
    const growth = await growthOf(chain());
    expectClose(
      growth.lineage.map(({ meanScore }) => meanScore),
      means,
    );
    expectClose(growth.scores.standings.at(-1).best, Math.max(...means));
    const { scoreChanges } = growth.scores;
    expectClose(scoreChanges.changes, changes);
    expectClose([scoreChanges.sd, scoreChanges.noise.sd], [sd, noise]);
    expect(scoreChanges.noise).toMatchObject({ measured: true, rescored: 24, disagreed: 24 });

    const once = await growthOf(chain(scores.filter(({ again }) => again === 1)));
    expect(once.scores.scoreChanges.noise.measured).toBe(false);
    expectClose(once.scores.scoreChanges.noise.sd, boundFromFirstScores);
  });

  test("leaves the keys of passes to the passes", async () => {
    const growth = await growthOf(chain(), { passAt: 100 });
    const passes = scores.filter(({ agent, score }) => agent === 1 && score >= 100);
    expect(growth.standings[0].best).toBe(passes.length / 12);
    expect(growth.lineage[0].score).toBe(passes.length / 12);
  });

  test("keeps passes in the table growth, and gives scores their own", async () => {
    const [ofScores, ofPasses] = viewOf(await planOn(chain(), GROWTH, { passAt: 100 })).tables;
    const passes = scores.filter(({ agent, score }) => agent === 1 && score >= 100);
    expect([ofScores.id, ofPasses.id]).toEqual(["growth-of-scores", "growth"]);
    expect(ofScores.rows[0][1]).toMatchObject({ value: expect.closeTo(means[0], 9) });
    expect(ofPasses.rows[0][1]).toMatchObject({ value: passes.length / 12 });
  });

  test("where lower is better, the best is the lowest and a fall is a gain", async () => {
    const results = await planOn(chain(), GROWTH, { lowerIsBetter: true });
    const { standings, scoreChanges } = growthIn(results).scores;
    expectClose([standings[0].best, standings.at(-1).best], [means[0], Math.min(...means)]);
    expectClose(
      scoreChanges.changes,
      changes.map((change) => -change),
    );
    expect(scoreChanges.above).toBe(changes.filter((change) => change < 0).length);

    const [best] = viewOf(results).panels.find((panel) => panel?.name === "scores").plots;
    expect(best.y.title).toBe("Score (lower is better)");
    expectClose(best.lines[0].points.at(-1)[1], Math.min(...means));
  });

  test("follows any scale and offset", async () => {
    const exponent = fc.integer({ min: -9, max: 9 });
    const property = fc.asyncProperty(
      exponent,
      fc.integer({ min: -1e4, max: 1e4 }),
      async (power, offset) => {
        const scale = 10 ** power;
        const growth = await growthOf(chain(scores, (score) => scale * (score + offset)));
        const { standings, scoreChanges } = growth.scores;
        expectClose(standings.at(-1).best, scale * (Math.max(...means) + offset), 1e-8);
        expectClose([scoreChanges.sd, scoreChanges.noise.sd], [scale * sd, scale * noise], 1e-8);
      },
    );
    await fc.assert(property, { numRuns: 15 });
  });

  test("a child that differs only by rounding is level with its parent", async () => {
    const outcomes = "agent,task,score\np,1,0.1\np,2,0.7\na,1,0.3\na,2,0.5\n";
    const growth = await growthOf({
      "revisions.csv": "parent,child\np,a\n",
      "outcomes.csv": outcomes,
    });
    expect(growth.scores.scoreChanges).toMatchObject({ changes: [0], above: 0, below: 0 });
  });

  test("a small rise is printed with enough digits", async () => {
    const outcomes = "agent,task,score\np,1,2.6341\na,1,2.6348\n";
    const tree = { "revisions.csv": "parent,child\np,a\n", "outcomes.csv": outcomes };
    expect(viewOf(await planOn(tree, GROWTH)).answer).toContain("from 2.6341 to 2.6348");
  });

  test("each objective has its own growth and its own axes", async () => {
    const rows = scores.flatMap(({ agent, task, score, again }) => [
      `${agent},${task},${Number(agent > task)},${again},accuracy\n`,
      `${agent},${task},${score},${again},cost\n`,
    ]);
    const outcomes = `agent,task,score,repeat,scoring\n${rows.join("")}`;
    const plan = { ...GROWTH, scorings: ["accuracy", "cost"] };
    const tree = { "revisions.csv": CHAIN, "outcomes.csv": outcomes };
    const results = await planOn(tree, plan, { minimize: "cost" });
    expect(growthIn(results).scores).toBeUndefined();
    expect(growthIn(results).standings.at(-1).best).toBe(0.5);
    const [cost] = results.analyses[0].otherScorings;
    expectClose(cost.runs[0].result.scores.standings.at(-1).best, Math.min(...means));
    expect(viewOf(results).panels[0].plots.map(({ heading }) => heading)).toEqual(plan.scorings);
    // A scoring in the label would change the macro keys.
    const ofPasses = viewOf(results).tables.find(({ id }) => id === "growth");
    expect(ofPasses.rows.map(([label]) => label)).toEqual([results.runs[0].run]);
  });
});

describe("noise from minibatches", () => {
  /** Two children that equal their parent on 200 tasks. It is rescored on `shown`, and every fifth differs. */
  function screened(shown: number, sameTasks: boolean): Tree {
    const rows = (agent: string, tasks: number, score: (task: number) => number, screening = "") =>
      Array.from({ length: tasks }, (_, task) => `${agent},${task},${score(task)},${screening}\n`);
    const outcomes = [
      ...["p", "a", "b"].flatMap((agent) => rows(agent, 200, () => 0)),
      ...rows("p", shown, (task) => Number(task % 5 === 0), "a"),
      ...(sameTasks ? [] : rows("p", shown, (task) => Number(task % 5 < 2), "b")),
    ];
    return {
      "runs.csv": `run,draw,same_tasks\nstudy,screened,${sameTasks}\n`,
      "revisions.csv": "parent,child\np,a\np,b\n",
      "outcomes.csv": `agent,task,score,screening\n${outcomes.join("")}`,
    };
  }
  // A fifth of the pairs have the variance 1/2, and a change holds two evaluations of 200 tasks.
  const POINTS = 100 * Math.sqrt((2 * 0.1) / 200);

  test("is measured against the full evaluation, given enough of them", async () => {
    const { noise } = (await growthOf(screened(50, true))).scoreChanges;
    expect(noise).toEqual({
      points: expect.closeTo(POINTS, 9),
      measured: true,
      rescored: 50,
      disagreed: 10,
    });
    expect((await growthOf(screened(49, true))).scoreChanges.noise.measured).toBe(false);
  });

  test("with separate sets compares minibatches with each other, and says so", async () => {
    const results = await planOn(screened(50, false), GROWTH);
    const { noise } = growthIn(results).scoreChanges;
    expect(noise).toMatchObject({
      points: expect.closeTo(POINTS, 9),
      disagreed: 10,
      onOtherTasks: true,
    });
    expect(viewOf(results).answer).toContain("10 of 50 rescored training tasks");
  });
});

describe.skipIf(!hasShared)("GEPA's logs of a simulated editor", () => {
  const resultsFor = (name: string) =>
    runPlan({
      version: 1,
      inputs: [{ path: join(SHARED, "../cases/statistics", name), sameTasks: true }],
      ...GROWTH,
    });

  test.each([
    ["gepa-graded", /from 0.434 to 0.849\. 47 of 57 working children beat their parent/],
    ["gepa-single-task", /from 2.02 to 2.42\./],
  ])("%s rises as it did", async (name, finding) => {
    expect(viewOf(await resultsFor(name)).answer).toMatch(finding);
  });

  test("gepa-repeatable has no noise", async () => {
    const { noise } = growthIn(await resultsFor("gepa-repeatable")).scoreChanges;
    expect(noise).toEqual({ points: 0, measured: true, rescored: 400, disagreed: 0 });
  });
});
