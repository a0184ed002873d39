import { readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { mean } from "simple-statistics";
import { describe, expect, test } from "vitest";
import { analyze, exportTables, inspect, show } from "../../src/index.js";
import { refusal, warning } from "../support/checks.js";
import { tarGzOf, zipOf } from "../support/dgm.js";
import { parentsIn, runsAt, scoresIn, tiedForBest } from "../support/evolved-runs.js";
import {
  folder,
  freshPath,
  hasShared,
  read,
  readTree,
  SHARED,
  under,
  without,
  type Tree,
} from "../support/files.js";
import {
  A,
  B,
  C,
  checkpoint,
  child,
  LOG_PATH,
  logOf,
  migrant,
  OPENEVOLVE_RUN,
  S,
  seed,
  traceOf,
  traceRecord,
} from "../support/openevolve.js";
import { expectRoundTrips } from "../support/round-trip.js";

const QUICK = { resamples: 100 };
const runOf = async (tree: Tree, options = {}) => (await runsAt(folder(tree), options)).run;
const warningOf = async (tree: Tree, code: string) => warning(await inspect(folder(tree)), code);

describe.skipIf(!hasShared)("real runs", () => {
  const samples = join(SHARED, "systems/openevolve");

  test.each(["admm", "circle-packing"])("%s has its expected facts", async (name) => {
    const path = join(samples, name);
    const { run, copies } = await runsAt(path);
    // The expected facts count one caught crash as a score of 0, so it is put back to compare.
    const caught = name === "admm" ? [] : ["98c4853b-3f9d-4815-9f9f-a6594f463c6a"];
    const scores = scoresIn(run);
    for (const id of caught) {
      expect(run.revisions.find(({ child }) => child === id)).toMatchObject({ viable: false });
      expect(scores[id]).toBeUndefined();
      scores[id] = 0;
    }
    const changes = run.revisions
      .map(({ child, parent }) => scores[child!] - scores[parent])
      .filter((change) => !Number.isNaN(change));
    const last = join(path, "checkpoints", name === "admm" ? "checkpoint_50" : "checkpoint_100");
    const alone = (await runsAt(last)).run;
    const saved = readdirSync(join(last, "programs")).map((file) => file.replace(".json", ""));
    const expected = JSON.parse(read(path, "expected.json"));
    expect({
      draw: run.draw,
      attempts: run.revisions.length + (run.lostAttempts ?? 0),
      children: run.revisions.length,
      copies,
      programs_in_all_checkpoints: run.agents.size + copies,
      programs_in_last_checkpoint: saved.length,
      children_without_combined_score:
        run.revisions.filter(({ viable }) => !viable).length - caught.length,
      children_whose_parent_has_no_file: run.revisions.filter(
        ({ parent }) => parent !== run.seed && !(parent in parentsIn(run)),
      ).length,
      last_checkpoint_orphans: alone.revisions.filter(({ parent }) => !saved.includes(parent))
        .length,
      seed_id: run.seed,
      seed_score: scores[run.seed!],
      best_score: scores[run.best!],
      best_id: run.best,
      ids_tied_for_best: tiedForBest(run),
      better_same_worse: [1, 0, -1].map(
        (sign) => changes.filter((change) => Math.sign(change) === sign).length,
      ),
      mean_change: mean(changes),
      parent_links: parentsIn(run),
    }).toEqual({ ...expected, mean_change: expect.closeTo(expected.mean_change, 12) });
    await expectRoundTrips(path, {}, QUICK);
  });

  test("the log alone gives the same lineage, and the same scores to four places", async () => {
    const path = join(samples, "admm");
    const whole = (await runsAt(path)).run;
    const logged = await runOf(under("logs", readTree(join(path, "logs"))));
    expect(parentsIn(logged)).toEqual(parentsIn(whole));
    for (const id of Object.keys(parentsIn(whole))) {
      expect(Math.abs(scoresIn(logged)[id] - scoresIn(whole)[id])).toBeLessThan(1e-4);
    }
  });
});

describe("history", () => {
  const survivors = checkpoint(3, [S, A, C]);

  test("comes from every kind of file, in a folder or an archive", async () => {
    const packed = under("run", OPENEVOLVE_RUN);
    const archives = folder({
      "run.zip": await zipOf(packed),
      "run.tar.gz": await tarGzOf(packed),
    });
    for (const path of [
      folder(OPENEVOLVE_RUN),
      join(archives, "run.zip"),
      join(archives, "run.tar.gz"),
    ]) {
      const { runs, run } = await runsAt(path);
      expect(runs).toHaveLength(1);
      expect(parentsIn(run)).toEqual({ a: "s", b: "a", c: "a", d: "c" });
      expect(scoresIn(run)).toEqual({ s: 0.25, a: 0.512345, b: 0.1235, c: 0.75 });
      expect(run).toMatchObject({ seed: "s", best: "c", lostAttempts: undefined });
    }
    const results = await expectRoundTrips(folder(OPENEVOLVE_RUN), {}, QUICK);
    expect(warning(results, "idle-steps")).toMatch(/1 of 5 iterations/);
    expect(warning(results, "scores-rounded")).toMatch(/1 of 4 programs/);
    expect(warning(results, "records-unaccounted")).toBe("");
  });

  test("that no file has is counted as lost", async () => {
    expect((await runOf(survivors)).lostAttempts).toBe(1);
  });

  test.each<[string, Tree]>([
    ["lines", { "evolution_trace.jsonl": traceOf([B]) }],
    ["gzipped lines", { "evolution_trace.jsonl.gz": gzipSync(traceOf([B])) }],
    ["JSON", { "evolution_trace.json": JSON.stringify({ traces: [traceRecord(B)] }) }],
  ])("is exact in a trace of %s", async (_, trace) => {
    const run = await runOf({ ...survivors, ...logOf([B]), ...trace });
    expect(scoresIn(run).b).toBe(0.123456);
    expect(run.lostAttempts).toBeUndefined();
  });

  test("a trace alone is a run, and one in HDF5 is named", async () => {
    const root = folder({ "evolution_trace.jsonl": traceOf([A, B, C]) });
    const { run } = await runsAt(join(root, "evolution_trace.jsonl"));
    expect([run.seed, scoresIn(run).s, run.revisions.length]).toEqual(["s", 0.25, 3]);
    expect(await warningOf({ ...survivors, "evolution_trace.hdf5": "" }, "unused-file")).toMatch(
      /HDF5/,
    );
  });

  test("a run killed before its first checkpoint is read from its log", async () => {
    const log = logOf([
      "Adding initial program to database",
      "Evaluated program s in 0.10s: combined_score=0.2500",
      child("a", S, 1, { note: "two\nlines, combined_score", combined_score: 0.5 }),
      "Iteration 2: Child b from parent a in 1.00s. Metrics: combined_score=0.7000 (Δ: combined_score=+0.2000)",
      "⏰ Iteration 3 timed out after 90s",
      child("d", A, 4, 0.9),
    ]);
    const cut = { [LOG_PATH]: (log[LOG_PATH] as string).slice(0, -3) };
    const run = await runOf(cut);
    expect(scoresIn(run)).toEqual({ s: 0.25, a: 0.5, b: 0.7 });
    expect(run).toMatchObject({ seed: "s", lostAttempts: undefined });
    expect(await warningOf(cut, "incomplete-record")).toMatch(/last line of a log/);
    expect(await warningOf(cut, "log-unfinished")).toMatch(/2 programs/);
  });

  test("rounding makes no child better or worse than its parent", async () => {
    const run = await runOf({ ...survivors, ...logOf([child("b", A, 2, 0.512345)]) });
    expect(scoresIn(run).b).toBe(scoresIn(run).a);
  });

  test("a better program after the last checkpoint unseats its best", async () => {
    expect((await runOf({ ...survivors, ...logOf([child("e", C, 4, 0.9)]) })).best).toBeUndefined();
    expect((await runOf({ ...survivors, ...logOf([child("e", C, 4, 0.1)]) })).best).toBe("c");
  });

  test("checkpoints go by number, and the last one settles a tie", async () => {
    const tie = child("t", A, 10, 0.75);
    expect((await runOf({ ...checkpoint(9, [S, A, C]), ...checkpoint(10, [tie, C]) })).best).toBe(
      "t",
    );
  });

  test("a parent with no file has the score that its child noted", async () => {
    const run = await runOf(checkpoint(3, [S, C]));
    expect(scoresIn(run).a).toBe(0.512345);
    expect(run).toMatchObject({ seed: "s", lostAttempts: 2 });
  });

  test("an evicted seed is found by depth, and no other program is taken for it", async () => {
    expect((await runOf(checkpoint(3, [A, C]))).seed).toBe("s");
    const results = await analyze(folder(checkpoint(3, [B, C])), QUICK);
    expect(warning(results, "missing-seed")).not.toBe("");
    expect(results.runs[0].gain?.observed).toBeUndefined();
  });

  test("whatever is evicted, each iteration is found or counted as lost", () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(
          fc.record({ pick: fc.nat(), fate: fc.constantFrom("saved", "logged", "traced", "lost") }),
          { minLength: 1, maxLength: 15 },
        ),
        async (steps) => {
          const programs = [S];
          for (const [index, { pick }] of steps.entries()) {
            programs.push(
              child(`p${index}`, programs[pick % programs.length], index + 1, index + 1),
            );
          }
          const having = (fate: string) =>
            programs.slice(1).filter((_, index) => steps[index].fate === fate);
          const run = await runOf({
            ...checkpoint(steps.length, [S, ...having("saved")]),
            ...logOf(having("logged")),
            "evolution_trace.jsonl": traceOf(having("traced")),
          });
          expect(run.lostAttempts ?? 0).toBe(having("lost").length);
          for (const program of ["saved", "logged", "traced"].flatMap(having)) {
            expect(parentsIn(run)[program.id]).toBe(program.parent_id);
            expect(scoresIn(run)[program.id]).toBe(program.metrics.combined_score);
          }
        },
      ),
      { seed: 1, numRuns: 25 },
    ));
});

describe("copies", () => {
  test("are merged, flagged or not, and only code that was evaluated anew is a repeat", async () => {
    const moved = migrant("m2", migrant("m1", A));
    const filler = { ...A, id: "f", parent_id: "a", iteration_found: 2, metadata: { island: 1 } };
    const again = { ...child("again", filler, 3, 0.512345), code: A.code };
    const programs = [S, A, migrant("m1", A), moved, filler, child("b", moved, 2, 0.6), again];
    const { run, copies } = await runsAt(folder(checkpoint(3, programs)));
    expect(copies).toBe(3);
    expect(parentsIn(run)).toEqual({ a: "s", b: "a", again: "a" });
    const sharers = [...run.agents.values()].filter(
      ({ code }) => code === run.agents.get("a")!.code,
    );
    expect(sharers.map(({ id }) => id)).toEqual(["a", "again"]);
  });

  test("a migrant gives its evicted original an exact score, and stands for it as the best", async () => {
    const run = await runOf({ ...checkpoint(1, [S, migrant("m", A)]), ...logOf([A]) });
    expect(scoresIn(run)).toEqual({ s: 0.25, a: 0.512345 });
    expect(run.best).toBe("a");
  });

  test("an evicted copy is known by its metrics, but only if no iteration is lost", async () => {
    const grandchild = (step: number) => child("b", migrant("m", A), step, 0.6);
    expect(parentsIn(await runOf(checkpoint(2, [S, A, grandchild(2)]))).b).toBe("a");
    expect(parentsIn(await runOf(checkpoint(3, [S, A, grandchild(3)]))).b).toBe("m");
  });

  test("SkyDiscover's copies of the seed have no parent, and start no other run", async () => {
    const copy = { ...S, id: "s2", metadata: { seeded_to_island: 1 } };
    const first = child("a", copy, 1, 0.5);
    const moved = { ...first, id: "m", parent_id: "a", metadata: { migrated_from: 0 } };
    const spawned = {
      ...first,
      id: "n",
      parent_id: null,
      metadata: { seeded_to_spawned_island: 2 },
    };
    const programs = [S, copy, first, moved, spawned, child("b", spawned, 2, 0.6)];
    const renamed = programs.map((program) => ({
      ...program,
      code: undefined,
      solution: program.code,
    }));
    const { runs, run, copies } = await runsAt(folder(checkpoint(2, renamed)));
    expect([runs.length, copies]).toEqual([1, 3]);
    expect(parentsIn(run)).toEqual({ a: "s", b: "a" });
    expect((await runsAt(folder(checkpoint(2, renamed.slice(1))))).run.seed).toBe("s2");
  });
});

describe("scores", () => {
  test("a failed evaluation and a score that isn't finite are no scores", async () => {
    const failures = [
      { error: 0 },
      { stage1_passed: 0, error: 0, timeout: true },
      { combined_score: "NAN" },
    ];
    const tree = checkpoint(3, [
      seed("s", { combined_score: 1, error: 0.5 }),
      ...failures.map((metrics, index) => child(`f${index}`, S, index + 1, metrics)),
    ]);
    const path = "checkpoints/checkpoint_3/programs/f2.json";
    tree[path] = (tree[path] as string).replace('"NAN"', "NaN");
    expect(scoresIn(await runOf(tree))).toEqual({ s: 1 });
    const run = await runOf(tree, { metric: "error" });
    expect(scoresIn(run)).toEqual({ s: 0.5 });
    expect(run.revisions.map(({ viable }) => viable)).toEqual([false, false, false]);
  });

  test("a 0 beside an error's text is no score, under any metric", async () => {
    const crash = { combined_score: 0, runtime: 0, size: 7, error: "Traceback" };
    const first = seed("s", { combined_score: 0.5, runtime: 9 });
    const children = [
      child("crashed", first, 1, crash),
      child("zero", first, 2, { combined_score: 0, runtime: 8, error: "" }),
      child("partial", first, 3, { combined_score: 0.2, runtime: 0, error: "one case failed" }),
    ];
    for (const tree of [
      checkpoint(3, [first, ...children]),
      { ...checkpoint(0, [first]), ...logOf(children) },
    ]) {
      expect(scoresIn(await runOf(tree))).toEqual({ s: 0.5, zero: 0, partial: 0.2 });
      expect(scoresIn(await runOf(tree, { metric: "runtime" }))).toEqual({ s: 9, zero: 8 });
    }
    const broken = seed("s", crash);
    const root = folder(checkpoint(1, [broken, child("a", broken, 1, 0.5)]));
    const { gain } = (await analyze(root, { ...QUICK, noise: 0.01 })).runs[0];
    expect(gain).toMatchObject({ reason: expect.stringMatching(/seed has no score/) });
  });

  test("without a combined score, the user must choose a metric", async () => {
    const first = seed("s", { speed: 1, size: 2, ok: true, note: "x" });
    const tree = checkpoint(1, [first, child("a", first, 1, { speed: 3, size: 1 })]);
    expect(await refusal(runOf(tree))).toMatch(/"combined_score".*--metric: size, speed\./);
    expect(scoresIn(await runOf(tree, { metric: "speed" }))).toEqual({ s: 1, a: 3 });
  });

  test("a cascade that stopped early is pointed out", async () => {
    const tree = checkpoint(1, [S, child("a", S, 1, { combined_score: 1, stage2: 1 })]);
    expect(await warningOf(tree, "partial-evaluation")).toMatch(/1 of 2 programs.*cascade/);
    expect(await warningOf(OPENEVOLVE_RUN, "partial-evaluation")).toBe("");
  });
});

describe("folders", () => {
  const other = seed("t", 0.25);
  const otherRun = [other, child("x", other, 1, 0.3)];

  test("a reused one gives a run for each seed, but none for a false start", async () => {
    const orphan = child("z", child("y", otherRun[1], 2, 0.1), 3, 0.2);
    const falseStart = logOf([
      "Adding initial program to database",
      "Evaluated program u in 1s: combined_score=0.2500",
    ]);
    const tree = {
      ...checkpoint(3, [S, A, B, C]),
      ...checkpoint(4, [...otherRun, orphan]),
      ...falseStart,
    };
    const { runs } = await runsAt(folder(tree, "out"));
    expect(runs.map((run) => [run.name, parentsIn(run)])).toEqual([
      ["out-s", { a: "s", b: "a", c: "a" }],
      ["out-t", { x: "t", z: "y" }],
    ]);
    expect(await warningOf(tree, "runs-assumed")).toMatch(/2 runs/);
    expect(await warningOf(tree, "records-unaccounted")).toBe("");
  });

  test("a run inside a checkpoint is a run of its own", async () => {
    const nested = under("checkpoints/checkpoint_5/openevolve_output", checkpoint(1, otherRun));
    const { runs } = await runsAt(folder({ ...OPENEVOLVE_RUN, ...nested }));
    expect(runs.map(({ seed }) => seed).sort()).toEqual(["s", "t"]);
  });

  test("a checkpoint, or the folder of checkpoints, may be given alone", async () => {
    const root = join(folder(OPENEVOLVE_RUN), "checkpoints");
    expect((await runsAt(root)).run.lostAttempts).toBe(2);
    expect(parentsIn((await runsAt(join(root, "checkpoint_1"))).run)).toEqual({ a: "s" });
  });

  test("other programs' checkpoints and logs are not claimed", async () => {
    const tree = {
      "checkpoints/checkpoint_1/metadata.json": "{}",
      "logs/train.log": "",
      "programs/a.json": "{}",
    };
    const inspection = await inspect(
      folder({ ...under("other", tree), ...under("run", OPENEVOLVE_RUN) }),
    );
    expect(inspection.runs).toHaveLength(1);
    expect(warning(inspection, "run-not-read")).toBe("");
  });

  test("a half-written checkpoint is read as far as it is whole, and a damaged one is refused", async () => {
    const path = "checkpoints/checkpoint_3/programs/c.json";
    const damaged = { ...checkpoint(3, [S, A, C]), [path]: '{"id": "c", "co' };
    expect(await refusal(runOf(damaged))).toMatch(/c\.json.*cut off/);
    expect(await refusal(runOf({ ...damaged, [path]: '{"id": "c"}' }))).toMatch(
      /c\.json: its metrics/,
    );
    const killed = without(damaged, "checkpoints/checkpoint_3/metadata.json");
    expect(parentsIn(await runOf(killed))).toEqual({ a: "s" });
    expect(await warningOf(killed, "incomplete-record")).toMatch(/checkpoint_3/);
  });

  test("only a trace's last line may be cut off", async () => {
    const cut = traceOf([A, B]).slice(0, -9);
    expect(await warningOf({ "evolution_trace.jsonl": cut }, "incomplete-record")).toMatch(
      /line 2/,
    );
    expect(await refusal(runOf({ "evolution_trace.jsonl": `${cut}\n${traceOf([C])}` }))).toMatch(
      /line 2/,
    );
  });
});

test("code is given only when it is asked for, and the input is left as it was", async () => {
  const root = folder(OPENEVOLVE_RUN);
  const out = freshPath();
  await exportTables(root, out);
  expect(
    JSON.stringify([await analyze(root, QUICK), await inspect(root), readTree(out)]),
  ).not.toMatch(/CANARY/);
  expect(JSON.stringify(await show(root, "c"))).toContain(JSON.stringify(C.code));
  expect(JSON.stringify(await show(root, "b"))).toMatch(/No checkpoint holds this program/);
  expect(readTree(root)).toEqual(OPENEVOLVE_RUN);
});
