import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyze, sensitivity } from "../../src/index.js";
import { sensitivityView } from "../../src/analysis/sensitivity/view.js";
import { expectClose } from "../support/checks.js";
import { folder, hasShared, ROOT, SHARED } from "../support/files.js";
import { planOn, STUDY } from "../support/tables.js";

async function entryOf(path: string, options = {}) {
  const { analyses, pooled } = await sensitivity(path, { resamples: 100, ...options });
  const entry = analyses.find(({ kind }) => kind === "sensitivity");
  const unavailable = entry.result.choices
    ?.filter((choice) => choice.unavailable)
    .map(({ choice }) => choice);
  const under = (name: string) =>
    entry.result.specifications.find(
      ({ departures }) =>
        departures.map(({ choice, level }) => `${choice}: ${level}`).join("; ") === name,
    );
  return {
    ...entry.result,
    view: sensitivityView(entry),
    unavailable,
    under,
    given: pooled.directedness,
  };
}

/** Two evaluations a task: 1 and 0 are scores, h is a half, e an error and m an empty patch. */
const SCORES = {
  p: "00 00 10 ee mm hh 00 11",
  a: "11 10 11 11 00 hh ee 11",
  b: "01 hh 00 00 11 11 00 11",
  c: "00 00 11 ee 11 00 11 00",
  d: "11 00 01 11 00 00 hh 11",
};
const CELLS = { 1: "1,", 0: "0,", h: "0.5,", e: ",error", m: "0,empty-patch" };
const RICH = {
  "revisions.csv": "parent,child,target\np,a,t1\np,b,t2\np,c,t7\nb,d,t4\n",
  "outcomes.csv": `agent,task,repeat,score,mode\n${Object.entries(SCORES)
    .flatMap(([agent, scores]) =>
      scores
        .split(" ")
        .flatMap((repeats, task) =>
          [...repeats].map((cell, i) => `${agent},t${task + 1},${i},${CELLS[cell]}\n`),
        ),
    )
    .join("")}`,
};

test("each combination of rules gives what analyze gives with those options", async () => {
  const path = folder(RICH);
  const { specifications } = await entryOf(path);
  const crossed = specifications.filter(
    ({ departures }) => !departures[0]?.choice.startsWith("without"),
  );
  expect(crossed).toHaveLength(2 * 2 * 4 * 2);
  expect(new Set(crossed.map(({ pooled }) => pooled.p)).size).toBeGreaterThan(10);
  for (const { departures, pooled } of crossed) {
    const options = Object.fromEntries(
      departures.map(({ choice, level }) =>
        choice === "pass at" ? ["passAt", +level] : [choice, level],
      ),
    );
    const { directedness } = (await analyze(path, { ...options, resamples: 100 })).pooled;
    for (const key of ["eligible", "repaired", "expected", "p"]) {
      expectClose(pooled[key], directedness[key], 1e-12, JSON.stringify(options));
    }
  }
});

test("viable children only, and each parent left out, are as worked out on paper", async () => {
  // The chances are 2/6, 2/6 and 1/5, and the first and the last targets are repaired.
  const { under, unavailable } = await entryOf(folder(STUDY));
  const numbers = (name: string) =>
    ["eligible", "repaired", "expected", "points", "p"].map((key) => under(name).pooled[key]);
  // At this odds ratio the three chances sum to the two repairs.
  const oddsRatio = 1 + Math.sqrt(17);
  const gapAt = (chance: number, repairs: number, others: number) =>
    100 * (chance - (repairs - chance) / others);
  const gap =
    (2 * gapAt(oddsRatio / (2 + oddsRatio), 2, 5) + gapAt(oddsRatio / (4 + oddsRatio), 1, 4)) / 3;
  expectClose(numbers(""), [3, 2, 13 / 15, gap, 1 / 9 + (4 / 9) * (1 / 5)]);
  expectClose(numbers("children: viable only"), [2, 1, 2 / 3, gapAt(1 / 2, 2, 5), 5 / 9]);
  expectClose(numbers("without the parent: p"), [1, 1, 1 / 5, 100, 1 / 5]);
  // With one revision, the exact interval is that of one coin: its chance is 2.5% or more.
  expectClose(under("without the parent: p").pooled.interval, [gapAt(0.025, 1, 4), 100], 1e-6);
  expect(unavailable).toEqual(["errors", "pool", "repeats", "pass at", "without the run"]);
});

test("counts support only leaving out a run", async () => {
  const { unavailable, under, view } = await entryOf(join(ROOT, "data/counts.csv"));
  expect(unavailable).toEqual([
    "children",
    "errors",
    "pool",
    "repeats",
    "pass at",
    "without the parent",
  ]);
  expect(under("without the run: swe_dgm").pooled).toMatchObject({
    eligible: 15 + 19,
    repaired: 3,
  });
  expect(view.answer).toContain("ranges from -7.2 to +1.5 points");
  expect(view.answer).toContain("is not significant, and every other agrees");
});

test("a disagreement is named, and targets that weren't random give no verdict", async () => {
  const path = folder(STUDY);
  expect((await entryOf(path, { alpha: 0.25 })).view.answer).toMatch(
    /is significant, and 2 of the others disagree.*viable only/,
  );
  const { answer } = (await entryOf(path, { draw: "not-random" })).view;
  expect(answer).toContain("None is a test");
  expect(answer).not.toContain("significant");
});

test("a plan can give the thresholds", async () => {
  const passAt = async (thresholds: number[]) =>
    (
      await planOn(RICH, { analyses: [{ id: "s", kind: "sensitivity", thresholds }] })
    ).analyses[0].result.choices.find(({ choice }) => choice === "pass at");
  expect((await passAt([0.25, 0.75, 0.25, 1])).levels).toEqual(["0.25", "0.75"]);
  expect((await passAt([1])).unavailable).toMatch(/no other/);
});

describe.skipIf(!hasShared)("the real logs", () => {
  test("requiring viable children takes 23, 15 and 19 to 23, 13 and 17", async () => {
    const { under, unavailable } = await entryOf(join(SHARED, "dgm-swe"));
    const eligible = (name: string) =>
      ["swe_dgm", "swe_dgm_noselfimprove", "swe_dgm_nodarwin"].map(
        (run) => under(name).runs.find((counted) => counted.run === run).eligible,
      );
    expect(eligible("")).toEqual([23, 15, 19]);
    expect(eligible("children: viable only")).toEqual([23, 13, 17]);
    expect(unavailable).toEqual(["errors", "repeats", "pass at"]);
  });

  test("a screened run keeps its own test", async () => {
    const { under, given, screened } = await entryOf(join(SHARED, "gepa"));
    expect(screened).toBe(true);
    expectClose(under("").pooled.p, given.p);
  });
});
