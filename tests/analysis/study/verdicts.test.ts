import { describe, expect, test } from "vitest";
import { presentationOf } from "../../../src/analysis/presentation.view.js";
import { expectClose, refusal } from "../../support/checks.js";
import { outcomes, planOn } from "../../support/tables.js";

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

/** Values spread evenly from centre − 1 to centre + 1. */
const around = (centre: number, count: number) =>
  times(count, (index) => centre - 1 + (2 * index) / (count - 1));

/** One task, on which each unit's child in arm x outscores that in arm y by its difference. */
function scoreStudy(differences: number[], scale = 1) {
  const revisions = differences.flatMap((_, unit) =>
    ["x", "y"].map((arm) => `p,${arm}${unit},${arm},${unit},${unit % 2}\n`),
  );
  const scores = differences.map(
    (difference, unit) => `x${unit},t,${scale * (50 + difference)}\ny${unit},t,${scale * 50}\n`,
  );
  return {
    "revisions.csv": `parent,child,arm,unit,half\n${revisions.join("")}`,
    "outcomes.csv": `agent,task,score\np,t,${scale * 40}\n${scores.join("")}`,
  };
}

/** Each unit is "10" if only arm x repaired its target, "01" if only y did, and so on. */
function repairStudy(units: string[], unitsPerTarget = 1) {
  const agents = { p: "0".repeat(units.length) };
  const revisions = units.flatMap((repairs, unit) =>
    ["x", "y"].map((arm, index) => {
      const target = Math.floor(unit / unitsPerTarget);
      agents[arm + unit] = ".".repeat(target) + repairs[index];
      return `p,${arm}${unit},t${target + 1},${arm},${unit}\n`;
    }),
  );
  return {
    "revisions.csv": `parent,child,target,arm,unit\n${revisions.join("")}`,
    "outcomes.csv": outcomes(agents),
  };
}

const H = {
  id: "H",
  measure: "score-change",
  pairedBy: ["unit"],
  contrast: [
    { weight: 1, where: { arm: "x" } },
    { weight: -1, where: { arm: "y" } },
  ],
};
const REPAIR = { measure: "target-repair" };

async function tested(tree, change = {}, plan = {}, input = {}) {
  const hypotheses = [{ ...H, ...change }];
  const results = await planOn(tree, { resamples: 2000, hypotheses, ...plan }, input);
  return { ...results.hypotheses![0], text: presentationOf(results).hypotheses!.answers[0].text };
}

describe("a hypothesis", () => {
  test.each([
    ["yes", around(2, 20), {}, /evidence of a value above 0/],
    ["yes", around(-2, 20), {}, /, evidence of a value below 0/],
    ["yes", around(-2, 20), { alternative: "less" }, /, evidence of a value below 0/],
    ["no-evidence", around(-2, 20), { alternative: "greater" }, /no evidence of a value above 0/],
    ["no-evidence", around(0, 20), { margin: 0.1 }, /0.1 score units either way is not ruled out/],
    ["ruled-out", around(0, 20), { margin: 1 }, /1 score units either way is ruled out/],
    [
      "ruled-out",
      around(-2, 20),
      { alternative: "greater", margin: 1 },
      /\+1 .* or more is ruled out/,
    ],
    ["yes", around(2, 20), { margin: 5 }, /above 0 .* but a difference of 5 .* is ruled out/],
    ["cant-tell", around(2, 4), {}, /Only 4 clusters showed any difference/],
    ["cant-tell", around(2, 8), {}, /With 8 clusters, any result could come from/],
    ["cant-tell", around(0.33, 20), {}, /significant, but not small enough/],
  ])("gets %s: %#", async (answer, differences, change, text) => {
    const result = await tested(scoreStudy(differences), change);
    expect(result.verdict.answer).toBe(answer);
    expect(result.interpretation).toBe(answer === "cant-tell" ? "descriptive" : "test");
    expect(result.text).toMatch(text);
  });

  test("that is too fragile for a verdict is still significant, and more clusters settle it", async () => {
    expect(await tested(scoreStudy(around(0.33, 20)))).toMatchObject({ significant: true });
    expect((await tested(scoreStudy(around(0.33, 60)))).verdict).toEqual({ answer: "yes" });
  });

  test("needs a smaller p against a long tail than with it", async () => {
    const tail = times(60, (index) => -Math.log((index + 0.5) / 60) - 1);
    const answerFor = async (differences: number[]) =>
      (await tested(scoreStudy(differences), { alternative: "greater" })).verdict.answer;
    expect(await answerFor(tail.map((value) => 0.235 + value))).toBe("yes");
    expect(await answerFor(tail.map((value) => 0.235 - value))).toBe("cant-tell");
  });

  test("says when the resamples are too few for its level", async () => {
    const plan = { resamples: 100, alpha: 0.01 };
    const tree = scoreStudy(around(2, 60));
    expect((await tested(tree, {}, plan)).verdict.remedy).toBe("Raise resamples.");
    expect((await tested(tree, {}, { ...plan, resamples: 1000 })).verdict.answer).toBe("yes");
  });

  test("has no interval with five clusters, and a rough one with six", async () => {
    expect((await tested(scoreStudy(around(2, 5)))).absent.interval).toMatch(/at least 6/);
    expect(await tested(scoreStudy(around(2, 6)))).toMatchObject({
      interval: [1, 3],
      roughInterval: expect.stringMatching(/fewer than 30/),
    });
    expect((await tested(scoreStudy(around(2, 30)))).roughInterval).toBeUndefined();
  });

  test("of one repair against one is a sign test, which needs no allowance for skew", async () => {
    const result = await tested(repairStudy(times(6, () => "10")), REPAIR);
    expect(result).toMatchObject({ p: 2 / 64, verdict: { answer: "yes" } });
  });

  test("with no difference at all has no interval, and rules out a margin by an exact bound", async () => {
    const withUnits = (count: number) =>
      tested(repairStudy(times(count, () => "00")), { ...REPAIR, margin: 10 });
    const few = await withUnits(20);
    expect(few.interval).toBeUndefined();
    expect(few.verdict.because).toMatch(/No cluster showed any difference/);
    const many = await withUnits(30);
    expect(many.verdict.answer).toBe("ruled-out");
    expectClose(many.limits[1], 100 * (1 - 0.05 ** (1 / 30)), 1e-6);
  });

  test("counts units of one target once, unless the plan says that they are independent", async () => {
    const tree = repairStudy(
      times(24, () => "10"),
      8,
    );
    expect((await tested(tree, REPAIR)).verdict.because).toMatch(/one parent and target.* Only 3/);
    expect((await tested(tree, { ...REPAIR, clusterBy: ["unit"] })).verdict.answer).toBe("yes");
  });

  test("has no verdict where one evaluation of the parent enters every cluster", async () => {
    const result = await tested(scoreStudy(around(2, 40)), { contrast: H.contrast.slice(0, 1) });
    expect(result.verdict.because).toMatch(/share one evaluation of their parent/);
  });

  test("can't have a margin without a test", async () => {
    const job = tested(scoreStudy([1, 2]), { margin: 1, alternative: "none" });
    expect(await refusal(job)).toMatch(/asks for no test/);
  });
});

describe("graded scores", () => {
  test.each([1e-6, 1, 1e6])("keep their unit, on a scale of %s", async (scale) => {
    const result = await tested(scoreStudy(around(2, 12), scale), {}, { resamples: 5000 });
    expectClose(result.estimate, 2 * scale);
    expect(result).toMatchObject({ p: 2 / 2 ** 12, verdict: { answer: "yes" } });
    expect(result.text).not.toMatch(/points/);
  });

  test("are negated where lower is better", async () => {
    const result = await tested(scoreStudy(around(2, 12)), {}, {}, { lowerIsBetter: true });
    expectClose([result.estimate, ...result.termMeans], [-2, -12, -10]);
  });

  test("are never said to be unchanged by a count of passes", async () => {
    const result = await tested(scoreStudy(around(20, 40), 0.01), {
      measure: "net-change",
      margin: 50,
    });
    expect(result).toMatchObject({ estimate: 0, verdict: { answer: "cant-tell" } });
    expect(result.withinMargin).toBeUndefined();
    expect(result.text).toMatch(/scores are graded.* Use the measure score-change/);
  });

  test("have cell means of their own, in which a non-viable child changes nothing", async () => {
    const tree = {
      "revisions.csv": "parent,child,target\np,a,t1\np,,t2\n",
      "outcomes.csv": "task,p,a\nt1,0.1,0.9\nt2,0.2,0.4\nt3,0.6,0.5\n",
      "tasks.csv": "task,cause\nt1,rule\nt2,rule\nt3,other\n",
    };
    const names = [
      "score",
      "score-change",
      "target-score-change",
      "cause-score-change",
      "accuracy",
    ];
    const measures = names.map((measure) => ({ measure }));
    const { analyses } = await planOn(tree, { analyses: [{ id: "c", kind: "cells", measures }] });
    const { means } = analyses[0].groups[0].result;
    expectClose(
      means.slice(0, 4).map((mean) => mean.meanScore),
      [0.45, 0.15, 0.4, 0.25],
    );
    expect(means[0].meanPoints).toBeUndefined();
    expect(means[4]).toMatchObject({ meanPoints: 0, gradedMeasure: "score" });
  });
});

test("the groups of a paired analysis are one family", async () => {
  const paired = {
    id: "p",
    kind: "paired",
    measure: "score-change",
    factor: "arm",
    levels: ["y", "x"],
    pairedBy: ["unit"],
    by: ["half"],
  };
  const { analyses } = await planOn(scoreStudy(around(2, 12)), { analyses: [paired] });
  const adjusted = { p: 2 / 64, pAdjusted: 4 / 64, significant: false, family: ["0", "1"] };
  expect(analyses[0].groups).toMatchObject([{ result: adjusted }, { result: adjusted }]);
});

test("a cell's interval is wider where units share a target, and stays within 0 and 100", async () => {
  const cells = { id: "c", kind: "cells", where: { arm: "x" }, measures: [REPAIR] };
  const meanOf = async (unitsPerTarget: number) => {
    const tree = repairStudy(
      times(40, (unit) => (unit < 8 ? "10" : "00")),
      unitsPerTarget,
    );
    return (await planOn(tree, { analyses: [cells] })).analyses[0].groups[0].result.means[0];
  };
  const apart = await meanOf(1);
  const together = await meanOf(4);
  expect([apart.clusters, together.clusters]).toEqual([40, 10]);
  expect(apart.interval[0]).toBeGreaterThan(0);
  expect(together.interval[0]).toBe(0);
  expect(together.interval[1]).toBeGreaterThan(apart.interval[1] + 10);
});

describe("loops", () => {
  const LOOPS = {
    id: "l",
    kind: "loops",
    measure: "score-change",
    factor: "method",
    reference: "theirs",
    trajectory: ["loop"],
    split: "test",
  };

  /** Each loop keeps two children. The first is the better on val, and gains 100 more on test. */
  async function compared(gainsByMethod: Record<string, number[]>, change = {}) {
    let revisions = "step,parent,child,kept,method,loop\n";
    let scores = "agent,task,score\np,v,1.5\np,t,10\n";
    for (const [method, gains] of Object.entries(gainsByMethod)) {
      for (const [index, gain] of gains.entries()) {
        const loop = method + index;
        revisions += `1,p,${loop}a,true,${method},${loop}\n2,${loop}a,${loop}b,true,${method},${loop}\n`;
        scores += `${loop}a,v,3\n${loop}a,t,${110 + gain}\n${loop}b,v,2\n${loop}b,t,${10 + gain}\n`;
      }
    }
    const tree = {
      "revisions.csv": revisions,
      "outcomes.csv": scores,
      "tasks.csv": "task,split\nv,val\nt,test\n",
    };
    return (await planOn(tree, { analyses: [{ ...LOOPS, ...change }] })).analyses[0].groups[0]
      .result;
  }
  const theirs = around(0, 8);

  test.each([
    ["yes", around(3, 8), {}],
    ["harm", around(-3, 8), {}],
    ["no-evidence", around(0, 8), {}],
    ["ruled-out", around(0, 8), { margin: 2 }],
    ["cant-tell", around(0.9, 8), {}],
    ["cant-tell", around(30, 3), {}],
    ["cant-tell", around(3, 8), { bestOn: "test" }],
  ])("get %s: %#", async (answer, ours, change) => {
    const { comparisons } = await compared({ ours, theirs }, change);
    expect(comparisons[0].conclusion.answer).toBe(answer);
  });

  test("can end at the agent that is best on a split", async () => {
    const { methods } = await compared({ ours: [1, 2], theirs }, { bestOn: "val" });
    expect(methods[0]).toMatchObject({ gains: [101, 102], meanScore: 101.5 });
  });

  test("are adjusted over their comparisons", async () => {
    const { comparisons } = await compared({ a: around(0.8, 8), b: theirs, theirs });
    expect(comparisons[0].p).toBeLessThan(0.05);
    expectClose(comparisons[0].pAdjusted, 2 * comparisons[0].p);
    expect(comparisons[0]).toMatchObject({
      verdict: "inconclusive",
      conclusion: { answer: "no-evidence" },
    });
  });
});
