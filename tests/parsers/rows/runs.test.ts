import { deepStrictEqual } from "node:assert";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import * as aq from "arquero";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { WarningLog } from "../../../src/model/warning-log.js";
import { readRows } from "../../../src/parsers/rows/read-rows.js";
import { type RowTables } from "../../../src/parsers/rows/row-tables.js";
import { tableFiles } from "../../../src/parsers/tables/table-files.js";
import { simulateRuns, type SimulateOptions } from "../../../src/simulate/presets.js";
import { refusal, warning } from "../../support/checks.js";
import { read, ROOT } from "../../support/files.js";
import {
  fromFiles,
  fromFolder,
  fromJson,
  fromRows,
  frozen,
  resultOrRefusal,
  type Settings,
  type Tables,
} from "./compare.js";

const SCORES = { p: [0, 0, 0, 1], a: [1, 0, 1, 1], b: [0, 1, 0, 0] };
const outcomes = Object.entries(SCORES).flatMap(([agent, scores]) =>
  scores.map((score, index) => ({ agent, task: `t${index + 1}`, score })),
);
const revisions = [
  { step: 1, parent: "p", child: "a", target: "t1" },
  { step: 2, parent: "p", child: "b", target: "t2" },
];
const counts = [{ draw: "random", targets: 1, targets_repaired: 1, others: 3, others_repaired: 0 }];
const STUDY = frozen({ revisions, outcomes });

const withOutcomes = (...rows: unknown[]): Tables => ({
  revisions,
  outcomes: [...outcomes, ...(rows as object[])],
});
const withRevisions = (...rows: object[]): Tables => ({ revisions: rows, outcomes });
const withScore = (score: unknown): Tables => withOutcomes({ agent: "p", task: "t9", score });

describe("rows give the runs that their files give", () => {
  const FIXTURES = join(ROOT, "tests/fixtures/tables");

  test("the records that pandas wrote, against each form of the same tables", async () => {
    const tables = Object.fromEntries(
      readdirSync(join(FIXTURES, "json-records")).map((file) => [
        file.replace(".json", ""),
        JSON.parse(read(FIXTURES, "json-records", file)),
      ]),
    );
    for (const form of ["json-records", "jsonl", "parquet-snappy", "xlsx-each"]) {
      const { runs } = await fromRows({ ...frozen(tables), name: form });
      expect(runs).toEqual((await fromFolder(join(FIXTURES, form))).runs);
    }
  });

  test.each<SimulateOptions>([
    { preset: "archive" },
    { preset: "study-1" },
    { preset: "study-2", trajectories: 0 },
  ])("a simulated $preset", async (options) => {
    // One run is enough, and the last is the smallest.
    const runs = simulateRuns(options).slice(-1);
    const files = [...tableFiles(runs)].map(
      ([file, pieces]) => [file, [...pieces].join("")] as const,
    );
    const tables = files.map(
      ([file, text]) => [file.replace(".csv", ""), aq.fromCSV(text, { autoType: false })] as const,
    );
    const arrays = tables.map(([key, table]) => [key, table.objects()]);
    const expected = await fromFiles(Object.fromEntries(files));
    expect(expected.runs).toHaveLength(runs.length);
    // Node's comparison is far quicker than toEqual on long typed arrays.
    deepStrictEqual(await fromRows(Object.fromEntries(tables)), expected);
    deepStrictEqual(await fromRows(Object.fromEntries(arrays)), expected);
  });

  test.each<[string, Tables, Settings?]>([
    ["numbers as ids", { revisions: [{ parent: 1, child: 2.5 }], outcomes: [{ task: 7, 1: 0 }] }],
    ["true and false as scores", withOutcomes({ agent: "p", task: "t9", score: true })],
    ["null as a score", withScore(null)],
    ["undefined as a score", withScore(undefined)],
    ["NaN as a score", withScore(NaN)],
    ["bigints", withOutcomes({ agent: "p", task: 12345678901234567890n, score: 1n })],
    ["a list of targets", withRevisions({ parent: "p", child: "a", target: ["t2", "t1"] })],
    ["an empty list", withRevisions({ parent: "p", child: "a", target: [] })],
    ["an object as a factor", withRevisions({ parent: "p", child: "a", model: { size: [7] } })],
    ["differing keys", withRevisions({ parent: "p" }, { child: "a", parent: "p", constructor: 1 })],
    [
      "a key that is undefined throughout",
      withRevisions({ parent: "p", child: "a", run: undefined }),
    ],
    ["a blank row", withOutcomes({}, { agent: null })],
    ["a repeated row", withOutcomes(outcomes[0])],
    ["an unused column", withOutcomes({ agent: "p", task: "t9", score: 1, wieght: 2 })],
    ["an unknown target", withRevisions({ parent: "p", child: "a", target: "t0" })],
    [
      "several runs, and the optional tables",
      {
        ...withRevisions(
          { run: "y", parent: "p", child: "a" },
          { run: "x", parent: "p", child: "b" },
        ),
        runs: [{ run: "x", draw: "not-random", note: "mine" }],
        agents: [{ agent: "p", submitted: 5 }],
        tasks: [{ task: "t1", category: "c", split: "dev" }],
      },
      { draw: "random", simulated: true, sameTasks: true },
    ],
    [
      "a mapped column",
      { revisions, outcomes: outcomes.map(({ score, ...row }) => ({ ...row, Reward: score })) },
      { columns: { score: "reward" } },
    ],
    ["counts", { counts }],
    ["counts beside full tables", { ...STUDY, counts }],
    ["the format, named", STUDY, { format: "tables" }],
    ["parents before a study", { outcomes }, { parents: ["p"] }],
  ])("%s", async (_, tables, settings) => {
    expect(await fromRows(frozen(tables), settings)).toEqual(await fromJson(tables, settings));
  });

  test("dates read as Arquero saves them", async () => {
    const dates = [new Date("2025-01-02"), new Date("2025-01-02T03:04:05.678Z")];
    const dated = revisions.map((row, index) => ({ ...row, made: dates[index] }));
    const expected = await fromFiles({
      "revisions.csv": aq.from(dated).toCSV(),
      "outcomes.csv": aq.from(outcomes).toCSV(),
    });
    expect(await fromRows({ revisions: dated, outcomes })).toEqual(expected);
  });

  test("a key and a value match however their accents are composed", async () => {
    const { runs } = await fromRows({
      revisions: [{ parent: "\u00e9", child: null }],
      outcomes: [{ task: "t", "e\u0301": 1 }],
    });
    expect(runs[0]).toMatchObject({ tasks: [{ id: "t" }] });
  });

  test("any tables give the same runs and warnings, or the same refusal", async () => {
    const absent = fc.constantFrom(null, undefined, NaN, "", "NA");
    const cell = (...values: unknown[]) =>
      fc.oneof(
        { arbitrary: fc.constantFrom(...values), weight: 30 },
        { arbitrary: absent, weight: 1 },
        { arbitrary: fc.constantFrom<unknown>(-1.5, "maybe", [], ["t1", 2], { a: 1 }), weight: 1 },
      );
    const task = cell("t1", "t2", " t3", 2, 2n, "2.0", "'=x");
    const revision = fc.record(
      {
        parent: cell("p"),
        child: cell("a", "b", "c", 7, 8n, null),
        target: fc.oneof(task, fc.array(task, { maxLength: 3 })),
        step: cell(1, 2n, "3"),
        kept: cell(true, false, 0, "yes"),
        model: cell("small", 70, false),
      },
      { requiredKeys: ["parent", "child"] },
    );
    const outcome = fc.record(
      {
        agent: cell("p", "a", "b", 7),
        task,
        score: cell(0, 1, 0.25, true, false, 1n, "pass", "50%"),
        repeat: cell(1, 2, 3),
        mode: cell("Error", "slow"),
      },
      { requiredKeys: ["agent", "task", "score"] },
    );
    const anyTables = fc.record({
      revisions: fc.array(revision, { minLength: 1, maxLength: 3 }),
      outcomes: fc.array(outcome, { maxLength: 6 }).map((rows) => [outcomes[3]!, ...rows]),
    });
    const kinds = new Set<string>();
    await fc.assert(
      fc.asyncProperty(anyTables, async (tables) => {
        const actual = await resultOrRefusal(fromRows(frozen(tables)));
        expect(actual).toEqual(await resultOrRefusal(fromJson(tables)));
        kinds.add(typeof actual === "string" ? "refused" : "read");
      }),
      { numRuns: 300, seed: 11 },
    );
    expect(kinds).toEqual(new Set(["read", "refused"]));
  });
});

describe("an Arquero table is read as it shows itself", () => {
  const table = aq.from([...outcomes, { agent: "p", task: "t1", score: 1 }]).derive({
    index: () => aq.op.row_number(),
  });
  const filtered = table.filter(
    aq.escape((row: { index: number }) => row.index <= outcomes.length),
  );

  test.each([
    ["filtered", filtered],
    ["ordered", filtered.orderby(aq.desc("task"))],
    ["grouped", filtered.groupby("task")],
    ["ordered, then filtered", table.orderby("score").filter("d.index < 13")],
  ])("%s", async (_, view) => {
    const before = view.objects();
    expect(await fromRows({ revisions, outcomes: view })).toEqual(await fromJson(STUDY));
    expect(view.objects()).toEqual(before);
  });

  test("rows are counted in its order", async () => {
    const reversed = table.orderby(aq.desc("index"));
    const message = await refusal(fromRows({ revisions, outcomes: reversed }));
    expect(message).toMatch(/^outcomes, rows 1 and 13, column "score": they contradict/);
    expect(message).toBe(await refusal(fromJson({ revisions, outcomes: reversed.objects() })));
  });

  test("columns may be typed arrays", async () => {
    const wide = aq.table({
      task: ["t1", "t2", "t3", "t4"],
      p: Uint8Array.from(SCORES.p),
      a: Float64Array.from(SCORES.a),
      b: BigInt64Array.from(SCORES.b, BigInt),
    });
    expect(await fromRows({ revisions, outcomes: wide })).toEqual(await fromJson(STUDY));
  });

  test("without rows it is a header alone", async () => {
    const empty = aq.from(revisions).filter(() => false);
    const tree = { "revisions.csv": empty.toCSV(), "outcomes.csv": aq.from(outcomes).toCSV() };
    expect(await refusal(fromRows({ revisions: empty, outcomes }))).toBe(
      await refusal(fromFiles(tree)),
    );
  });
});

describe("bad rows are refused", () => {
  test.each<[Tables, RegExp, Settings?]>([
    [withScore("maybe"), /^outcomes, row 13, column "score": "maybe" can't be read/],
    [withScore([0, 1]), /^outcomes, row 13, column "score"/],
    [
      withOutcomes({ agent: "p", task: 2 ** 80, score: 1 }),
      /^outcomes, row 13: .*store it as text/,
    ],
    [
      withOutcomes({ task: "t9", score: 1 }),
      /^outcomes, row 13, column "agent": this cell is empty/,
    ],
    [withOutcomes({ agent: "p", task: "t1", score: 1 }), /^outcomes, rows 1 and 13/],
    [withOutcomes({ Score: 1 }), /two columns have this header/],
    [withRevisions({ parnet: "p", child: "a" }), /^revisions: there is no column "parent"/],
    [withRevisions({ parent: "P", child: "a" }), /^revisions, row 1, column "parent".*unknown/],
    [withRevisions({ parent: "a", child: "b" }, { parent: "b", child: "a" }), /cycle/],
    [withRevisions({ parent: "p", child: "a", step: 1.5 }), /not a whole number/],
    [{ revisions }, /^outcomes: this table is missing/],
    [{ outcomes }, /^revisions: this table is missing/],
    [{ ...STUDY, runs: [{ run: "r", format_version: 2 }] }, /^runs, row 1.*Upgrade/],
    [{ counts: [{ ...counts[0], targets_repaired: 2 }] }, /^counts, row 1: more targets/],
    [STUDY, /Did you mean "score"/, { columns: { scor: "x" } }],
    [STUDY, /has a column "reward"/, { columns: { score: "reward" } }],
  ])("with the message for their files: %#", async (tables, pattern, settings) => {
    const message = await refusal(fromRows(tables, settings));
    expect(message).toMatch(pattern);
    expect(message).toBe(await refusal(fromJson(tables, settings)));
  });

  const loop: Record<string, unknown> = {};
  loop.self = [loop];
  const deep = Array.from({ length: 600 }).reduce((inner) => [inner], 1);

  test.each<[unknown, RegExp, Settings?]>([
    [{ revisions, outcoms: outcomes }, /^"outcoms": there is no table .* Did you mean "outcomes"/],
    [{}, /^revisions: this table is missing/],
    [{}, /^outcomes: this table is missing/, { parents: ["p"] }],
    [{ revisions, outcomes: [] }, /^outcomes: the table is empty/],
    [{ ...STUDY, tasks: [{}] }, /^tasks: the table is empty/],
    [{ ...STUDY, tasks: aq.table({}) }, /^tasks: the table is empty/],
    [{ revisions, outcomes: "outcomes.csv" }, /^outcomes: it is text, not a table/],
    [{ revisions, outcomes: null }, /^outcomes: it is null, not a table/],
    [{ revisions, outcomes: { agent: ["p"] } }, /^outcomes: it is an object, not a table/],
    [{ revisions, outcomes: Promise.resolve(outcomes) }, /^outcomes: .*Promise, not a table/],
    [withOutcomes(["p", "t9", 1]), /^outcomes, row 13: it is an array, not a row/],
    [withOutcomes(undefined), /^outcomes, row 13: it is undefined, not a row/],
    [withOutcomes(new Map([["agent", "p"]])), /^outcomes, row 13: .*Map, not a row/],
    [withScore(Infinity), /^outcomes, row 13, column "score": "Infinity" can't be read/],
    [withScore(new Date(0)), /^outcomes, row 13, column "score": "1970-01-01" can't be read/],
    [withScore(() => 1), /^outcomes, row 13, column "score": it holds a function/],
    [withScore(Symbol("pass")), /it holds a symbol/],
    [withScore({ toJSON: () => 1 }), /it holds an object with a toJSON method/],
    [withScore(loop), /contains itself/],
    [withScore(deep), /levels of nesting/],
    [withRevisions({ parent: "p", child: "a", target: new Set(["t1"]) }), /column "target".*Set/],
    [withRevisions({ parent: "p", child: "a", target: [new Map()] }), /column "target".*Map/],
    [{ ...STUDY, name: 7 }, /^name: it is a number/],
    [{ ...STUDY, name: " " }, /^name: it is empty/],
    [STUDY, /^format: these tables are not in the format "dgm"/, { format: "dgm" }],
    [STUDY, /^format: .*"counts"/, { format: "counts" }],
    [
      { revisions, agents: [{ agent: "p", log: "logs/p.json" }] },
      /^agents, row 1, column "log": "logs\/p.json" is the path of a log, but .* no folder/,
    ],
    [{ agents: [{ agent: "p", log: "p.json" }] }, /no folder/, { parents: ["p"] }],
  ])("where no file could hold them: %#", async (tables, pattern, settings) => {
    expect(await refusal(fromRows(tables as RowTables, settings))).toMatch(pattern);
  });

  test.each<[unknown]>([[null], ["study"], [outcomes], [aq.from(outcomes)]])(
    "and so is anything but an object of tables: %#",
    async (tables) => {
      const reading = readRows(tables as RowTables, {}, new WarningLog());
      expect(await refusal(reading)).toMatch(/not a set of tables/);
    },
  );
});

test("a table that goes unread draws a warning", async () => {
  const episodes = [{ system: "s", run: 1, task: "t", score: 1 }];
  expect(warning(await fromRows({ ...STUDY, episodes }), "unused-file")).toMatch(
    /^episodes: Not read/,
  );
  expect(warning(await fromRows({ counts, runs: [] }), "unused-file")).toMatch(/^runs: Not read/);
});

test("each run comes with the options that it was read with, under the tables' name", async () => {
  const { runs } = await readRows(
    { ...STUDY, tasks: undefined },
    { passAt: 0.5 },
    new WarningLog(),
  );
  expect(runs).toMatchObject([{ run: { name: "data" }, input: { passAt: 0.5, path: "data" } }]);
});
