import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze, exportTables, show } from "../../src/index.js";
import { eachLongJsonLine } from "../../src/io/long-json-lines.js";
import { tarGzOf, zipOf } from "../support/dgm.js";
import { blindLog, lineOf, logOf, SMALL_LOG, type MadeUp } from "../support/evolver.js";
import { folder, freshPath, hasShared, read, readTree, SHARED, under } from "../support/files.js";
import { expectRoundTrips } from "../support/round-trip.js";
import { STUDY } from "../support/tables.js";

const QUICK = { resamples: 100 };
const runOf = (log: string) => folder({ "results.jsonl": log });
const resultsOf = (log: string) => analyze(runOf(log), QUICK);
const codesOf = ({ warnings }: { warnings: { code: string }[] }) =>
  warnings.map(({ code }) => code);

async function exported(root: string, table: string) {
  const out = freshPath();
  await exportTables(root, out);
  const [header, ...rows] = read(out, `${table}.csv`)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(header!.map((name, index) => [name, row[index]!])));
}

describe.skipIf(!hasShared)("the simulated samples", () => {
  test.each(["blind", "verified-batch2"])("%s matches its facts, and its export", async (name) => {
    const root = join(SHARED, "systems/darwinian-evolver-simulated", name);
    const facts = JSON.parse(read(root, "expected.json"));
    const results = await expectRoundTrips(root, {}, QUICK);
    expect(results.runs).toMatchObject([
      {
        draw: facts.draw,
        // A mutator that returns nothing leaves no record, so attempts_including_unlogged is unknowable.
        attempts: facts.attempts,
        viable: facts.viable_children,
        directedness: { targets: facts.targets, repaired: facts.targets_repaired },
        gain: {
          seed: facts.seed_id,
          best: facts.best_id,
          tasks: 45,
          seedScore: expect.closeTo(facts.seed_score, 12),
          bestScore: expect.closeTo(facts.best_score, 12),
        },
      },
    ]);
    const revisions = await exported(root, "revisions");
    const children = revisions.filter(({ kept }) => kept !== "false");
    expect(children).toHaveLength(facts.children);
    expect(revisions.length - children.length).toBe(facts.failed_verification);
    expect(Math.max(...revisions.map(({ step }) => Number(step)))).toBe(facts.iterations);
    expect(Object.fromEntries(revisions.map(({ child, parent }) => [child, parent]))).toMatchObject(
      facts.parent_links,
    );
    const entry = results.analyses.find((each) => each.kind === "directedness")!;
    const total = (key: "others" | "othersRepaired") =>
      entry.attempts.reduce((sum, { counts }) => sum + (counts?.[key] ?? 0), 0);
    const others = name === "blind" ? "others" : "others_of_the_same_type";
    expect([total("others"), total("othersRepaired")]).toEqual([
      facts[others],
      facts[`${others}_repaired`],
    ]);
  });
});

test("scores give the number of tasks, holdout cases are never drawn, and a non-viable child repairs nothing", async () => {
  const results = await expectRoundTrips(runOf(SMALL_LOG), {}, QUICK);
  expect(results.runs[0]).toMatchObject({
    attempts: 3,
    viable: 2,
    directedness: { targets: 2, repaired: 1, otherRate: 0.5 },
    gain: { best: "x", tasks: 10, seedScore: 0.6, bestScore: 0.8 },
  });
  expect(codesOf(results)).toContain("passes-assumed");
});

test("where scores are no shares, the best is the log's, and a warning says what points mean", async () => {
  const results = await resultsOf(SMALL_LOG.replaceAll('"score":0.7', '"score":0.93'));
  expect(results.runs[0]!.gain).toMatchObject({ best: "z", tasks: 4 });
  expect(codesOf(results)).toContain("tasks-unlisted");
});

test("a holdout case is not the trainable case of the same id", async () => {
  const results = await resultsOf(SMALL_LOG.replaceAll('"h"', '"a"'));
  expect(results.runs[0]!.gain).toMatchObject({ tasks: 10, seedScore: 0.6, bestScore: 0.8 });
});

test("a merge has two parents and no target", async () => {
  const merge = { id: "m", parent: "s", merged: ["x"], shown: ["b"], fails: ["a"] };
  const log = logOf(
    [{ id: "s", fails: ["a", "b"] }],
    [{ id: "x", parent: "s", fails: ["b"] }],
    [merge],
  );
  const row = (await exported(runOf(log), "revisions")).at(-1)!;
  expect([row.other_parent, row.shown, row.target ?? ""]).toEqual(["x", "b", ""]);
});

test("a draw that served several mutators counts once, and every child counts for net change", async () => {
  const results = await expectRoundTrips(runOf(blindLog(1, { mutators: 2, batch: 2 })), {}, QUICK);
  const { directedness, netChange } = results.runs[0]!;
  expect(directedness.eligible).toBeLessThanOrEqual(40);
  expect(directedness).toMatchObject({ interpretation: "test" });
  expect(netChange).toMatchObject({ revisions: 80 });
  expect(codesOf(results)).toContain("draws-shared");
});

test.each([
  [{}, undefined],
  [{ batch: 2 }, "true"],
  [{ easyWeight: 9 }, "true"],
])("under %j, pool_by_cause is %s", async (loop, expected) => {
  expect((await exported(runOf(blindLog(0, loop)), "runs"))[0]!.pool_by_cause).toBe(expected);
});

test("a second iteration 0 starts another run, and a resumed run goes on", async () => {
  const seed: MadeUp = { id: "q", fails: ["a", "b"] };
  const child: MadeUp = { id: "r", parent: "q", shown: ["a"], fails: ["b"] };
  const resumed = lineOf(1, [seed, { ...child, id: "t" }]);
  const { runs } = await resultsOf(SMALL_LOG + logOf([seed], [child]) + resumed);
  expect(runs.map(({ run, attempts }) => [run, attempts])).toEqual([
    ["study-1", 3],
    ["study-2", 2],
  ]);
});

test("with one pseudo-task there is one score an organism, and a crash has none", async () => {
  const made = (id: string, score: number): MadeUp => ({
    id,
    parent: id === "s" ? undefined : "s",
    shown: ["full_run"],
    fails: ["full_run"],
    error: "a message",
    score,
  });
  const log = logOf([made("s", 1.5)], [made("x", 2.25), made("y", 0)]);
  const { runs } = await expectRoundTrips(runOf(log), {}, QUICK);
  expect(runs).toMatchObject([
    { draw: "none", attempts: 2, viable: 1, gain: { best: "x", seedScore: 1.5, bestScore: 2.25 } },
  ]);
});

test("a cut-off last line is left out with a warning, and other damage is refused", async () => {
  const results = await resultsOf(SMALL_LOG.slice(0, -40));
  expect(results.runs[0]!.attempts).toBe(2);
  expect(codesOf(results)).toContain("incomplete-record");
  await expect(resultsOf(`${SMALL_LOG.slice(0, -40)}\n${SMALL_LOG}`)).rejects.toThrow(
    /line 3: it is cut off/,
  );
  await expect(resultsOf(SMALL_LOG.replace('"score":0.8', '"score":"high"'))).rejects.toThrow(
    /line 2: evaluation_result.score is missing, or is not as Darwinian Evolver writes it/,
  );
  await expect(resultsOf(SMALL_LOG.replace('"parent_id":"x"', '"parent_id":"w"'))).rejects.toThrow(
    /a parent of the organism "z"/,
  );
});

test("it is found in archives, and another program's results.jsonl is left alone", async () => {
  const run = under("run", { "results.jsonl": SMALL_LOG });
  const other = { "other/results.jsonl": '{"id": 1}\n', ...under("tables", STUDY) };
  for (const archive of [{ "a.zip": await zipOf(run) }, { "a.tar.gz": await tarGzOf(run) }]) {
    const results = await analyze(folder({ ...archive, ...other }), QUICK);
    expect(results.runs.map(({ format }) => format).sort()).toEqual([
      "darwinian-evolver",
      "tables",
    ]);
    expect(codesOf(results)).not.toContain("run-not-read");
  }
  const counts = '{"targets":1,"targets_repaired":1,"others":5,"others_repaired":2}\n';
  expect((await analyze(join(runOf(counts), "results.jsonl"), QUICK)).runs[0]!.format).toBe(
    "counts",
  );
});

test("an organism's text reaches only show", async () => {
  const root = runOf(SMALL_LOG);
  const out = freshPath();
  await exportTables(root, out);
  expect(JSON.stringify([await analyze(root, QUICK), readTree(out)])).not.toContain("CANARY");
  expect(JSON.stringify(await show(root, "x"))).toContain("CANARY two");
  expect(readTree(root)).toEqual({ "results.jsonl": SMALL_LOG });
});

test("a long line gives the same objects however it is cut into chunks", async () => {
  const items = fc.array(fc.record({ text: fc.string(), value: fc.jsonValue({ maxDepth: 3 }) }));
  const property = fc.asyncProperty(items, fc.integer({ min: 1, max: 20 }), async (list, size) => {
    const bytes = Buffer.from(`${JSON.stringify({ list })}\r\n`);
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
      bytes.subarray(index * size, (index + 1) * size),
    );
    const seen: unknown[] = [];
    await eachLongJsonLine(chunks, "log", () => {}, {
      keep: (item) => item,
      visit: (outline, kept) => seen.push(outline, kept),
    });
    expect(seen).toEqual([{ list: [...list.keys()] }, JSON.parse(JSON.stringify(list))]);
  });
  await fc.assert(property, { seed: 1 });
});
