import { describe, expect, test } from "vitest";
import { streamsView } from "../../../src/analysis/streams/view.js";
import { expectClose } from "../../support/checks.js";
import { read, ROOT } from "../../support/files.js";
import { episodes, lines, streamsOf, totals } from "../../support/streams.js";

const r = JSON.parse(read(ROOT, "tests/oracles/stream-intervals.json"));
const baseline = "none";

type Analysed = Awaited<ReturnType<typeof streamsOf>>;
const viewOf = (result: Analysed) => streamsView(result, result.results);

/** Graded scores, with a list of the tasks' scores for each run. */
function graded(systems: Record<string, (number | "")[][]>) {
  const rows = Object.entries(systems).flatMap(([system, runs]) =>
    runs.flatMap((scores, run) =>
      scores.map((score, task) => `${system},${run},t${task},${score}`),
    ),
  );
  return { "web.csv": lines("system,run,task,score", ...rows) };
}

test("comparisons and order effects are one family, as R adjusts it", async () => {
  const result = await streamsOf(totals(r.family.cells), { baseline });
  const [standIn, ...comparisons] = result.comparisons;
  const tests = [...comparisons, ...result.orderEffects];
  expectClose(
    tests.map(({ cautiousP, cautiousInterval }) => [cautiousP, cautiousInterval]),
    r.family.tests.map(({ p, interval }: { p: number; interval: number[] }) => [p, interval]),
    1e-5,
  );
  expectClose(
    tests.map(({ pAdjusted }) => pAdjusted),
    r.family.adjusted,
    1e-5,
  );
  expect(tests.map(({ verdict }) => verdict!.answer)).toEqual(["yes", "no-evidence", "harm"]);
  expect(tests[1].significant).toBe(true);
  expect(standIn).toMatchObject({ order: "mixed", interpretation: "descriptive" });
  expect(standIn.pAdjusted).toBeUndefined();

  const { answer } = viewOf(result);
  expect(answer).toContain("baseline in 1 of 2 tests: [a, usual, web: +19.5].");
  expect(answer).toContain("order in 1 of 1 test: [a, mixed, web: -14.2].");
  expect(answer).toContain("may not be due to the memory");
  expect(answer).toContain("Can't tell whether there is a difference from the baseline (1 case).");
  expect(result.warnings).toEqual([]);
});

test("trends and chains join that family", async () => {
  const systems = { a: ["11 11 10 11", "11 10 11 10"], none: ["10 00 10 00", "11 00 10 00"] };
  const result = await streamsOf(episodes(systems, "chain"), { baseline });
  const tests = [...result.comparisons, ...result.curricula, ...result.chainComparisons];
  expect(tests.map(({ familySize }) => familySize)).toEqual([5, 5, 5, 5, 5]);
});

test("a difference that is significant alone is no finding among several", async () => {
  const alone = { "a,o": [54, 55, 56], "none,o": [49, 50, 51] };
  const verdictIn = async (cells: Record<string, number[]>) =>
    (await streamsOf(totals(cells), { baseline })).comparisons[0].verdict;
  expect(await verdictIn(alone)).toEqual({ answer: "yes" });
  expect(await verdictIn({ ...alone, "b,o": [48, 50, 53] })).toEqual({ answer: "no-evidence" });
});

describe("following a remedy gives a verdict", () => {
  const none = [49, 50, 51];
  const falling = ["1111111000000000", "1111110100000000"];
  const spaced = falling.map((run) => [...run].join(" "));
  const sequences = (orders: string[]) => {
    const rows = ["abcd", "abcd", "dcba", "dcba"].flatMap((tasks, run) =>
      [...tasks].map((task, at) => `none,${orders[run]},${run},${task},${at % 2},${at},${task}`),
    );
    return { "web.csv": lines("system,order,run,task,score,position,template", ...rows) };
  };
  const inOtherOrder = { "a,mixed": [60, 62, 61], "none,usual": none };

  test.each([
    [
      "comparisons",
      /One run/,
      totals({ "a,o": [60], "none,o": none }),
      totals({ "a,o": [60, 61], "none,o": none }),
    ],
    [
      "comparisons",
      /Neither side's runs vary/,
      totals({ "a,o": [60, 60], "none,o": [50, 50] }),
      totals({ "a,o": [60, 60, 61], "none,o": [50, 50] }),
    ],
    [
      "comparisons",
      /another order/,
      totals(inOtherOrder),
      totals({ ...inOtherOrder, "none,mixed": none }),
    ],
    [
      "comparisons",
      /not the worst score/,
      graded({
        a: [
          [-5, ""],
          [-6, -4],
        ],
        none: [
          [-5, -4],
          [-6, -5],
        ],
      }),
      graded({
        a: [
          [-5, -9],
          [-6, -4],
        ],
        none: [
          [-5, -4],
          [-6, -5],
        ],
      }),
    ],
    [
      "orderEffects",
      /confounded/,
      totals({ "none,default": none, "none,mixed": [40] }),
      totals({ "none,default": none, "none,mixed": [40, 41] }),
    ],
    [
      "curricula",
      /variants of one template/,
      episodes({ none: falling }),
      episodes({ none: spaced }, "template"),
    ],
    [
      "curricula",
      /In one run/,
      episodes({ none: [spaced[0]] }, "template"),
      episodes({ none: spaced }, "template"),
    ],
    [
      "curricula",
      /different sequences/,
      sequences(["o", "o", "o", "o"]),
      sequences(["o", "o", "p", "p"]),
    ],
    [
      "curricula",
      /three templates/,
      episodes({ none: ["11 00", "10 00"] }, "template"),
      episodes({ none: ["11 00 1", "10 00 0"] }, "template"),
    ],
    [
      "chainComparisons",
      /One chain/,
      episodes({ a: ["11", "10"], none: ["00", "10"] }, "chain"),
      episodes({ a: ["11 1", "10 1"], none: ["00 1", "10 0"] }, "chain"),
    ],
  ] as const)("%s: %s", async (kind, because, before, after) => {
    const result = await streamsOf(before, { baseline });
    const { verdict } = result[kind][0];
    expect(verdict).toMatchObject({ answer: "cant-tell", because: expect.stringMatching(because) });
    expect(viewOf(result).answer).toContain(verdict!.remedy);
    expect((await streamsOf(after, { baseline }))[kind][0].interpretation).toBe("test");
  });

  test("a stateless baseline stands in for any order", async () => {
    const result = await streamsOf(totals(inOtherOrder), { baseline, statelessBaseline: true });
    expect(result.comparisons[0].verdict).toEqual({ answer: "yes" });
  });
});

test("sums that differ only by rounding are no variation, and no difference", async () => {
  const a = [
    [0.1, 0.2, 0.3],
    [0.3, 0.2, 0.1],
  ];
  const none = [
    [0.1, 0.2, 0.2],
    [0.2, 0.2, 0.1],
  ];
  const { cells, comparisons } = await streamsOf(graded({ a, none }), { baseline });
  expect(cells[0].scores[0]).not.toBe(cells[0].scores[1]);
  expect(cells[0].sd).toBe(0);
  expect(comparisons[0].p).toBeUndefined();
  expect(comparisons[0].verdict!.because).toMatch(/Neither side's runs vary/);
});

test.each([
  [1e-6, "+3.67e-5"],
  [1e-15, "+3.67e-14"],
  [1e6, "+36666667"],
])("scores times %d give the same verdict, and print", async (scale, printed) => {
  const analyse = (factor: number) => {
    const scaled = (runs: number[][]) => runs.map((run) => run.map((score) => score * factor));
    const a = scaled([
      [0.9, 0.7],
      [0.8, 0.9],
      [0.9, 0.8],
    ]);
    const none = scaled([
      [0.5, 0.4],
      [0.5, 0.5],
      [0.4, 0.5],
    ]);
    return streamsOf(graded({ a, none }), { baseline, resamples: 200 });
  };
  const numbersOf = ({ cells, comparisons: [comparison] }: Analysed, factor: number) => [
    comparison.pAdjusted,
    [cells[0].sd!, ...comparison.cautiousInterval!, ...comparison.interval!].map(
      (value) => value / factor,
    ),
  ];
  const result = await analyse(scale);
  expectClose(numbersOf(result, scale), numbersOf(await analyse(1), 1), 1e-8);
  expect(viewOf(result).answer).toContain(`[a, default, web: ${printed}]`);
});

test("results stored without verdicts claim nothing", async () => {
  const result = await streamsOf(totals({ "a,o": [60, 61, 62], "none,o": [49, 50, 51] }), {
    baseline,
  });
  delete result.comparisons[0].verdict;
  expect(viewOf(result).answer).toMatch(/stored without a verdict/);
  expect(viewOf(result).answer).not.toMatch(/There is/);
});
