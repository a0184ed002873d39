import { describe, expect, test } from "vitest";
import { streamsView } from "../../../src/analysis/streams/view.js";
import { expectClose } from "../../support/checks.js";
import { episodes, lines, streamsOf } from "../../support/streams.js";

const compare = async (systems: Record<string, string[]>) =>
  (await streamsOf(episodes(systems, "chain"), { baseline: "none" })).chainComparisons;

test("accuracy by step, by chain and by prefix, with an unfinished chain", async () => {
  const result = await streamsOf(episodes({ a: ["111 101 01 1?"] }, "chain"));
  const [summary] = result.chains;
  expect(summary).toMatchObject({ chains: 4, unfinished: 1 });
  expectClose(
    [summary.stepAccuracy!.rate, summary.chainAccuracy!.rate, summary.solvedPrefix!.rate],
    [7 / 9, 1 / 4, (1 + 1 / 3 + 0 + 1 / 2) / 4],
  );
  expectClose(summary.survival, [3 / 4, 1 / 4, 1 / 2]);
  expect(summary.regressionPerStep).toBeUndefined();
  expect(streamsView(result, result.results).answer).toMatch(/1 run of a chain/);
  expect(result.warnings.map(({ code }) => code)).toEqual(["missing-tasks"]);
  // R's binom.test(1, 4).
  expectClose(summary.chainAccuracy!.interval, [0.006309463, 0.80587955], 1e-6);
});

test("a step that only another system reached leaves the chain unsolved", async () => {
  const { chains } = await streamsOf(episodes({ a: ["11- 1"], b: ["111 1"] }, "chain"));
  expect(chains.map((summary) => [summary.chainAccuracy!.rate, summary.unfinished])).toEqual([
    [0.5, 1],
    [1, 0],
  ]);
});

test("regressions by step and by check, and steps in their stated order", async () => {
  const { chains } = await streamsOf({
    "e.csv": lines(
      "system,run,task,score,chain,step,checks_kept,checks_broken",
      "a,1,z,1,c,1,0,0",
      "a,1,y,0,c,2,7,3",
      "a,1,x,1,d,1,5,0",
      "a,1,w,1,d,2,5,0",
    ),
  });
  const [summary] = chains;
  expectClose(
    [summary.regressionPerStep!.rate, summary.regressionPerCheck!.rate, summary.solvedPrefix!.rate],
    [1 / 3, 3 / 20, 3 / 4],
  );
});

test("a paired difference is that of the two rates, when chains differ in length", async () => {
  const [whole, prefix, steps] = await compare({ a: ["111111 1 1 0"], none: ["000001 0 1 0"] });
  expectClose(
    [whole.difference, prefix.difference, steps.difference],
    [50, 50, (100 * (8 - 2)) / 9],
  );
  // Two chains differ, both one way.
  expect(whole.p).toBe(2 / 4);
});

test("one lucky run is no verdict, though every chain gains from it", async () => {
  const solving = (n: number) => Array.from({ length: 20 }, (_, i) => Number(i < n)).join(" ");
  const [lucky] = await compare({ a: [20, 2, 3].map(solving), none: [2, 3, 1].map(solving) });
  expect(lucky.p).toBeLessThan(0.001);
  expect(lucky).toMatchObject({ significant: false, verdict: { answer: "no-evidence" } });
  expect(lucky.interval![0]).toBeLessThan(0);
  const [steady] = await compare({ a: [18, 19, 17].map(solving), none: [2, 3, 1].map(solving) });
  expect(steady).toMatchObject({ significant: true, verdict: { answer: "yes" } });
});

test("where no chain is solved, the interval still has a width", async () => {
  const { chains } = await streamsOf(episodes({ a: ["10 00 01 00 10"] }, "chain"));
  expectClose(chains[0].chainAccuracy!.interval, [0, 1 - 0.025 ** (1 / 5)], 1e-6);
});

test("a run without a finished step doesn't count as a second run", async () => {
  const [whole, , steps] = await compare({
    a: ["11 10 11", "?? ?? ??"],
    none: ["10 00 10", "00 00 10"],
  });
  expect(whole.interpretation).toBe("test");
  expect(steps.verdict!.because).toMatch(/One run/);
  expect(steps.absent!.interval).toMatch(/one run/);
});

describe("a measure that doesn't vary", () => {
  /** Eight chains of two steps, with scores near 0.8 and 0.4 that differ from run to run. */
  function gradedChains() {
    const rows = Object.entries({ a: 0.8, none: 0.4 }).flatMap(([system, level]) =>
      Array.from({ length: 5 * 16 }, (_, index) => {
        const run = Math.floor(index / 16);
        const task = index % 16;
        const score = level + ((index * index) % 13) / 100;
        return `${system},${run},t${task},${score},c${Math.floor(task / 2)},${task % 2}`;
      }),
    );
    return { "web.csv": lines("system,run,task,score,chain,step", ...rows) };
  }

  test.each([
    ["above every score", {}],
    ["below every cost", { lowerIsBetter: true, passAt: 0.1 }],
    ["between the systems", { passAt: 0.6 }],
  ])("has no verdict, nor a place in the family, with a threshold %s", async (_, options) => {
    const result = await streamsOf(gradedChains(), { baseline: "none", ...options });
    expect(result.chainComparisons).toHaveLength(3);
    for (const { verdict, pAdjusted } of result.chainComparisons) {
      expect(verdict!.answer).toBe("cant-tell");
      expect(verdict!.remedy).toMatch(/--pass-at/);
      expect(pAdjusted).toBeUndefined();
    }
    const [comparison] = result.comparisons;
    expect(comparison).toMatchObject({ familySize: 1, pAdjusted: comparison.cautiousP });
  });

  test("gets a verdict from a threshold that some runs reach", async () => {
    const result = await streamsOf(gradedChains(), { baseline: "none", passAt: 0.82 });
    expect(result.chainComparisons[2].verdict).toEqual({ answer: "yes" });
  });

  test("names its cell once under the table", async () => {
    const result = await streamsOf(gradedChains(), { baseline: "none" });
    const { tables } = streamsView(result, result.results);
    expect(tables.find(({ id }) => id === "chains-against-baseline")!.notes.at(-1)).toBe(
      "Empty for [a, default, web]: Every chain and run gave the same difference.",
    );
  });

  test("is put down to the runs where they are copies", async () => {
    const copies = (run: string) => [run, run, run];
    const results = await compare({ a: copies("11 11 10 11"), none: copies("00 10 00 01") });
    expect(results.map(({ verdict }) => verdict!.remedy)).toEqual(
      Array(3).fill(expect.stringMatching(/other seeds/)),
    );
  });

  test("leaves the other measures their verdicts", async () => {
    const [whole, , steps] = await compare({
      a: ["10 10 01", "10 00 01"],
      none: ["00 10 00", "00 00 00"],
    });
    expect(whole.verdict!.because).toMatch(/no chain is ever solved/);
    expect(steps.interpretation).toBe("test");
  });
});
