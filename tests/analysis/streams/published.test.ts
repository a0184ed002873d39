import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hasShared, read, SHARED } from "../../support/files.js";
import { memoryOf, streamsOf } from "../../support/streams.js";

describe.skipIf(!hasShared)("published numbers", () => {
  test("the fragility paper's twelve SD and gap pairs", async () => {
    const { cells, comparisons, amplification } = await streamsOf(
      [join(SHARED, "streams/fragility-run-counts.csv")],
      {
        columns: { system: "method", group: "domain", tasks: "domain_tasks" },
        baseline: "baseline",
        defaultOrder: "ordinal",
      },
    );
    const row = (group: string) =>
      ["baseline", "awm", "rbank"]
        .map((system) =>
          cells.find(
            (cell) => cell.system === system && cell.group === group && cell.order === "ordinal",
          )!,
        )
        .map(({ sd, gap }) => `${sd!.toFixed(2)}/${gap!.toFixed(2)}`)
        .join(" ");
    expect(["shopping", "shopping_admin", "gitlab", "reddit"].map(row)).toEqual([
      "1.53/3.74 1.26/2.67 1.33/3.21",
      "1.19/2.75 2.99/6.59 2.12/4.95",
      "1.98/4.44 1.20/2.78 3.34/7.78",
      "1.78/3.77 2.48/5.66 2.22/4.72",
    ]);
    // Counted from the rows above. With three runs, P(F > f) is 1/(1 + f).
    expect(amplification).toMatchObject({ cells: 8, higher: 5, muchHigher: 3 });
    expect(amplification!.chanceMuchHigher).toBeCloseTo(1 / 3.25, 6);
    const overall = comparisons.find(
      (comparison) =>
        comparison.system === "rbank" &&
        comparison.group === "all" &&
        comparison.order === "ordinal",
    );
    expect(overall!.studentP).toBeCloseTo(0.063, 3);
  });

  test("tau-bench's pass^1 to pass^4", async () => {
    const { cells } = await streamsOf([join(SHARED, "streams/tau-bench-airline.json")]);
    expect(cells[0].passAll.map((value) => value.toFixed(3))).toEqual([
      "0.420",
      "0.273",
      "0.220",
      "0.200",
    ]);
  });

  test("Continual Learning Bench's stored means and sample SDs, with order and noise confounded", async () => {
    const root = join(SHARED, "streams/continual-learning-bench");
    const groups = ["codebase_adaptation", "database_exploration", "exploitable_poker"];
    const result = await streamsOf(
      groups.map((group) => join(root, `${group}.csv`)),
      {
        columns: { task: "instance_id", score: "reward" },
        baseline: "run=baseline",
        sd: "sample",
        resamples: 999,
      },
    );
    const stored = read(root, "stored_aggregates.csv")
      .split("\n")
      .map((line) => line.split(","))
      .filter((row) => groups.includes(row[1]));
    expect(stored).toHaveLength(34);
    for (const [system, group, , runs, , , , , mean, sd] of stored) {
      const computed = result.cells.find(
        (cell) => cell.system === system && cell.group === group && cell.runs === +runs,
      )!;
      expect(computed.mean / 100).toBeCloseTo(+mean, 5);
      // The benchmark stores 0 for one run, where there is no SD.
      if (runs === "1") expect(computed.sd).toBeUndefined();
      else expect(computed.sd! / 100).toBeCloseTo(+sd, 5);
    }
    expect(result.orderEffects[0].verdict!.because).toMatch(/order and run noise are confounded/);
    expect(result.orderEffects.every(({ p }) => p === undefined)).toBe(true);
  });

  test("the 32 workflows, Mind2Web's, and ReasoningBank's records", async () => {
    const { sites } = await memoryOf([join(SHARED, "memory/awm")]);
    expect(sites.map(({ site, workflows }) => `${site} ${workflows}`)).toEqual([
      "gitlab 6",
      "map 7",
      "reddit 6",
      "shopping 6",
      "shopping_admin 7",
    ]);
    const example = join(SHARED, "memory/awm-mind2web-example.txt");
    expect((await memoryOf([example])).sites[0].workflows).toBe(
      read(example).match(/^# /gm)!.length,
    );
    const { banks } = await memoryOf([join(SHARED, "memory/reasoning-bank")]);
    // Only the fifth record has headings: three of them.
    expect(banks).toMatchObject([{ items: [1, 2, 3, 4, 7, 8], unheaded: 5 }]);
  });
});
