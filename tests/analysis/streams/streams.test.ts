import fc from "fast-check";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { auditPlan, loadPlan, lockPlan, runPlan, writeReport } from "../../../src/index.js";
import type { StreamsEntry } from "../../../src/analysis/streams/compute.js";
import { streamsView } from "../../../src/analysis/streams/view.js";
import { expectClose, refusal, warning } from "../../support/checks.js";
import { folder, freshPath, read, ROOT, type Tree } from "../../support/files.js";
import { episodes, jsonLines, lines, streamsOf, totals } from "../../support/streams.js";

const r = JSON.parse(read(ROOT, "tests/oracles/streams.json"));
const baseline = "none";

test("a cell's mean, SDs, gap and pass rates", async () => {
  const tree = episodes({ a: ["1110", "1100", "1000"] });
  const [cell] = (await streamsOf(tree)).cells;
  expectClose([cell.mean, cell.sd, cell.gap], [50, 25 * Math.sqrt(2 / 3), 50]);
  // The tasks pass in 3, 2, 1 and 0 runs.
  expectClose(cell.passAll, [1 / 2, (1 + 1 / 3) / 4, 1 / 4]);
  expectClose(cell.passAny, [1 / 2, (2 + 2 / 3) / 4, 3 / 4]);
  // A gain of one SD needs 17 runs a side.
  expect((await streamsOf(tree, { sd: "sample", gain: 25 })).cells[0]).toMatchObject({
    sd: 25,
    runsNeeded: 17,
  });
});

test("a missing task is a failure, with a warning", async () => {
  const result = await streamsOf(episodes({ a: ["1111", "11-?"] }));
  expect(result.cells[0].scores).toEqual([100, 50]);
  expect(warning(result, "missing-tasks")).toMatch(/a 2 on web.*2 tasks/);
  const uneven = await streamsOf({
    "t.csv": lines("system,run,successes,tasks", "a,1,5,10", "a,2,5,9"),
  });
  expect(warning(uneven, "missing-tasks")).toMatch(/different numbers of tasks/);
});

test("graded rewards keep their values, and pass at the threshold", async () => {
  const tree = {
    "e.csv": lines("system,run,task,score", "a,1,x,0.5", "a,1,y,-2", "a,2,x,0.25", "a,2,y,3"),
  };
  expect(await streamsOf(tree, { passAt: 0.5 })).toMatchObject({
    graded: true,
    cells: [{ scores: [-75, 162.5], passAny: [0.5, 1] }],
  });
});

test("one run gives no variance and no verdict, however large the difference", async () => {
  const result = await streamsOf(
    episodes({ a: ["11 11 11 11 11 11 11 11"], none: ["11 10 00 00 00 00 00 00"] }, "chain"),
    { baseline },
  );
  expect(result.cells.map(({ sd, gap, runsNeeded }) => sd ?? gap ?? runsNeeded)).toEqual([
    undefined,
    undefined,
  ]);
  expect(result.comparisons[0].difference).toBe(81.25);
  expect(result.comparisons[0].p ?? result.comparisons[0].interval).toBeUndefined();
  expect(result.chainComparisons[0].p).toBe(2 / 2 ** 7);
  expect(result.curricula[0].p).toBeCloseTo(2 / 56);
  expect(JSON.stringify(result.results)).not.toContain('"significant"');
  const tests = [...result.comparisons, ...result.curricula, ...result.chainComparisons];
  expect(tests.map(({ verdict }) => verdict!.answer)).toEqual(Array(5).fill("cant-tell"));
  expect(result.chainComparisons[0].interval).toBeUndefined();
  expect(result.warnings).toEqual([]);
  expect(streamsView(result, result.results).answer).toMatch(
    /variance can't be estimated, and there is no verdict/,
  );
});

test("comparisons and order effects are R's t-tests", async () => {
  const [, even, lopsided] = r.tests;
  const result = await streamsOf(
    totals({
      "a,usual": even.a,
      "none,usual": even.b,
      "b,mixed": lopsided.a,
      "b,usual": lopsided.b,
    }),
    { baseline },
  );
  const [comparison] = result.comparisons;
  expectClose(
    [comparison.p, comparison.studentP, comparison.welchInterval, comparison.smallestP],
    [even.welch.p, even.student.p, even.welch.interval, 2 / 20],
    1e-5,
  );
  expect(result.orderEffects).toMatchObject([
    { system: "b", order: "mixed", confounded: false, hasBaseline: false },
  ]);
  expectClose(result.orderEffects[0].welchInterval, lopsided.welch.interval, 1e-5);
  const table = streamsView(result, result.results).tables.find(({ id }) => id === "order-effects");
  expect(table!.notes.join()).toMatch(/No baseline was run in mixed/);
});

test("no verdict rests on Welch's degrees of freedom", async () => {
  const againstBaseline = (scores: number[]) =>
    streamsOf(totals({ "a,o": scores, "none,o": [49, 50, 51] }), { baseline });
  // t is 3.67: past 2.78, for four degrees of freedom, but short of 4.30, for two.
  const frail = await againstBaseline([52, 53, 54]);
  expect(frail.comparisons[0].significant).toBe(true);
  expect(frail.comparisons[0].verdict).toEqual({ answer: "no-evidence" });
  expect((await againstBaseline([53, 54, 55])).comparisons[0].verdict).toEqual({ answer: "yes" });
});

test("with one run an order on both sides, the pooled runs are compared", async () => {
  const { a, b, welch } = r.tests[1];
  const cells = [0, 1, 2].flatMap((i) => [
    [`a,o${i}`, [a[i]]],
    [`none,o${i}`, [b[i]]],
  ]);
  const result = await streamsOf(totals(Object.fromEntries(cells)), { baseline });
  expect(result.comparisons).toMatchObject([{ order: "all", baselineOrder: "all", runs: [3, 3] }]);
  expectClose(result.comparisons[0].p, welch.p, 1e-5);
  expect(warning(result, "no-default-order")).toMatch(/--default-order/);
});

test("amplification counts cells, beside what chance gives", async () => {
  const tree = totals({
    "none,o": [48, 50, 52],
    "a,o": [49, 50, 51],
    "b,o": [47, 50, 53],
    "c,o": [40, 50, 60],
  });
  const { amplification } = await streamsOf(tree, { baseline });
  // b is higher by exactly half, which is not over half.
  expect(amplification).toMatchObject({ cells: 3, higher: 2, muchHigher: 1 });
  expectClose(
    [amplification!.chanceHigher, amplification!.chanceMuchHigher],
    [0.5, 1 / 3.25],
    1e-6,
  );
});

test("the bootstrap moves whole templates, and is never narrower than Welch's interval", async () => {
  const won = "1111111111 0000000000";
  const lost = "0000000000 0000000000";
  const systems = { a: [won, won], none: [lost, lost] };
  const intervalOf = async (tree: Tree) =>
    (await streamsOf(tree, { baseline, bootstrap: "percentile" })).comparisons[0].interval;
  expect(await intervalOf(episodes(systems, "template"))).toEqual([0, 100]);
  expect(await intervalOf(episodes(systems, "chain"))).toEqual([0, 100]);
  // The 2.5% and 97.5% points of a binomial(20, 1/2) are 6 and 14.
  expect(await intervalOf(episodes(systems))).toEqual([30, 70]);
  const [noisy] = (await streamsOf(episodes({ a: [won, lost], none: [lost, lost] }), { baseline }))
    .comparisons;
  expectClose(noisy.interval, [25 - 25 * 12.706205, 25 + 25 * 12.706205], 1e-5);
});

test("by default the interval with tasks allows for how few the templates are", async () => {
  const systems = { a: ["111 000", "111 000"], none: ["000 000", "000 000"] };
  const result = await streamsOf(episodes(systems, "template"), { baseline });
  // The two templates differ by 100 and by 0 points, which gives t one degree of freedom.
  expectClose(result.comparisons[0].interval, [50 - 50 * 12.706205, 50 + 50 * 12.706205], 1e-5);
  expect(result.warnings).toEqual([]);
});

test("the share of degradation closed", async () => {
  const { a, b, c, share, interval } = r.fieller[1];
  const options = {
    defaultOrder: "usual",
    mitigation: "fixed=plain",
    bootstrap: "percentile",
  } as const;
  const closureOf = async (usual: number[], shuffled: number[]) =>
    (
      await streamsOf(
        totals({ "fixed,mixed": a, "plain,usual": usual, "plain,mixed": shuffled }),
        options,
      )
    ).closures[0];
  const closure = await closureOf(b, c);
  expectClose([closure.share, closure.fiellerInterval], [share, interval], 1e-5);
  expect((await closureOf(c, b)).absent!.share).toMatch(/nothing to close/);
  expect((await closureOf([40, 50], [39, 49])).absent!.fiellerInterval).toMatch(/no bounds/);
});

test("by default that share has Fieller's cautious interval", async () => {
  const [{ a, b, c, interval }] = JSON.parse(
    read(ROOT, "tests/oracles/stream-intervals.json"),
  ).fieller;
  const tree = totals({ "fixed,mixed": a, "plain,default": b, "plain,mixed": c });
  const { closures } = await streamsOf(tree, { mitigation: "fixed=plain" });
  expectClose(closures[0].fiellerInterval, interval, 1e-5);
});

test.each([
  ["effort=high", "plain"],
  ["fixed", "effort=low"],
  ["effort=high", "effort=low"],
])("a mitigation may name the systems %s and %s", async (system, plain) => {
  const tree = totals({
    [`${system},mixed`]: [44, 46],
    [`${plain},default`]: [49, 51],
    [`${plain},mixed`]: [39, 41],
  });
  const { closures } = await streamsOf(tree, { mitigation: `${system}=${plain}` });
  expect(closures).toMatchObject([{ system, plain }]);
  expectClose(closures[0].share, 0.5);
});

test("cumulative success, the trailing mean and the trend", async () => {
  const systems = { none: ["11 11 10 00", "11 10 00 00"] };
  const result = await streamsOf(episodes(systems, "template"), { baseline, window: 4 });
  // By position: 100, 100, 100, 50, 50, 0, 0, 0.
  expectClose(result.curves[0].cumulative, [100, 100, 100, 87.5, 80, 400 / 6, 400 / 7, 50]);
  expectClose(result.curricula[0].trailing, [87.5, 75, 50, 25, 12.5]);
  // The templates' means, 100, 75, 25 and 0, fall by 17.5 a position, in 1 of 24 orders.
  expectClose([result.curricula[0].trend, result.curricula[0].p], [-17.5 * 7, 2 / 24]);
});

test("orders are derived from positions, and the baseline's is the default", async () => {
  const run = (key: string, tasks: string) => [...tasks].map((task, i) => `${key},${task},1,${i}`);
  const rows = [
    run("a,1", "zyx"),
    run("a,2", "xyz"),
    run("a,3", "zx"),
    run("none,1", "xyz"),
  ].flat();
  const { cells } = await streamsOf(
    { "e.csv": lines("system,run,task,score,position", ...rows) },
    { baseline },
  );
  expect(cells.map(({ system, order, runs }) => `${system} ${order} ${runs}`)).toEqual([
    "a default 1",
    "a order-2 2",
    "none default 1",
    "a all 3",
  ]);
});

test("the order of rows changes nothing", async () => {
  const [header, ...rows] = (
    episodes({ a: ["110 10 1", "011 11 0"], none: ["100 00 1", "010 1? 0"] }, "chain")[
      "web.csv"
    ] as string
  )
    .trim()
    .split("\n");
  const analysesOf = async (ordered: string[]) =>
    (await streamsOf({ "web.csv": lines(header, ...ordered) }, { baseline, resamples: 199 }))
      .results.analyses;
  const expected = await analysesOf(rows);
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(rows, { minLength: rows.length }), async (ordered) => {
      expect(await analysesOf(ordered)).toEqual(expected);
    }),
    { numRuns: 20 },
  );
});

test.each([
  [{ baseline: "nome" }, /no run has system = "nome".*none/],
  [{ baseline: "arm=off" }, /the runs have no "arm"/],
  [{ defaultOrder: "first" }, /no run has the order "first"/],
  [{ mitigation: "a=b" }, /names no system "b"/],
  [{ mitigation: "a=none=b" }, /names no system "none=b"/],
  [{ mitigation: "a=none" }, /share no order/],
])("%o is refused", async (options, message) => {
  expect(await refusal(streamsOf(episodes({ a: ["1"], none: ["0"] }), options))).toMatch(message);
});

test("more curves than colours are marked as baseline or not", async () => {
  const systems = Object.fromEntries(["none", ..."abcdef"].map((name) => [name, ["101"]]));
  const result = await streamsOf(episodes(systems), { baseline });
  const { panels } = streamsView(result, result.results);
  const { caption, plots } = panels.find((panel) => panel?.name === "learning-curves")!;
  expect(caption).toMatch(/colour only marks baselines/);
  expect(plots[0]).toMatchObject({
    lines: [...Array(6).fill({ series: "Other systems" }), { series: "Baseline" }],
  });
});

test("a plan of streams and memories is locked, reported and audited", async () => {
  const root = folder({
    ...episodes({ a: ["11 10", "11 11"], b: ["00 00"], none: ["10 00", "11 00"] }, "chain"),
    "bank.jsonl": jsonLines({ task_id: "t0", memory_items: ["Use search"] }),
    "plan.yaml": lines(
      "version: 1",
      "inputs: [{ path: web.csv }, { path: bank.jsonl }]",
      "analyses:",
      "  - { id: runs, kind: streams, baseline: none, where: { system: [a, none] } }",
      "  - { id: notes, kind: memory, phrase: search }",
    ),
  });
  const plan = join(root, "plan.yaml");
  const out = freshPath();
  await lockPlan(plan);
  const results = await runPlan(await loadPlan(plan));
  expect((results.analyses[0] as StreamsEntry).cells.map(({ mean }) => mean)).toEqual([87.5, 37.5]);
  await writeReport(results, out);
  const passes = async () => (await auditPlan(plan, { results: out })).passed;
  expect(await passes()).toBe(true);
  for (const [name, from, to] of [
    ["web.csv", "a,1,t0,1", "a,1,t0,0"],
    ["bank.jsonl", "search", "filters"],
    ["plan.yaml", "baseline: none", "baseline: a"],
  ]) {
    const before = read(root, name);
    writeFileSync(join(root, name), before.replace(from, to));
    expect(await passes(), name).toBe(false);
    writeFileSync(join(root, name), before);
  }
}, 30_000);
