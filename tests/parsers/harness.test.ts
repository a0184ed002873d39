import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyze, exportTables, inspect, type AnalyzeOptions } from "../../src/index.js";
import { numbersOf, refusal, warning } from "../support/checks.js";
import { zipOf } from "../support/dgm.js";
import {
  folder,
  freshPath,
  hasShared,
  read,
  ROOT,
  SHARED,
  under,
  type Tree,
} from "../support/files.js";

const json = JSON.stringify;
const REVISIONS = { "revisions.csv": "parent,child\np,c\n" };
const pair = (parentLog: string, childLog: string, logs: Tree = {}) => ({
  ...REVISIONS,
  "agents.csv": `agent,log\np,${parentLog}\nc,${childLog}\n`,
  ...logs,
});
const changeOf = async (tree: Tree, options: AnalyzeOptions = {}) => {
  const { analyses } = await analyze(folder(tree), options);
  return analyses.find((entry) => entry.kind === "net-change")!.changes[0]!;
};
const summaryOf = async (tree: Tree, options = {}) =>
  (await inspect(folder(tree), options)).logs[0];

describe.skipIf(!hasShared)("the logs in ../shared/data/harness", () => {
  const HARNESS = join(SHARED, "harness");
  const DATES = ["15-56-56.979317", "16-28-31.022190"].map((time) =>
    join(HARNESS, `lm-eval/samples_leaderboard_bbh_date_understanding_2024-11-21T${time}.jsonl`),
  );

  test("are all read, with the totals that they state", async () => {
    const { logs, warnings } = await inspect(HARNESS);
    expect(logs.map((log) => [log.harness, log.passed, log.outcomes, log.stated])).toEqual([
      ["inspect", 2, 3, { mean: expect.closeTo(2 / 3) }],
      ["inspect", 8, 10, { mean: 0.8 }],
      ["inspect", 0, 0, undefined],
      ["lm-evaluation-harness", 9, 10, undefined],
      ["lm-evaluation-harness", 0, 5, undefined],
      ["lm-evaluation-harness", 7, 10, undefined],
      ["swe-bench", 0, 1, undefined],
      ["swe-bench", 1, 1, { passed: 1 }],
      ["terminal-bench", 1, 3, { passed: 1 }],
    ]);
    expect(warnings.map(({ code }) => code)).toEqual(["log-unfinished", "log-unscored"]);
  });

  test("the two date_understanding runs compare over the five documents that they share", async () => {
    const rows = read(DATES[1]!)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const passes = rows.filter((row) => row.doc_id < 5 && row.exact_match === 1).length;
    expect(await changeOf(pair(DATES[0]!, DATES[1]!))).toMatchObject({
      tasks: 5,
      repaired: passes,
      broken: 0,
    });
  });
});

describe("lm-evaluation-harness", () => {
  const name = (task: string) => `samples_${task}_2025-01-02T03-04-05.678901.jsonl`;
  const rows = (scores: string, rest: (score: number) => object = () => ({})) =>
    [...scores]
      .map((score, doc_id) => `${json({ doc_id, target: 1, acc: +score, ...rest(+score) })}\n`)
      .join("");
  const two = (agent: string, a: string, b: string) =>
    under(agent, { [name("a_x")]: rows(a), [name("b")]: rows(b) });
  const tree = pair("p", "c", { ...two("p", "001", "10"), ...two("c", "111", "00") });

  test("doc_id restarts in each file, whose name gives the category", async () => {
    const results = await analyze(folder(tree));
    expect(results.pooled.netChange).toMatchObject({ repaired: 2, broken: 1, meanPoints: 20 });
    expect(results.runs[0]!.contents).toMatchObject({ tasks: 5, categories: 2 });
  });

  test("a zip of the study, and its export, give the same", async () => {
    const root = folder({ "study.zip": await zipOf(tree) });
    const tables = freshPath();
    const expected = numbersOf(await analyze(folder(tree)));
    expect(numbersOf(await analyze(join(root, "study.zip")))).toEqual(expected);
    await exportTables(folder(tree), tables);
    expect(numbersOf(await analyze(tables))).toEqual(expected);
  });

  test("several metrics are listed, and one can be named", async () => {
    const logs = { [name("a")]: rows("001", (score) => ({ acc_norm: 1 - score })) };
    expect(await refusal(summaryOf(logs))).toMatch(/several metrics: acc, acc_norm.*--metric/);
    expect(await summaryOf(logs, { metric: "acc_norm" })).toMatchObject({ passed: 2 });
    expect(await refusal(summaryOf(logs, { metric: "f1" }))).toMatch(/no metric "f1", only/);
  });

  test("each filter is a scoring", async () => {
    const log = (strict: string, loose: string) =>
      rows(strict, () => ({ filter: "strict" })) + rows(loose, () => ({ filter: "loose" }));
    const filtered = pair("p", "c", {
      [`p/${name("a")}`]: log("00", "01"),
      [`c/${name("a")}`]: log("11", "11"),
    });
    expect(await refusal(changeOf(filtered))).toMatch(/several scorings \(loose, strict\)/);
    expect(await changeOf(filtered, { scoring: "strict" })).toMatchObject({ repaired: 2 });
    expect(await changeOf(filtered, { scoring: "loose" })).toMatchObject({ repaired: 1 });
  });

  test("other documents under one id draw a warning, and two logs that disagree are refused", async () => {
    const hashed = (doc_hash: string) => rows("0", () => ({ doc_hash }));
    const other = pair("p", "c", {
      [`p/${name("a")}`]: hashed("x"),
      [`c/${name("a")}`]: hashed("y"),
    });
    expect(warning(await analyze(folder(other)), "log-other-documents")).toMatch(/"a\/0"/);
    const again = { ...tree, [`p/later/${name("b")}`]: rows("11") };
    expect(await refusal(changeOf(again))).toMatch(/disagree about "p" on the task "b\/1"/);
  });
});

describe("Inspect", () => {
  const log = (values: unknown[], rest = {}) =>
    json({
      status: "success",
      eval: { task: "quiz" },
      samples: values.map((value, id) => ({ id, epoch: 1, scores: { match: { value } } })),
      ...rest,
    });

  test("letters, words and numbers are scores, and anything else is refused", async () => {
    const summary = await summaryOf({ "a.json": log(["C", "I", "P", "N", 1, "yes"]) });
    expect(summary).toMatchObject({ outcomes: 6, passed: 3, mean: 3.5 / 6 });
    expect(await refusal(summaryOf({ "a.json": log(["maybe"]) }))).toMatch(/sample 1: .*"maybe"/);
  });

  test("totals that the rows don't give draw a warning", async () => {
    const results = { scores: [{ name: "match", metrics: { accuracy: { value: 0.9 } } }] };
    const inspection = await inspect(folder({ "a.json": log(["C", "I"], { results }) }));
    expect(warning(inspection, "log-totals-differ")).toMatch(/mean: it states 0.9, .* give 0.5/);
  });

  test("epochs are repeats, in a zip of several zstd frames an entry", async () => {
    const parent = log([]).replace(
      "[]",
      json([1, 2].map((id) => ({ id, scores: { match: { value: "I" } } }))),
    );
    const tree = pair("p.json", "c.eval", {
      "p.json": parent,
      "c.eval": readFileSync(join(ROOT, "tests/fixtures/frames.eval")),
    });
    const repaired = async (repeats: AnalyzeOptions["repeats"]) =>
      (await changeOf(tree, { repeats })).repaired;
    expect(await Promise.all((["majority", "any", "all", "first"] as const).map(repaired))).toEqual(
      [1, 2, 0, 1],
    );
  });
});

test("SWE-bench: an error is no failure, and a task that was only submitted is nothing", async () => {
  const report = (resolved_ids: string[], unresolved_ids: string[], rest = {}) =>
    json({ resolved_ids, unresolved_ids, submitted_ids: ["a__a-9"], ...rest });
  const tree = pair("p.json", "c.json", {
    "p.json": report(["a__a-1", "a__a-2", "a__a-9"], ["a__a-3"]),
    "c.json": report(["a__a-3"], [], { error_ids: ["a__a-1"], empty_patch_ids: ["a__a-2"] }),
  });
  expect(await changeOf(tree)).toMatchObject({ tasks: 2, repaired: 1, broken: 1 });
  expect(await changeOf(tree, { errors: "fail" })).toMatchObject({ tasks: 3, broken: 2 });
});

test("Terminal-Bench: a null verdict is an error", async () => {
  const results = [true, false, null].map((is_resolved, i) => ({ task_id: `t${i}`, is_resolved }));
  expect(
    await summaryOf({ "results.json": json({ results, resolved_ids: ["t0"] }) }),
  ).toMatchObject({
    harness: "terminal-bench",
    outcomes: 2,
    passed: 1,
    errored: 1,
  });
});

test("Harbor: names split at the last __, and folders that start with _ are skipped", async () => {
  const trial = (reward: number) => json({ verifier_result: { rewards: { reward } } });
  const job = {
    "a__b__x1/result.json": trial(1),
    "a__b__x2/result.json": trial(0),
    "c__x3/result.json": json({ verifier_result: null, exception_info: { exception_type: "E" } }),
    "_d__x4/result.json": trial(1),
    "e__x5/config.json": "{}",
  };
  const inspection = await inspect(folder(job));
  expect(inspection.logs).toMatchObject([
    { firstTask: "a__b", tasks: 2, outcomes: 2, passed: 1, errored: 1 },
  ]);
  expect(warning(inspection, "log-unfinished")).toMatch(/e__x5/);
});

test("promptfoo: rows come in any order, reason 2 is an error, and a prompt can be an agent", async () => {
  const row = (
    testIdx: number,
    promptIdx: number,
    success: boolean,
    failureReason = +!success,
  ) => ({
    testIdx,
    promptIdx,
    success,
    failureReason,
  });
  const results = [
    row(1, 1, false, 2),
    row(0, 0, false),
    row(2, 1, false),
    row(1, 0, true),
    row(0, 1, true),
    row(2, 0, true),
  ];
  const tree = {
    ...REVISIONS,
    "agents.csv": "agent,log,metric\np,out.json,prompt-0\nc,out.json,prompt-1\n",
    "out.json": json({ results: { results } }),
  };
  expect(await changeOf(tree)).toMatchObject({ tasks: 2, repaired: 1, broken: 1 });
});

test("a log that is missing, or is none, is named with its row", async () => {
  const logs = { "p.json": json({ resolved_ids: ["t"] }), "summary.json": "{}" };
  expect(await refusal(changeOf(pair("p.json", "c.json", logs)))).toMatch(
    /agents.csv, row 3, column "log": there is no file/,
  );
  expect(await refusal(changeOf(pair("p.json", "summary.json", logs)))).toMatch(/holds no log of/);
  expect(await refusal(analyze(folder(logs)))).toMatch(/doesn't say who its parent is/);
});

test("inside an archive, a log's path may go up and down, but not out", async () => {
  const report = (resolved_ids: string[], unresolved_ids: string[]) =>
    json({ resolved_ids, unresolved_ids });
  const zipped = async (parentLog: string, childLog: string) => {
    const archive = await zipOf({
      ...under("tables", pair(parentLog, childLog)),
      "logs/p.json": report([], ["t"]),
      "logs/c/report.json": report(["t"], []),
    });
    return analyze(join(folder({ "study.zip": archive }), "study.zip"));
  };
  const results = await zipped("./../logs//p.json", "..\\logs\\c\\");
  expect(results.pooled.netChange).toMatchObject({ repaired: 1, broken: 0 });
  expect(await refusal(zipped("../../../logs/p.json", "../logs/c"))).toMatch(
    /row 2, column "log": there is no file/,
  );
});
