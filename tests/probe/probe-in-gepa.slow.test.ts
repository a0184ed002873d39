// The Python file, driven by a stand-in for GEPA, and what the tool makes of the folders that it leaves.
import { copyFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { PROBE_LINES } from "../../src/analysis/directedness/probe.view.js";
import { analyze, exportTables, inspect } from "../../src/index.js";
import { refusal, warning } from "../support/checks.js";
import { cli } from "../support/cli.js";
import { folder, freshPath, read, ROOT } from "../support/files.js";
import { findProgram } from "../support/programs.js";
import { discrepancies, study } from "../support/review.js";
import { expectRoundTrips } from "../support/round-trip.js";
import { simulateGepa } from "./simulated-run.js";

const QUICK = { resamples: 100 };
const WITHOUT_PROBE = { given_as: [] };

interface Call {
  tasks: number[];
  scores: number[];
  candidate: Record<string, string>;
  traced: boolean;
}

function run(settings: object = {}, out = folder(), folders = {}) {
  const { status, stdout, stderr } = simulateGepa(out, { steps: 30, ...settings }, folders);
  expect(status, stderr).toBe(0);
  // The stand-in prints any exception that a callback raises, which would not parse.
  const record = JSON.parse(stdout) as { calls: Call[]; shown: number[][]; probeCalls: number };
  return { ...record, out, path: join(out, "run-1"), stderr };
}

const rowsIn = (path: string) =>
  Papa.parse<Record<string, string>>(read(path, "probe.csv"), {
    header: true,
    skipEmptyLines: true,
  }).data;

const directednessOf = async (path: string, options = {}) =>
  (await analyze(path, { ...QUICK, ...options })).pooled.directedness;

describe.skipIf(!findProgram("python3"))("the probe in GEPA", () => {
  test("its table holds what the adapter returned for the right agents and tasks", async () => {
    const { path, calls, shown, probeCalls } = run({ gepa: { skip_perfect_score: false } });
    const rows = rowsIn(path);
    const traced = calls.filter((call) => call.traced);
    let expectedRepairs = 0;
    let addedCalls = 0;
    for (const [step, tasks] of shown.entries()) {
      const [parent, child, parentControls] = traced.splice(0, 3);
      const failed = parentControls.tasks.filter((_, index) => parentControls.scores[index] < 1);
      const childControls =
        failed.length > 0 ? traced.shift()! : { ...child, tasks: [], scores: [] };
      expect(parent.tasks).toEqual(tasks);
      expect(new Set([...tasks, ...parentControls.tasks]).size).toBe(6);
      expect(parentControls.candidate).toEqual(parent.candidate);
      expect(childControls).toMatchObject({ candidate: child.candidate, tasks: failed });
      addedCalls += 3 + failed.length;

      const cells = (before: Call, after: Call) =>
        before.tasks.map((task, index) => ({
          task: `train/${task}`,
          before: before.scores[index],
          after: after.scores[after.tasks.indexOf(task)],
        }));
      const drawn = [...cells(parentControls, childControls), ...cells(parent, child)];
      const written = rows
        .filter((row) => row.child === `proposal-${step}`)
        .map((row) => ({
          task: row.task,
          before: Number(row.parent_score),
          after: row.child_score === "" ? undefined : Number(row.child_score),
        }));
      expect(written).toEqual(drawn);

      const failures = drawn.filter(({ before }) => before === 0);
      const repairs = failures.filter(({ after }) => after === 1).length;
      const targets = failures.length - failed.length;
      if (failed.length > 0) expectedRepairs += (targets * repairs) / failures.length;
    }
    expect(traced).toEqual([]);
    expect(probeCalls).toBe(addedCalls);
    expect((await directednessOf(path)).expected).toBeCloseTo(expectedRepairs, 10);
  });

  test("every task is as likely to be shown as to be a control", () => {
    const probe = { shown: 30, controls: 30 };
    const rows = rowsIn(run({ steps: 100, probe }).path).filter((row) => row.shown === "true");
    const times = Array.from(
      { length: 60 },
      (_, task) => rows.filter((row) => row.task === `train/${task}`).length,
    );
    // Each count is Binomial(100, ½), so this is χ² on 59 degrees of freedom, times 60/59.
    const statistic = times.reduce((sum, count) => sum + (count - 50) ** 2 / 25, 0);
    expect(statistic).toBeGreaterThan(25);
    expect(statistic).toBeLessThan(110);
  });

  test("a run tells one story, in which only the analyses of targets use the probe", async () => {
    const { path } = run({ steps: 200, odds_ratio: 100, gepa: { use_merge: true } });
    const results = await analyze(path, QUICK);
    expect(results.warnings).toEqual([]);
    expect(results.runs).toMatchObject([{ run: "run-1", probed: true, attempts: 200 }]);
    const { directedness, netChange } = results.pooled;
    expect(directedness).toMatchObject({ interpretation: "test", verdict: { answer: "yes" } });
    expect(directedness.probe.probed).toBe(directedness.probe.proposals);
    expect(cli(["analyze", path, "--details"]).stdout).not.toContain("batch_sampler");
    expect((await inspect(path)).accounts[0].records).toContainEqual({
      kind: "rows of the probe",
      found: rowsIn(path).length,
      used: rowsIn(path).length,
      leftOut: {},
    });

    rmSync(join(path, "probe.csv"));
    const { pooled } = await analyze(path, QUICK);
    expect(pooled.netChange).toEqual(netChange);
    expect(pooled.directedness.verdict.answer).toBe("cant-tell");
  });

  test.each([
    ["several proposals a step", { proposals_a_step: 3 }],
    ["ids that need quoting", { odd_ids: true }],
    ["graded scores", { graded: true }],
  ])("%s are read whole, and survive an export", async (_name, settings) => {
    const { path } = run(settings);
    const { pooled, warnings } = await expectRoundTrips(path, {}, QUICK);
    expect(pooled.directedness.interpretation).toBe("test");
    expect(pooled.directedness.probe.probed).toBe(pooled.directedness.probe.proposals);
    const tables = freshPath();
    await exportTables(path, tables);
    expect([...warnings, ...(await analyze(tables, QUICK)).warnings]).toEqual([]);
  });

  test("no control is skipped where scores pass the stated perfect one", async () => {
    const { path } = run({ graded: true, full_marks: 100, gepa: { skip_perfect_score: false } });
    expect(rowsIn(path).filter((row) => row.child_score === "")).toEqual([]);
    expect((await directednessOf(path, { passAt: 100 })).interpretation).toBe("test");
  });

  test("an editor so good that no child is rejected gets its verdict", async () => {
    const { path } = run({ steps: 20, repairs_all_shown: true, noise: 0 });
    const { pooled, runs } = await analyze(path, QUICK);
    expect(runs[0].viable).toBe(pooled.directedness.probe.proposals);
    expect(pooled.directedness.verdict.answer).toBe("yes");
  });

  test.each([
    [{ seed: 1 }, "probe-same-draws"],
    [{}, undefined],
  ])("pooled runs with the probe %j have the flaw %s", async (probe, flaw) => {
    const out = folder();
    expect(simulateGepa(out, { seeds: [1, 2], steps: 30, probe }).status).toBe(0);
    const { pooled, runs } = await analyze(out, QUICK);
    expect(pooled.directedness.flaw).toBe(flaw);
    expect(pooled.directedness.verdict.answer === "cant-tell").toBe(flaw !== undefined);
    expect(runs.map(({ directedness }) => directedness.interpretation)).toEqual(["test", "test"]);
  });

  test("show follows the run's own agents", async () => {
    const { path } = run();
    const withProbe = cli(["show", path, "best"]);
    expect(withProbe.stdout).toContain("Path from the seed");
    rmSync(join(path, "probe.csv"));
    expect(cli(["show", path, "best"]).stdout).toBe(withProbe.stdout);
  });

  test("a killed run can be read, and resumed", async () => {
    for (const call of [50, 51, 52, 53, 54]) {
      const out = folder();
      expect(simulateGepa(out, { killed_at: call }).status).toBe(9);
      const before = read(out, "run-1/probe.csv");
      expect((await analyze(join(out, "run-1"), QUICK)).warnings).toEqual([]);
      const { path } = run({}, out);
      expect(read(path, "probe.csv").startsWith(before)).toBe(true);
      const { probe } = await directednessOf(path);
      expect(probe.proposals - probe.probed).toBeLessThanOrEqual(1);
      expect(readdirSync(path).sort()).toEqual(["gepa_state.bin", "probe.csv"]);
    }
  });

  test("a copy that is cut inside a proposal is refused or reads the same", async () => {
    const { path } = run({ graded: true, steps: 4, gepa: { skip_perfect_score: false } });
    const whole = read(path, "probe.csv");
    const { expected } = await directednessOf(path);
    for (let end = whole.indexOf("proposal-3") + 1; end < whole.length; end += 3) {
      writeFileSync(join(path, "probe.csv"), whole.slice(0, end));
      await directednessOf(path).then(
        (result) =>
          expect(result).toMatchObject({ expected, probe: { probed: expect.any(Number) } }),
        (error) => expect(error.message).toMatch(/probe\.csv/),
      );
    }
  });

  test("a probe that was added late says how much it covers", () => {
    const { out } = run({ ...WITHOUT_PROBE, steps: 15 });
    const { stdout } = cli(["analyze", run({ steps: 40 }, out).path, "--details"]);
    expect(stdout.replaceAll("\n", " ")).toMatch(/The probe scored \d+ of \d+ proposals/);
  });

  test("a failure to score the controls costs one proposal, and not the run", async () => {
    const { path, stderr } = run({ raises_every: 13 });
    const lost = stderr.match(/The probe left out proposal-\d+/g)!.length;
    const { excluded } = await directednessOf(path);
    expect(excluded.notProbed).toBeGreaterThan(0);
    expect(excluded.notProbed).toBeLessThanOrEqual(lost);
  });

  test("another run's table is refused, by the reader and by the probe", async () => {
    const { path, out } = run();
    const other = run({ probe: { seed: 2 } });
    copyFileSync(join(other.path, "probe.csv"), join(path, "probe.csv"));
    expect(await refusal(analyze(path))).toMatch(/probe\.csv, row 2: .*is of another run/);
    rmSync(join(path, "gepa_state.bin"));
    expect(simulateGepa(out, {}).stderr).toMatch(/probe\.csv is not of this run/);
  });

  test("steps that the log doesn't have yet are left out", async () => {
    const early = run({ steps: 20 });
    const late = run();
    const before = await directednessOf(early.path);
    copyFileSync(join(late.path, "probe.csv"), join(early.path, "probe.csv"));
    const results = await analyze(early.path, QUICK);
    expect(results.pooled.directedness).toEqual(before);
    expect(warning(results, "probe-ahead")).toMatch(/probe\.csv/);
  });

  test("a lock notices a change to the table", async () => {
    const { path } = run();
    const locked = study({}, { version: 1, inputs: [path], resamples: 100 });
    await locked.lock();
    writeFileSync(
      join(path, "probe.csv"),
      read(path, "probe.csv").replace("0.0,false", "1.0,false"),
    );
    expect(JSON.stringify(discrepancies(await locked.audit()))).toContain("probe.csv");
  });

  test.each([
    [{ given_as: ["sampler"] }, /Give it in callbacks too/],
    [{ given_as: ["callback"] }, /Give it as batch_sampler too/],
    [{ gepa: { run_dir: null } }, /Give GEPA a run_dir/],
    [{ gepa: { is_old: true } }, /Install GEPA 0\.1\.4 or later/],
    [{ probe: { controls: 58 } }, /draws 61 training tasks, of only 60/],
  ])("the set-up %j stops the run", (settings, message) => {
    const { status, stderr } = simulateGepa(folder(), settings);
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  });

  test("the advice is for GEPA's logs alone, and gives a file that works", async () => {
    const { path } = run(WITHOUT_PROBE);
    const { stdout } = cli(["analyze", path, "--details"]);
    for (const line of PROBE_LINES.split("\n")) expect(stdout).toContain(line);
    expect(read(ROOT, "docs/probe.md")).toContain(PROBE_LINES);
    const tables = freshPath();
    await exportTables(path, tables);
    expect(cli(["analyze", tables, "--details"]).stdout).not.toContain("batch_sampler");

    const [, command] = /run\s"directedness\s(\w+)"/.exec(stdout)!;
    const probeFolder = folder();
    expect(cli([command], probeFolder).status).toBe(0);
    expect(cli([command], probeFolder).stderr).toMatch(/already exists/);
    const result = await directednessOf(run({}, folder(), { probeFolder }).path);
    expect(result.interpretation).toBe("test");
  });
});
