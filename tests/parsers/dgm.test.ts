import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze, exportTables, InputError, inspect } from "../../src/index.js";
import { numbersOf, refusal, warning } from "../support/checks.js";
import { node, oneAttempt, performance, record, RECORDS, RUN, swe } from "../support/dgm.js";
import { folder, freshPath, under, without, type Tree } from "../support/files.js";
import { analyzeTree } from "../support/tables.js";

const look = (tree: Tree, options = {}) => inspect(folder(tree), options);
const tableOf = async (tree: Tree, options = {}) => (await look(tree, options)).attempts[0].counts;

test("children are paired by their own files, and a crashed attempt still counts", async () => {
  const { runs, attempts } = await look(RUN);
  expect(runs[0]).toMatchObject({ format: "dgm", draw: "random", attempts: 5, viable: 3 });
  const rows = attempts.map(({ parent, child, goal, targets, excluded }) => [
    parent,
    child,
    goal ?? targets[0],
    excluded,
  ]);
  expect(rows).toEqual([
    ["initial", "a", swe(1), undefined],
    ["initial", "b", swe(4), undefined],
    ["a", undefined, swe(3), "childNotEvaluated"],
    ["a", "c", "solve_empty_patches", "namedGoal"],
    ["b", "d", swe(2), "childNotEvaluated"],
  ]);
});

test("on SWE-bench an empty patch is a failure, but is not in the pool", async () => {
  const { analyses, runs } = await analyzeTree(RUN);
  expect(analyses[0].attempts[0].counts).toMatchObject({ others: 4, othersRepaired: 1 });
  expect(analyses[2].changes[0]).toMatchObject({ repaired: 3, broken: 1 });
  expect(runs[0].contents.categories).toBe(2);
});

test("on Polyglot it is in the pool, which comes from the first stage, and the first stage wins", async () => {
  const stage = (resolved: number[], unresolved: number[], emptyPatch: number[] = []) =>
    performance(
      resolved,
      unresolved,
      emptyPatch,
      0,
      (n) => `${n < 4 ? "go" : "rust"}__task-${"abcdefg"[n]}`,
    );
  const deep = (secondStage: object) => ({ overall_performance_deep: secondStage });
  const tree = oneAttempt(
    "go__task-b",
    stage([], [1, 2], [3]),
    stage([1], [2]),
    deep(stage([2, 3, 4], [1])),
    deep(stage([], [4])),
  );
  const { analyses } = await analyzeTree(tree);
  expect(analyses[0].attempts[0].counts).toMatchObject({
    targetsRepaired: 1,
    others: 2,
    othersRepaired: 1,
  });
  expect(analyses[2].changes[0]).toMatchObject({ tasks: 4, repaired: 3 });
});

test("task ids of neither benchmark draw a warning", async () => {
  const stage = (resolved: number[], unresolved: number[]) =>
    performance(resolved, unresolved, [], 0, (n) => `q${n}`);
  const inspection = await look(oneAttempt("q1", stage([], [1, 2]), stage([1], [2])));
  expect(warning(inspection, "unknown-benchmark")).toMatch(/"q1"/);
});

describe("repeats", () => {
  const tree = oneAttempt(
    swe(1),
    performance([1, 3, 3], [1, 1, 2, 2, 2, 3]),
    performance([1, 1, 3, 3, 2], [1, 2, 2, 3]),
  );
  const report = (resolved: number[], unresolved: number[]) =>
    JSON.stringify({ resolved_ids: resolved.map(swe), unresolved_ids: unresolved.map(swe) });

  test("occurrences in the pool are weights, even for a task that the parent mostly passed", async () => {
    expect(await tableOf(tree)).toEqual({
      targets: 1,
      targetsRepaired: 1,
      targetWeight: 2,
      others: 4,
      othersRepaired: 1,
    });
  });

  test("which came first is taken from the reports, and never guessed", async () => {
    expect(await refusal(look(tree, { repeats: "first" }))).toMatch(/which .* came first/);
    const out = freshPath();
    await exportTables(folder(tree), out);
    expect(await refusal(inspect(out, { repeats: "first" }))).toMatch(/came first/);

    const reports = {
      "initial/i_0.json": report([1, 3], [2]),
      "initial/i_1.json": report([3], [1, 2]),
      "initial/i_2.json": report([], [1, 2, 3]),
      "a/a_0.json": report([2, 3], [1]),
      "a/a_1.json": report([1, 3], [2]),
      "a/a_2.json": report([1], [2, 3]),
    };
    expect(await tableOf({ ...tree, ...reports }, { repeats: "first" })).toMatchObject({
      targetsRepaired: 0,
      othersRepaired: 4,
    });
  });
});

describe("errored tasks", () => {
  const named = {
    ...RUN,
    "b/b_0.b_0.json": JSON.stringify({ resolved_ids: [], error_ids: [swe(5)] }),
  };
  const othersOfB = async (tree: Tree, errors: "omit" | "fail") =>
    (await look(tree, { errors })).attempts[1].counts.others;

  test("are counted, and become failures only on request and where a report names them", async () => {
    expect(warning(await look(RUN), "errored-tasks")).toMatch(/1 evaluation errored/);
    expect(warning(await look(RUN, { errors: "fail" }), "errored-tasks")).toMatch(/only 0/);
    expect([
      await othersOfB(RUN, "fail"),
      await othersOfB(named, "omit"),
      await othersOfB(named, "fail"),
    ]).toEqual([3, 3, 4]);
  });

  test.each(["omit", "fail"] as const)("survive an export, under %s", async (errors) => {
    const source = folder(named);
    const out = freshPath();
    await exportTables(source, out);
    expect(numbersOf(await analyze(out, { errors }))).toEqual(
      numbersOf(await analyze(source, { errors })),
    );
  });

  test("a damaged report draws a warning", async () => {
    expect(warning(await look({ ...RUN, "b/b_0.json": '{"error' }), "unreadable-report")).toMatch(
      /b_0.json/,
    );
  });
});

test("the parent rule comes from the log, or else from a chain", async () => {
  const log = (baseline: string) =>
    `INFO - Starting DGM run 1 with arguments: {'choose_selfimproves_method': 'score_prop', 'run_baseline': ${baseline}}\nmore`;
  const run = async (tree: Tree) => (await look(tree)).runs[0];
  expect((await run(RUN)).parentRule).toBe("score_child_prop");
  expect((await run({ ...RUN, "dgm_outer.log": log("None") })).parentRule).toBe("score_prop");
  expect(await run({ ...RUN, "dgm_outer.log": log("'no_darwin'") })).toMatchObject({
    parentRule: "latest",
    baseline: "no_darwin",
  });

  const ids = ["initial", ..."abcde"];
  const chain = Object.fromEntries(
    ids.map((id, i) => [`${id}/metadata.json`, node(ids[i - 1], swe(1), performance([], [1]))]),
  );
  const records = ids.slice(1).map((id, i) => record(i, [[ids[i], swe(1)]], [id]));
  expect((await run({ ...chain, "dgm_metadata.jsonl": records.join("") })).parentRule).toBe(
    "latest",
  );
});

test.each([
  ["on one line each", (text) => text.replace(/\n(?!\{|$) */g, "")],
  ["with CRLF and a byte-order mark", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["in UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  [
    "with Python's NaN, and braces in text",
    (text) => text.replaceAll("{\n", '{\n"note": "}\\"{ NaN", "x": NaN,\n'),
  ],
])("files saved %s read the same", async (_, change) => {
  const saved = Object.fromEntries(Object.entries(RUN).map(([path, text]) => [path, change(text)]));
  // An account names its log's folder, which is a new one each time.
  const placeless = ({ accounts, ...inspection }) => ({
    ...inspection,
    accounts: accounts.map((account) => ({ ...account, place: undefined })),
  });
  expect(placeless(await look(saved))).toEqual(placeless(await look(RUN)));
});

describe("damage is never silent", () => {
  test("a live run: half a record, and folders that none names", async () => {
    const live = {
      ...RUN,
      "dgm_metadata.jsonl": RECORDS[0] + RECORDS[1].slice(0, 90),
      "20260101_000000_000001/log": "",
    };
    const inspection = await look(live);
    expect(inspection.runs[0].attempts).toBe(2);
    expect(warning(inspection, "incomplete-record")).toMatch(/dgm_metadata.jsonl \(line 22\)/);
    expect(warning(inspection, "unrecorded-folders")).toMatch(
      /3 folders.*20260101_000000_000001, c, d/,
    );
  });

  test("a crashed attempt's empty folder is no cause for a warning", async () => {
    expect(
      warning(await look({ ...RUN, "20260101_000000_000001/log": "" }), "unrecorded-folders"),
    ).toBe("");
  });

  test("a resumed run goes on after half a record", async () => {
    const resumed = await look({
      ...RUN,
      "dgm_metadata.jsonl": RECORDS[0] + RECORDS[1].slice(0, 77) + RECORDS[1],
    });
    expect(resumed.attempts).toEqual((await look(RUN)).attempts);
  });

  test("a lost record leaves its children usable as parents", async () => {
    const inspection = await look({ ...RUN, "dgm_metadata.jsonl": RECORDS[1] });
    expect(inspection.runs[0].attempts).toBe(3);
    expect(warning(inspection, "missing-generations")).toMatch(/generation 0/);
  });

  test.each([
    ["is missing", without(RUN, "a/metadata.json")],
    ["is cut off", { ...RUN, "a/metadata.json": RUN["a/metadata.json"].slice(0, 99) }],
  ])("a child's file that %s", async (what, tree) => {
    const inspection = await look(tree);
    expect(inspection.runs[0]).toMatchObject({ attempts: 5, viable: 3, eligible: 1 });
    expect(warning(inspection, "unreadable-agent")).toMatch(
      new RegExp(`a/metadata.json \\(${what}.*2 attempts from it`),
    );
  });

  test("a child that its generation doesn't list is counted once", async () => {
    const inspection = await look({ ...RUN, "d/metadata.json": node("b", swe(1), null) });
    expect(inspection.runs[0].attempts).toBe(5);
    expect(warning(inspection, "entry-mismatch")).toMatch(/d\/metadata.json/);
  });

  test("a run without records doesn't drop out of a set unnoticed", async () => {
    const inspection = await look({
      ...under("x", RUN),
      ...under("y", without(RUN, "dgm_metadata.jsonl")),
    });
    expect(warning(inspection, "run-not-read")).toMatch(/y: dgm_metadata.jsonl is missing/);
  });

  test.each([
    [
      { ...RUN, "d/metadata.json": node("ghost", swe(2), null) },
      /d\/metadata.json: the parent "ghost" is unknown.*Restore/,
    ],
    [
      { ...RUN, "a/metadata.json": node("c", swe(1), null) },
      /a\/metadata.json: the parent "c" was made no earlier/,
    ],
    [
      { ...RUN, "a/metadata.json": '{"run_id": "a"}' },
      /a\/metadata.json: it has no "parent_commit"/,
    ],
    [
      { ...RUN, "a/metadata.json": node("initial", swe(1), { total_resolved_ids: 3 }) },
      /total_resolved_ids" is missing or is not a list/,
    ],
    [without(RUN, "initial/metadata.json"), /initial\/metadata.json: .* is missing.*Restore/],
    [without(RUN, "dgm_metadata.jsonl"), /dgm_metadata.jsonl is missing/],
    [{ ...RUN, "dgm_metadata.jsonl": "" }, /dgm_metadata.jsonl: There is no whole record/],
    [
      { ...RUN, "dgm_metadata.jsonl": RECORDS[0] + RECORDS[0] },
      /line 22: the child "b" is already named at line 1/,
    ],
    [
      { ...RUN, "dgm_metadata.jsonl": '{"generation": 0}' },
      /line 1: .*"selfimprove_entries" is missing/,
    ],
    [{ "notes.txt": "hello" }, /no run could be read here.*dgm_metadata.jsonl/],
  ])("refusal %#", async (tree, message) => {
    expect(await refusal(look(tree))).toMatch(message);
  });

  test("cutting any file anywhere gives a refusal, a warning or the same result", async () => {
    const whole = await analyzeTree(RUN);
    const damage = ["incomplete-record", "unrecorded-folders", "unreadable-agent"];
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...Object.keys(RUN)), fc.nat(), async (path, cut) => {
        const tree = { ...RUN, [path]: RUN[path].slice(0, cut % RUN[path].length) };
        const results = await analyzeTree(tree).catch((error) => error);
        if (results instanceof Error) {
          expect(results).toBeInstanceOf(InputError);
        } else if (!results.warnings.some(({ code }) => damage.includes(code))) {
          expect(results).toEqual(whole);
        }
      }),
    );
  });
});
