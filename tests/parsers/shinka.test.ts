import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { analyze, exportTables, inspect, lockPlan, show } from "../../src/index.js";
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
import { expectRoundTrips } from "../support/round-trip.js";
import { databaseFiles, SHINKA_PROGRAMS, shinkaFiles } from "../support/shinka.js";

const QUICK = { resamples: 100 };
const RUN = shinkaFiles(SHINKA_PROGRAMS);
const KILLED = shinkaFiles(SHINKA_PROGRAMS, { killed: true });
const runOf = async (tree: Tree, options = {}) => (await runsAt(folder(tree), options)).run;
const altered = (sql: string) => shinkaFiles(SHINKA_PROGRAMS, { sql });

test.skipIf(!hasShared).each(["largest-number", "wal-only"])(
  "%s has its expected facts",
  async (name) => {
    const path = join(SHARED, "systems/shinka", name);
    const { run, copies } = await runsAt(path);
    const scores = scoresIn(run);
    const steps = run.revisions.map(({ step }) => step!);
    const generations = Array.from({ length: Math.max(...steps) }, (_, index) => index + 1);
    const missing = generations.filter((generation) => !steps.includes(generation));
    const { edits } = await analyze(path, { ...QUICK, includeText: true });
    const { cost_usd_if_copies_are_counted, ...expected } = JSON.parse(read(path, "expected.json"));
    const texts = edits![0].edits
      .flatMap(({ edit }) => edit.components ?? [])
      .flatMap(({ before, after }) => [before, after]);
    expect({
      draw: run.draw,
      // A generation with no row has no known parent, so it is in a warning and not among the attempts.
      attempts: run.revisions.length + missing.length,
      children: run.revisions.length,
      correct_children: run.revisions.filter(({ viable }) => viable).length,
      copies,
      generations_without_a_row: missing,
      distinct_code: new Set(texts).size,
      seed_id: run.seed,
      seed_score: scores[run.seed!],
      best_score: scores[run.best!] ?? null,
      best_id: run.best ?? null,
      ids_tied_for_best: tiedForBest(run),
      cost_usd: run.totalSpent ?? 0,
      parent_links: parentsIn(run),
    }).toEqual({
      ...expected,
      // The seed of this run is incorrect, so its 0 is no measurement.
      seed_score: name === "wal-only" ? undefined : expected.seed_score,
      ids_tied_for_best: expected.ids_tied_for_best.sort(),
      cost_usd: expect.closeTo(expected.cost_usd, 12),
    });
    expect((run.totalSpent ?? 0) < cost_usd_if_copies_are_counted).toBe(copies > 0);
    const results = await expectRoundTrips(path, {}, QUICK);
    expect(warning(results, "idle-steps") !== "").toBe(missing.length > 0);
  },
);

describe("programs", () => {
  test("copies are merged, incorrect programs have no score, and costs add up once", async () => {
    const run = await runOf(RUN);
    expect(parentsIn(run)).toEqual({ a: "s", b: "a", c: "a" });
    expect(scoresIn(run)).toEqual({ s: 1, a: 3, c: 4 });
    expect([...run.agents.values()].map(({ spent }) => spent)).toEqual([1.75, 1.75, 3.75, 0.25]);
    expect(run).toMatchObject({ seed: "s", totalSpent: 3.75, costUnit: "dollars" });
    expect(Object.fromEntries(run.revisions[0].factors!)).toEqual({
      patch_type: "diff",
      model_name: "m",
    });
    await expectRoundTrips(folder(RUN), {}, QUICK);
  });

  test("a spawned island's subtree is merged, and may be named as the best", async () => {
    const spawned = (id: string, from: string, parent_id?: string) => {
      const original = SHINKA_PROGRAMS.find((row) => row.id === from)!;
      const metadata = {
        ...original.metadata,
        _spawned_island: true,
        _spawned_from_program_id: from,
      };
      return { ...original, id, parent_id, metadata };
    };
    const rows = [
      ...SHINKA_PROGRAMS,
      spawned("s3", "s2"),
      spawned("a2", "a", "s3"),
      spawned("c2", "c", "a2"),
      { id: "d", parent_id: "c2", generation: 4, combined_score: 3.5, code: 'CANARY = "a"' },
    ];
    const run = await runOf(
      shinkaFiles(rows, { sql: "INSERT INTO metadata_store VALUES ('best_program_id', 'c2')" }),
    );
    expect(parentsIn(run)).toEqual({ a: "s", b: "a", c: "a", d: "c" });
    expect(run).toMatchObject({ best: "c", totalSpent: 3.75 });
    expect(run.agents.get("d")!.code).toBe(run.agents.get("a")!.code);
    expect(run.agents.get("d")!.code).not.toBe(run.agents.get("c")!.code);
  });

  test("failed proposals are attempts with no child, and they and the prompts cost money", async () => {
    const prompts = databaseFiles("prompts.sqlite", (database) =>
      database.exec(`CREATE TABLE system_prompts (metadata TEXT);
        INSERT INTO system_prompts VALUES ('{"llm": {"cost": 16}}'), (NULL), ('{"llm": {"cost": null}}')`),
    );
    const programs =
      altered(`CREATE TABLE attempt_log (generation INTEGER, status TEXT, details TEXT);
      INSERT INTO attempt_log VALUES (4, 'failed', '{"parent_id": "s2", "api_costs": 4}'),
        (6, 'failed', '{"parent_id": null, "embed_cost": 8}'), (3, 'started', NULL)`);
    const root = folder({ ...programs, ...prompts });
    const { run } = await runsAt(root);
    expect(run.revisions.slice(3)).toMatchObject([{ step: 4, parent: "s", viable: false }]);
    expect(run.totalSpent).toBe(31.75);
    expect(warning(await expectRoundTrips(root, {}, QUICK), "idle-steps")).toMatch(
      /2 of 6 generations/,
    );
  });

  test("another metric, and a held-out one, are used only if they are named", async () => {
    expect(scoresIn(await runOf(RUN), "test")).toEqual({});
    const heldOut = { heldOutMetric: "test", heldOutBetter: "higher" } as const;
    expect(scoresIn(await runOf(RUN, heldOut), "test")).toEqual({ a: 2, c: 2.5 });
    expect(scoresIn(await runOf(RUN, { metric: "speed" }))).toEqual({ a: 7 });
    expect(await refusal(runOf(RUN, { heldOutMetric: "tset" }))).toMatch(
      /--held-out-metric: same, test/,
    );
    expect(await refusal(runOf(RUN, { heldOutMetric: "same" }))).toMatch(/the run chose by it/);
    await expectRoundTrips(folder(RUN), heldOut, QUICK);
  });

  test("a held-out metric's direction must be stated, and decides the verdict", async () => {
    const rows = Array.from({ length: 12 }, (_, step) => ({
      id: `p${step}`,
      parent_id: step === 0 ? null : `p${step - 1}`,
      generation: step,
      combined_score: Math.max(1, step),
      code: `version ${Math.max(1, step)}`,
      private_metrics: { loss: 20 - Math.max(1, step) },
    }));
    const root = folder(shinkaFiles(rows));
    const options = { ...QUICK, heldOutMetric: "loss", noise: 0.1 };
    expect(await refusal(analyze(root, options))).toMatch(/"loss".*--held-out-better lower/);
    const asLoss = await analyze(root, { ...options, heldOutBetter: "lower" });
    expect(asLoss.runs[0].gain).toMatchObject({
      heldOut: { difference: 10 },
      verdict: { answer: "yes" },
    });
    expect(warning(asLoss, "held-out-negated")).toMatch(/"loss"/);
    const asScore = await analyze(root, { ...options, heldOutBetter: "higher" });
    expect(asScore.runs[0].gain).toMatchObject({ verdict: { answer: "harm" } });
    const bothLower = { heldOutMetric: "loss", heldOutBetter: "lower", lowerIsBetter: true };
    expect(scoresIn(await runOf(shinkaFiles(rows), bothLower), "test").p11).toBe(9);
  });

  test("a correct program with no finite score, and a best that isn't, are pointed out", async () => {
    const inspection = await inspect(
      folder(
        altered(`UPDATE programs SET combined_score = 9e999 WHERE id = 'a';
      INSERT INTO metadata_store VALUES ('best_program_id', 's')`),
      ),
    );
    expect(warning(inspection, "log-unscored")).toMatch(/1 program without combined_score/);
    expect(warning(inspection, "log-totals-differ")).toMatch(/states 1, and its records give 4/);
  });

  test("code is given only when it is asked for", async () => {
    const root = folder(RUN);
    const out = freshPath();
    await exportTables(root, out);
    expect(
      JSON.stringify([await analyze(root, QUICK), await inspect(root), readTree(out)]),
    ).not.toMatch(/CANARY|host\/v1/);
    expect(JSON.stringify(await show(root, "c"))).toContain(JSON.stringify('CANARY = "c"'));
  });
});

describe("the database", () => {
  const stateOf = (root: string) => [
    statSync(root).mtimeMs,
    readdirSync(root).map((name) => [
      name,
      statSync(join(root, name)).mtimeMs,
      readFileSync(join(root, name)).toString("hex"),
    ]),
  ];

  test.each([0o755, 0o555])(
    "is read with its -wal file, and left as it was, in a folder of mode %i",
    async (mode) => {
      const root = folder(KILLED);
      chmodSync(root, mode);
      try {
        const before = stateOf(root);
        for (const path of [root, join(root, "programs.sqlite")]) {
          const inspection = await inspect(path);
          expect(inspection.runs[0].attempts).toBe(3);
          expect(warning(inspection, "log-unfinished")).toMatch(/-wal/);
        }
        await show(root, "c");
        expect(stateOf(root)).toEqual(before);
      } finally {
        chmodSync(root, 0o755);
      }
    },
  );

  test("is read from an archive", async () => {
    const packed = under("run", KILLED);
    const root = folder({ "run.zip": await zipOf(packed), "run.tar.gz": await tarGzOf(packed) });
    for (const name of readdirSync(root)) {
      expect(scoresIn((await runsAt(join(root, name))).run)).toEqual({ s: 1, a: 3, c: 4 });
    }
  });

  test("leaves no copy behind, whether or not it can be read", async () => {
    const good = folder(KILLED);
    const bad = folder({ "programs.sqlite": "no database, though it is named like one" });
    const temporary = folder();
    for (const name of ["TMPDIR", "TEMP"]) vi.stubEnv(name, temporary);
    try {
      await inspect(good);
      expect(await refusal(inspect(bad))).toMatch(
        /programs\.sqlite: it is cut off, damaged or not/,
      );
    } finally {
      vi.unstubAllEnvs();
    }
    expect(readdirSync(temporary)).toEqual([]);
  });

  test("is locked together with its -wal file", async () => {
    const plan = "version: 1\ninputs: [run]\nanalyses: [{ id: gain, kind: gain }]\n";
    const root = folder({ ...under("run", KILLED), "plan.yaml": plan });
    const locked = JSON.stringify(await lockPlan(join(root, "plan.yaml")));
    expect(locked).toMatch(/programs\.sqlite"/);
    expect(locked).toMatch(/programs\.sqlite-wal"/);
  });

  test.each<[string, Tree, RegExp]>([
    ["without its -wal file", without(KILLED, "programs.sqlite-wal"), /no table of programs.*-wal/],
    [
      "whose -wal file is cut off",
      { ...KILLED, "programs.sqlite-wal": KILLED["programs.sqlite-wal"].slice(0, 5000) },
      /-wal file.*cut off or damaged\. Copy both again/,
    ],
    ["that is only a -wal file", without(KILLED, "programs.sqlite"), /without the database/],
    ["that is cut off", { "programs.sqlite": RUN["programs.sqlite"].slice(0, 5000) }, /cut off/],
    ["with no programs", shinkaFiles([]), /no program yet/],
    ["without a column", altered("ALTER TABLE programs DROP correct"), /have no correct/],
    [
      "with broken JSON",
      altered("UPDATE programs SET metadata = '{' WHERE id = 'a'"),
      /row 3 of programs: its metadata/,
    ],
    ["without a parent", altered("DELETE FROM programs WHERE id = 'a'"), /parent "a" is unknown/],
    [
      "with an endless view",
      altered(`DROP TABLE programs; CREATE VIEW programs AS
        WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id FROM n`),
      /"programs" is a view/,
    ],
    [
      "with a generated column",
      altered("ALTER TABLE programs DROP code; ALTER TABLE programs ADD code AS (hex(id))"),
      /has a generated column/,
    ],
  ])("%s is refused", async (_, tree, message) => {
    expect(await refusal(runOf(tree))).toMatch(message);
  });

  test("a trigger is never fired", async () => {
    const tree = altered(
      "CREATE TRIGGER wipe AFTER INSERT ON metadata_store BEGIN DELETE FROM programs; END",
    );
    expect((await runOf(tree)).revisions).toHaveLength(3);
  });
});
