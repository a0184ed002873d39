import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyze, loadPlan, runPlan } from "../../src/index.js";
import MODES from "../oracles/modes.json";
import { expectClose, numbersOf, warning } from "../support/checks.js";
import { cli } from "../support/cli.js";
import { folder, hasShared, read, ROOT, SHARED } from "../support/files.js";
import { expectRoundTrips } from "../support/round-trip.js";

describe.skipIf(!hasShared)("GEPA, with ../shared/data", () => {
  const BLIND = [1, 2, 3, 4].map((n) => `gepa-simulated/blind-${n}`);
  const KEYS = ["gepa/aime", "gepa/bleve", "gepa/hover", ...BLIND, "gepa-simulated/directed-1"];
  const expected = () => JSON.parse(read(SHARED, "expected.json"));

  test("every entry is covered", () => {
    expect(Object.keys(expected()).filter((key) => key.startsWith("gepa"))).toEqual(KEYS);
  });

  test.each(KEYS)("%s matches expected.json, as do its export and its counts", async (key) => {
    const { sameTasks, directedness, ...otherParts } = expected()[key];
    const results = await expectRoundTrips(join(SHARED, key), { sameTasks }, { dynamics: true });
    const ours = results.pooled.directedness;
    for (const [name, value] of Object.entries(directedness)) {
      expectClose(ours[name], value, 1e-9, name);
    }
    for (const [part, values] of Object.entries(otherParts)) {
      expectClose(Object.values(ours[part]), Object.values(values), 1e-9, part);
    }
    expect([ours.significant, ours.screening.exact]).toEqual([key.includes("directed"), sameTasks]);
    expect(warning(results, "cache-leak")).toMatch(key.endsWith("aime") ? /27 such scores/ : /^$/);
  });

  test("the three layouts agree", async () => {
    const layouts = [
      ["gepa_state.bin"],
      ["run_log.json", "result_to_dict.json"],
      ["iterations"],
    ].map(async (names) => {
      const root = folder();
      for (const name of names) {
        const source = join(SHARED, "gepa-simulated/all-layouts", name);
        cpSync(source, join(root, name), { recursive: true });
      }
      return numbersOf(await analyze(root, { sameTasks: true }));
    });
    const [pickle, log, iterations] = await Promise.all(layouts);
    expect(pickle.runs[0]).toMatchObject({ totalSpent: 272, directedness: { eligible: 6 } });
    expect(log).toEqual(pickle);
    // The folders give each candidate's metric calls, and no total for the run.
    const runs = pickle.runs.map((run) => ({ ...run, totalSpent: undefined }));
    expect(iterations).toEqual({ ...pickle, runs });
  });

  test("a wrong word on whether the tasks are the same draws a warning, either way", async () => {
    const wronglySame = await analyze(join(SHARED, "gepa/aime"), { sameTasks: true });
    expect(warning(wronglySame, "same-tasks-contradicted")).not.toBe("");
    const wronglyDifferent = await analyze(join(SHARED, BLIND[0]));
    expect(warning(wronglyDifferent, "same-tasks-likely")).not.toBe("");
  });

  test("the command leads with the adjusted result, and says why", () => {
    const { stdout } = cli(["analyze", join(SHARED, "gepa/hover"), "--details"]);
    expect(stdout.replace(/\s+/g, " ")).toMatch(
      /Can't tell .*Directedness, allowing for screening .*hover approximate 14 100 23 20.1 .*even if the editor never read them/,
    );
    expect(stdout).not.toContain("P(target)");
  });
});

describe.skipIf(!hasShared)("archives, with ../shared/data", () => {
  test("MGM is descriptive, and its missing nodes are reported", async () => {
    const results = await expectRoundTrips(join(SHARED, "mgm"));
    expect(results.runs[0]).toMatchObject({
      format: "mgm",
      attempts: 26,
      viable: 24,
      directedness: { interpretation: "descriptive" },
    });
    expect(warning(results, "missing-nodes")).toMatch(/3 of 24 nodes/);
  });

  test("the DGM plan gives Table 2's first row, and the bands of selection alone", async () => {
    const { analyses } = await runPlan(await loadPlan(join(ROOT, "analyses/dgm.yaml")));
    const [modes, growth, selection] = analyses.slice(3);
    expect(modes.pooled).toMatchObject([
      {
        withGoal: { reduced: 8, working: 8, attempts: 25, survival: 0.32 },
        without: { reduced: 22, working: 36, attempts: 101, survival: expect.closeTo(0.36, 2) },
        fisherP: expect.closeTo(0.03, 2),
        riskDifference: expect.closeTo(10.2, 1),
        p: expect.closeTo(0.206, 3),
      },
      { mode: "context-length", reason: expect.stringMatching(/no transcripts/) },
    ]);
    expect(growth.runs.map(({ result }) => result.standings.at(-1).best).slice(0, 2)).toEqual([
      0.5,
      14 / 60,
    ]);
    // An independent simulation gave these, and one task of the grid is 1/60.
    const { byNoise } = selection.runs[0].result;
    const ours = [...byNoise.map(({ median }) => median), ...byNoise[0].band];
    for (const [index, value] of [0.53, 0.47, 0.63, 0.35, 0.77].entries()) {
      expect(Math.abs(ours[index] - value)).toBeLessThan(0.005 + 1 / 60);
    }
  });

  test.each(Object.entries(MODES))(
    "%s: both modes against SciPy, and from its export",
    async (name, expected) => {
      const path = join(SHARED, `dgm-simulated/${name}.tar.gz`);
      const { analyses } = await expectRoundTrips(path, {}, { dynamics: true });
      const modes = analyses.find(({ kind }) => kind === "modes");
      const growth = analyses.find(({ kind }) => kind === "growth");
      for (const [index, { arms, ...tests }] of expected.modes.entries()) {
        const ours = modes.pooled[index];
        expect(
          [ours.withGoal, ours.without].map((arm) => [arm.attempts, arm.working, arm.reduced]),
        ).toEqual(arms);
        // SciPy gives 1 for a table with an empty arm, where we give nothing.
        if (arms[0][1] === 0) delete tests.fisherP;
        expect("fisherP" in ours).toBe("fisherP" in tests);
        for (const [key, value] of Object.entries(tests)) expectClose(ours[key], value, 1e-9, key);
      }
      const { sdPoints, noise } = growth.runs[0].result.scoreChanges;
      expectClose(sdPoints, expected.sd);
      if (name === "swe-repeats") expect(noise).toMatchObject({ measured: true });
      else expectClose(noise.points, expected.bound);
    },
  );
});
