import { from } from "arquero";
import { beforeEach, describe, expect, test } from "vitest";
import {
  analyze,
  assign,
  exportTables,
  initPlan,
  InputError,
  inspect,
  memory,
  power,
  runPlan,
  sensitivity,
  streams,
  type Plan,
  type RowTables,
} from "../../src/index.js";
import { folder, freshPath, read, readTree } from "../support/files.js";
import { DATA } from "../support/review.js";
import { rowsIn, simulatedBothWays } from "../support/rows.js";
import { episodes } from "../support/streams.js";

const FEW = { resamples: 200 };

describe("tables in memory give what their files give", () => {
  let path: string;
  let tables: RowTables;
  beforeEach(async () => {
    ({ path, tables } = await simulatedBothWays({
      runs: 2,
      attempts: 30,
      tasks: 24,
      oddsRatio: 4,
    }));
  });

  test("analyze, from arrays and from Arquero tables", async () => {
    const fromFiles = await analyze(path, FEW);
    expect(fromFiles.pooled.directedness.eligible).toBeGreaterThan(10);
    expect(await analyze(tables, FEW)).toEqual(fromFiles);
    const arquero = Object.entries(tables).map(([key, rows]) => [key, from(rows)]);
    expect(await analyze(Object.fromEntries(arquero), FEW)).toEqual(fromFiles);
  });

  test("inspect, sensitivity and power", async () => {
    const fromFiles = await inspect(path);
    const accounts = fromFiles.accounts.map((account) => ({ ...account, place: "data" }));
    expect(await inspect(tables)).toEqual({ ...fromFiles, accounts });
    expect(await sensitivity(tables, FEW)).toEqual(await sensitivity(path, FEW));
    expect(await power({ pilot: tables, size: 100 })).toEqual(
      await power({ pilot: path, size: 100 }),
    );
  });

  test("exportTables", async () => {
    const out = freshPath();
    await exportTables(tables, out);
    expect(readTree(out)).toEqual(readTree(path));
  });

  test("a call analyses the tables as they were when it was made", async () => {
    const expected = await analyze(tables, FEW);
    const call = analyze(tables, FEW);
    for (const row of tables.outcomes) row.score = 0;
    tables.revisions = [];
    expect(await call).toEqual(expected);
  });

  test("calls that run at once don't disturb each other", async () => {
    const calls = [
      () => analyze(tables, { ...FEW, seed: 1 }),
      () => analyze(path, { ...FEW, seed: 2, errors: "fail" }),
      () => analyze(tables, { ...FEW, seed: 3, draw: "not-random" }),
      () => sensitivity(path, FEW),
    ];
    const inTurn = [];
    for (const call of calls) inTurn.push(await call());
    expect(await Promise.all(calls.map((call) => call()))).toEqual(inTurn);
    expect(inTurn[0]).not.toEqual(inTurn[1]);
  });
});

test("assign draws the same sheet from rows as from files", async () => {
  const { path, tables } = await simulatedBothWays({ attempts: 5, tasks: 40 });
  const parent = (await inspect(path)).attempts[0]!.parent!;
  const sheets = [];
  for (const inputs of [path, tables]) {
    const file = freshPath("revisions.csv");
    await assign(inputs, file, { parents: [parent], targets: 3 });
    sheets.push(read(file));
  }
  expect(sheets[1]).toBe(sheets[0]);
});

test("streams takes a table of episodes", async () => {
  const { "web.csv": csv } = episodes({ learner: ["1101", "0111"], none: ["1000", "0011"] });
  const path = folder({ "episodes.csv": csv! });
  const options = { ...FEW, baseline: "none" };
  const fromRows = await streams({ ...rowsIn(path), name: "study" }, options);
  expect(fromRows).toEqual(await streams(path, options));
});

describe("a plan on tables in memory", () => {
  const hypotheses: Plan["hypotheses"] = [
    {
      id: "H1",
      measure: "net-change",
      contrast: [
        { weight: 1, where: { arm: "x" } },
        { weight: -1, where: { arm: "y" } },
      ],
      pairedBy: ["pair"],
    },
  ];
  const run = (...inputs: Plan["inputs"]) => runPlan({ version: 1, inputs, hypotheses, ...FEW });

  test("tests its hypotheses, and claims no provenance or status", async () => {
    const path = folder(DATA);
    const fromFiles = await run(path);
    const fromRows = await run({ tables: rowsIn(path) });
    expect(fromRows.hypotheses).toEqual([{ ...fromFiles.hypotheses![0], status: undefined }]);
    expect(fromRows.provenance).toBeUndefined();
  });

  test("has its input's options checked, and takes no second input", async () => {
    const tables = rowsIn(folder(DATA));
    await expect(run({ tables, passat: 1 } as never)).rejects.toThrow(
      /"passat" is unknown.*passAt/,
    );
    await expect(run(tables as never)).rejects.toThrow(/inputs: \[\{ tables/);
    await expect(runPlan({ version: 1, inputs: { tables } as never })).rejects.toThrow(
      /^.{0,200}$/,
    );
    await expect(run({ tables }, folder(DATA))).rejects.toThrow(/must be the only input/);
  });
});

test.each([undefined, null, 7, [{ revisions: [] }], { revision: [] }])(
  "%j is refused as an input",
  async (inputs) => {
    await expect(analyze(inputs as never)).rejects.toThrow(InputError);
  },
);

test("the memories of two runs are not merged", async () => {
  const memories = [1, 2].map((run) => ({
    run,
    task_id: "t1",
    status: "success",
    memory_items: ["# Memory Item 1"],
  }));
  await expect(memory({ memories })).rejects.toThrow(/row 2: it is of another system or run/);
});

test("initPlan says why it needs paths", async () => {
  await expect(initPlan(rowsIn(folder(DATA)) as never, freshPath("plan.yaml"))).rejects.toThrow(
    /exportTables/,
  );
});
