import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { analyze, inspect } from "../../src/index.js";
import { warning } from "../support/checks.js";
import { SHARED } from "../support/files.js";
import { codesOf, targetsByChild } from "../support/gepa.js";

const CASES = resolve(SHARED, "../cases/logs");
const at = (path: string) => join(CASES, `gepa-${path}`);

describe.skipIf(!existsSync(CASES))("GEPA, with ../shared/cases", () => {
  test("an overwritten seed is restored", async () => {
    const { netChange } = (await analyze(at("seed-overwritten/run"))).pooled;
    expect(netChange).toMatchObject({ repaired: 3, broken: 1 });
    expect(netChange.meanPoints).toBeCloseTo(33.33, 2);
  });

  test.each(["schema5", "schema6"])("the cache leaks in %s", async (schema) => {
    const results = await analyze(at(`cache-leak-missed/${schema}`));
    expect(results.pooled.netChange.repaired).toBe(0);
    expect(warning(results, "cache-leak")).toMatch(/3 such scores/);
  });

  test("the folders of a step with several proposals give no attempts", async () => {
    const inspection = await inspect(at("iterations-batch/run"));
    expect(targetsByChild(inspection)).toEqual({ 1: "0,1" });
    expect(warning(inspection, "origin-unknown")).toMatch(/1 step/);
  });

  test("every candidate of a run with several proposals a step is matched", async () => {
    const inspection = await inspect(at("several-proposals"), { sameTasks: true });
    expect(inspection.runs[0]).toMatchObject({ attempts: 120, viable: 56, eligible: 56 });
    expect(codesOf(inspection)).toEqual([]);
  });

  test("the order of a repeated id's scores changes nothing", async () => {
    const inspection = await inspect(at("repeated-id/run"));
    expect(targetsByChild(inspection)).toEqual({ 1: "0,1" });
    const swapped = await inspect(at("repeated-id/swapped"));
    expect(swapped.attempts.map(({ counts }) => counts)).toEqual(
      inspection.attempts.map(({ counts }) => counts),
    );
    expect(targetsByChild(swapped)).toEqual({ 1: "0,1" });
  });

  test("a run without its state doesn't block the others", async () => {
    const inspection = await inspect(at("one-run-blocks-all/runs"));
    expect(inspection.runs.map(({ run }) => run)).toEqual(["good"]);
    expect(warning(inspection, "run-not-read")).toMatch(/no-state/);
  });

  test("runs with equal scores and other minibatches are two", async () => {
    const inspection = await inspect(at("false-duplicate/runs"));
    expect(inspection.runs.map(({ run }) => run)).toEqual(["seed1/gepa_state", "seed2/gepa_state"]);
    expect(codesOf(inspection)).not.toContain("duplicate-run");
  });
});
