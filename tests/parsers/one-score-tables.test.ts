import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { comparisonBlocks } from "../../src/analysis/compare/view.js";
import { presentationOf } from "../../src/analysis/presentation.view.js";
import { analyze, compare, exportTables, inspect, show } from "../../src/index.js";
import { digitsToTellApart } from "../../src/model/scores.js";
import { preciseScore, smallChange } from "../../src/report/number-text.js";
import { figuresIn } from "../../src/report/sections/analysis-sections.js";
import { expectClose, refusal, warning } from "../support/checks.js";
import { cli } from "../support/cli.js";
import { folder, freshPath, readTree, under, type Tree } from "../support/files.js";
import { expectRoundTrips } from "../support/round-trip.js";

const QUICK = { resamples: 100 };

/** A chain that keeps a child if it scores better. An empty score is a crash. */
function search(scores: (number | "")[], header: Record<string, unknown> = {}): Tree {
  const sign = header.lower_is_better ? -1 : 1;
  const revisions = ["step,parent,child,kept"];
  let best = 0;
  for (const [step, score] of scores.entries()) {
    if (step === 0) continue;
    const before = scores[best]!;
    const kept = score !== "" && (before === "" || sign * score > sign * before);
    revisions.push(`${step},a${best},a${step},${kept}`);
    if (kept) best = step;
  }
  const facts = { run: "search", metric: "loss", ...header };
  return {
    "revisions.csv": `${revisions.join("\n")}\n`,
    "agents.csv": `agent,score\n${scores.map((score, step) => `a${step},${score}\n`).join("")}`,
    "runs.csv": `${Object.keys(facts).join()}\n${Object.values(facts).join()}\n`,
  };
}

const SCORES = [0.9979, 0.9932, 1.005, "", 0.9901] as (number | "")[];
const LOWER = { lower_is_better: true };

describe("tables with one score an agent", () => {
  test("a crash has no score, and the run's own direction chooses the best", async () => {
    const { runs, grids } = await analyze(folder(search(SCORES, LOWER)), QUICK);
    expect(runs[0]).toMatchObject({ oneScore: true, draw: "none", attempts: 4, viable: 3 });
    expect(grids[0]!.best).toBe("a4");
    expect(grids[0]!.scores!.map(({ id }) => id)).toEqual(["a0", "a1", "a2", "a4"]);
  });

  test("runs of different metrics share no axis", async () => {
    const runs = {
      ...under("a", search(SCORES, { run: "a", ...LOWER })),
      ...under("b", search([3800, 3500, 3600], { run: "b", metric: "time", ...LOWER })),
    };
    const figures = figuresIn(presentationOf(await analyze(folder(runs), QUICK)));
    const plots = figures.flatMap(({ panels }) => panels).flatMap((panel) => panel.plots);
    expect(plots.map(({ axis, marks }) => [axis.title, marks.length]).sort()).toEqual([
      ["Gain (loss)", 1],
      ["Gain (time)", 1],
      ["Gain over the parent (loss)", 1],
      ["Gain over the parent (time)", 1],
    ]);
  });

  test("an option overrides the direction each way, and both together are refused", async () => {
    const lower = folder(search(SCORES, LOWER));
    const flipped = await analyze(lower, { ...QUICK, higherIsBetter: true });
    expect(flipped.grids[0]!.best).toBe("a2");
    expect(warning(flipped, "direction-overridden")).toContain("a lower score is better");
    const { grids } = await analyze(folder(search(SCORES)), { ...QUICK, lowerIsBetter: true });
    expect(grids[0]!.best).toBe("a4");
    const both = analyze(lower, { higherIsBetter: true, lowerIsBetter: true });
    expect(await refusal(both)).toContain("Give one of the two");
  });

  test("the export keeps repeats, held-out scores, code and the header", async () => {
    const tree = {
      ...search(SCORES, { ...LOWER, direction_inferred: 1, parents_inferred: 1, lost_attempts: 7 }),
      "agents.csv":
        "agent,score,repeat,split,code\na0,5,1,,x\na0,5.2,2,,x\na0,5.5,,test,x\na1,4,,,y\n" +
        "a2,4.1,,,y\na3,,,,\na4,3,,,z\na4,3.4,,test,z\n",
    };
    const source = await expectRoundTrips(folder(tree), {}, QUICK);
    const tables = freshPath();
    await exportTables(folder(tree), tables);
    expect(readdirSync(tables)).not.toContain("outcomes.csv");
    expect((await analyze(tables, QUICK)).warnings).toEqual(source.warnings);
    expect(warning(source, "history-lost")).toContain("7 attempts lost");
    expect(warning(source, "direction-inferred")).toContain("--higher-is-better");
    expect(warning(source, "parents-inferred")).not.toBe("");
  });

  test("held-out scores need no tasks, and survive an export", async () => {
    const tree = { ...search(SCORES, LOWER), "held-out.csv": "agent,score\nseed,1\nbest,0.99\n" };
    await expectRoundTrips(folder(tree), {}, QUICK);
    const { sinceSeed } = await show(folder(tree));
    expect(sinceSeed.at(-1)).toMatchObject({ split: "test", before: 1, after: 0.99 });
  });

  test("rows in memory give what files give", async () => {
    const { grids } = await analyze({
      revisions: [{ parent: "a", child: "b" }],
      agents: [
        { agent: "a", score: -2 },
        { agent: "b", score: -1 },
      ],
    });
    expect(grids[0]).toMatchObject({ best: "b", tasks: [] });
  });

  test("a run with outcomes leaves a column of scores unread, whatever it holds", async () => {
    const results = await analyze({
      revisions: [{ parent: "a", child: "b" }],
      outcomes: ["a", "b"].map((agent, score) => ({ agent, task: "t", score })),
      agents: [{ agent: "a", score: "poor" }],
    });
    expect(results.runs[0]!.oneScore).toBeUndefined();
    expect(warning(results, "unused-column")).toContain('"score"');
  });

  test("two scores of one evaluation are refused", async () => {
    const tree = { ...search([1, 2]), "agents.csv": "agent,score\na0,1\na1,2\na1,3\n" };
    expect(await refusal(inspect(folder(tree)))).toMatch(/row 4.*already has a score in row 3/);
  });

  test("a seed without a score is not the best", async () => {
    expect((await show(folder(search(["", -3, -2])))).best).toBe("a2");
  });

  test.each([{ metric: "time" }, LOWER])(
    "a run that differs by %o is not pooled",
    async (other) => {
      const runs = folder({
        ...under("a", search(SCORES)),
        ...under("b", search(SCORES.toReversed(), { run: "other", ...other })),
      });
      const { pooled } = await analyze(runs, { ...QUICK, sameBenchmark: true });
      expect(pooled.netChange.reason).toContain("measure different things");
    },
  );

  test("scores of 0 and 1 are no passes, and the report speaks of no task or target", () => {
    const out = freshPath();
    const args = ["analyze", folder(search([0, 1, 0, 1, 1])), "--dynamics", "--details"];
    const { stdout, stderr, status } = cli([...args, "--out", out]);
    expect([status, stderr.match(/\[[a-z-]+\]/g)]).toEqual([0, null]);
    expect(stdout).not.toMatch(/ points|%\)|Directedness|Spread|targets were|passes/);
    expect(stdout.match(/failure shown/g)).toHaveLength(1);
    for (const text of Object.values(readTree(out))) expect(String(text)).not.toContain("(whole)");
  });
});

describe("digits", () => {
  test("a small change is written out", () => {
    expect([-7e-5, 3.14e-6, 1e-9].map(smallChange)).toEqual([
      "-0.00007",
      "+0.00000314",
      "+1.00e-9",
    ]);
  });

  test.each([
    [
      [3818.25, 3818.5],
      ["3818.25", "3818.5"],
    ],
    [
      [1e-9, 1.001e-9],
      ["1e-9", "1.001e-9"],
    ],
    [
      [2.63586271, 2.63586293],
      ["2.63586271", "2.63586293"],
    ],
    [
      [-12345678, 0],
      ["-12345678", "0"],
    ],
  ])("%o print apart", (scores, texts) => {
    expect(scores.map((score) => preciseScore(score, digitsToTellApart(scores)))).toEqual(texts);
  });
});

describe("compare with one score an agent", () => {
  const sides = (run: string): [string, string] => [`${run}#seed`, `${run}#best`];

  test("without the noise it can't tell, and with it a lead must beat the picking", async () => {
    const run = folder(search(SCORES, LOWER));
    const unknown = await compare(...sides(run));
    expect(unknown.verdict.answer).toBe("cant-tell");
    expectClose(unknown.difference, 0.0078);
    expect(JSON.stringify(comparisonBlocks(unknown))).toContain("0.9901");
    const answerAt = async (noise: number) => (await compare(...sides(run), { noise })).verdict;
    expect((await answerAt(0)).answer).toBe("yes");
    expect((await answerAt(0.0002)).answer).toBe("yes");
    // Alone, this lead has a p of 0.03.
    expect((await answerAt(0.0025)).answer).toBe("cant-tell");
  });

  test("held-out repeats get Welch's test", async () => {
    const heldOut =
      "agent,repeat,score\nseed,1,1\nseed,2,2\nseed,3,3\nbest,1,7\nbest,2,8\nbest,3,9\n";
    const result = await compare(
      ...sides(folder({ ...search([1, 2, 3]), "held-out.csv": heldOut })),
    );
    expect(result).toMatchObject({ on: "held-out", test: "welch", verdict: { answer: "yes" } });
    // From R: t.test(7:9, 1:3).
    expectClose(result.p, 0.001826, 1e-3);
  });

  test("two folders of runs need the noise for a verdict, and one metric", async () => {
    const runsOf = (lead: number, header = {}): string =>
      folder(
        Object.assign(
          {},
          ...[0, 1, 2, 3, 4, 5].map((run) =>
            under(
              `r${run}`,
              search([0, lead + run / 100, -1], { run: `r${lead}-${run}`, ...header }),
            ),
          ),
        ) as Tree,
      );
    const answer = async (options: object) =>
      (await compare(runsOf(1), runsOf(5), { unpaired: true, ...options })).verdict;
    expect(await answer({})).toMatchObject({
      answer: "cant-tell",
      remedy: expect.stringContaining("--noise"),
    });
    expect((await answer({ noise: 0.1 })).answer).toBe("yes");
    expect((await answer({ noise: 10 })).answer).toBe("cant-tell");
    expect(await refusal(compare(runsOf(1), runsOf(5, { metric: "time" })))).toContain(
      "different things",
    );
  });
});
