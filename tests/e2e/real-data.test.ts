// The logs are read in place from ../shared/data, and the answers come from its expected.json.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyze, exportTables, runPlan } from "../../src/index.js";
import { expectClose, numbersOf } from "../support/checks.js";
import { cli } from "../support/cli.js";
import { freshPath, hasShared, read, ROOT, SHARED } from "../support/files.js";
import { expectRoundTrips } from "../support/round-trip.js";

const REAL = ["swe_dgm", "swe_dgm_nodarwin", "swe_dgm_noselfimprove"].map(
  (run) => `dgm-swe/${run}`,
);
const SIMULATED = ["polyglot-undirected", "swe-directed", "swe-repeats", "swe-undirected"].map(
  (run) => `dgm-simulated/${run}.tar.gz`,
);
const KEYS = [...REAL, "dgm-swe (pooled)", ...SIMULATED, "cap-evolve (pooled)"];

const pathOf = (key) => join(SHARED, key.replace(" (pooled)", ""));
const optionsOf = (key) => (key.startsWith("cap-evolve") ? { draw: "not-random" as const } : {});

function expectEntry(actual, expected, label) {
  for (const [key, value] of Object.entries(expected)) {
    const name = `${label}.${key}`;
    if (typeof value === "object" && !Array.isArray(value)) {
      expectEntry(actual[key], value, name);
    } else if (name.endsWith("spread.p")) {
      // Both are Monte Carlo values, and theirs is printed to three decimals.
      const error = Math.hypot(actual.monteCarloError, Math.sqrt((value * (1 - value)) / 200_000));
      expect(Math.abs(actual.p - value), name).toBeLessThan(4 * error + 0.0005);
    } else {
      expectClose(actual[key], value, key.endsWith("Interval") ? 1e-6 : 1e-9, name);
    }
  }
}

describe.skipIf(!hasShared)("with ../shared/data", () => {
  const expected = () => JSON.parse(read(SHARED, "expected.json"));

  test("every dgm and cap-evolve entry is covered", () => {
    const keys = Object.keys(expected()).filter((key) => /^(dgm-|cap-evolve)/.test(key));
    expect(keys.toSorted()).toEqual(KEYS.toSorted());
  });

  test.each(KEYS)("%s matches expected.json", async (key) => {
    const { pooled } = await analyze(pathOf(key), { ...optionsOf(key), resamples: 100_000 });
    expectEntry(pooled, expected()[key], key);
  });

  test.each(KEYS.slice(REAL.length))(
    "%s: its export and its counts give the same numbers",
    async (key) => {
      await expectRoundTrips(pathOf(key), optionsOf(key));
    },
  );

  test.each([{ errors: "fail" }, { repeats: "first" }, { repeats: "all" }])(
    "an export keeps what %o needs",
    async (options) => {
      const source = pathOf("dgm-simulated/swe-repeats.tar.gz");
      const tables = freshPath();
      await exportTables(source, tables);
      const results = numbersOf(await analyze(source, options));
      expect(numbersOf(await analyze(tables, options))).toEqual(results);
      expect(results.analyses).not.toEqual((await analyze(tables)).analyses);
    },
  );

  test("the command prints Table 7's SWE-bench rows, and writes the counts that ship", () => {
    const out = freshPath();
    const { status, stdout } = cli(["analyze", pathOf("dgm-swe"), "--out", out, "--details"]);
    expect(status).toBe(0);
    const rows = stdout
      .slice(stdout.indexOf("\nDirectedness\n") + 1)
      .split("\n")
      .slice(2, 5);
    expect(rows.map((row) => row.replace(/ +/g, " "))).toEqual([
      "swe_dgm 23 0 2.8 0.000 0.125 0.00 1.00",
      "swe_dgm_nodarwin 19 1 1.2 0.053 0.061 0.85 0.70",
      "swe_dgm_noselfimprove 15 2 1.4 0.133 0.090 1.60 0.40",
    ]);
    expect(read(out, "counts.csv")).toBe(read(ROOT, "data/counts.csv"));
  });

  test("a plan can require viable children", async () => {
    const analyses = [{ id: "viable", kind: "directedness" as const, where: { viable: true } }];
    const { runs } = await runPlan({ version: 1, inputs: [pathOf("dgm-swe")], analyses });
    expect(runs.map((run) => run.directedness.eligible)).toEqual([23, 17, 13]);
  });
});
