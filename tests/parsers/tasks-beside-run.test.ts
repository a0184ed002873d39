// A tasks table in the folder of a system's run.
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { analyze, exportTables, inspect } from "../../src/index.js";
import { WarningLog } from "../../src/model/warning-log.js";
import { readInputs } from "../../src/node/read-inputs.js";
import { numbersOf, refusal, warning } from "../support/checks.js";
import { RUN, swe, tarGzOf } from "../support/dgm.js";
import { folder, freshPath, read, under, type Tree } from "../support/files.js";

const OPTIONS = { resamples: 200 };
const table = (header: string, rows: string[]) => `${[header, ...rows].join("\n")}\n`;
const TASKS = table(
  "task,category,split,cause",
  [1, 2, 3, 4, 5, 6, 7, 8].map((n) => `${swe(n)},kind-${n % 2},${n < 7 ? "dev" : "test"},slip`),
);

const CHILD = "20260101_000001_000001";
const HGM: Tree = {
  "hgm_metadata.jsonl": JSON.stringify({ nodes: [{ commit_id: CHILD, id: 1, parent_id: 0 }] }),
  "initial/metadata.json": RUN["initial/metadata.json"],
  [`${CHILD}/metadata.json`]: RUN["a/metadata.json"],
};

const REPORT = JSON.stringify({ question_ids_passed: [1], question_ids_failed: [2] });
const HYPERAGENTS: Tree = {
  "archive.jsonl": `${JSON.stringify({ archive: ["initial", 1] })}\n`,
  "gen_initial/maths_eval/report.json": REPORT,
  "gen_1/maths_eval/report.json": REPORT,
  "gen_1/metadata.json": JSON.stringify({ parent_genid: "initial" }),
};

const STEP = {
  i: 0,
  selected_program_candidate: 0,
  subsample_ids: [0, 1],
  subsample_scores: [0, 0],
  new_subsample_scores: [1, 0],
  new_program_idx: 1,
};
const GEPA: Tree = {
  "run_log.json": JSON.stringify([STEP]),
  "result.json": JSON.stringify({
    parents: [[null], [0]],
    val_subscores: [
      [0, 0, 0],
      [1, 0, 1],
    ],
  }),
};
const GEPA_TASKS = ["train/0,x", "train/1,x", "val/0,x", "val/1,y", "val/2,x"];

async function exportedTasks(path: string) {
  const out = freshPath();
  await exportTables(path, out);
  return read(out, "tasks.csv");
}

test.each([
  ["DGM", RUN, TASKS, {}],
  ["HGM", HGM, TASKS, {}],
  [
    "HyperAgents",
    HYPERAGENTS,
    table("task,category,split", ["maths/train/1,x,train", "maths/train/2,y,train"]),
    {},
  ],
  ["GEPA", GEPA, table("task,category", GEPA_TASKS), {}],
  ["GEPA on one set", GEPA, table("task,category", ["0,x", "1,y", "2,x"]), { sameTasks: true }],
])("it describes the tasks of %s, and an export gives the same", async (_, run, tasks, options) => {
  const path = folder({ ...run, "tasks.csv": tasks });
  const out = freshPath();
  await exportTables(path, out, options);
  expect(read(out, "tasks.csv")).toBe(tasks);
  const results = await analyze(path, { ...options, ...OPTIONS });
  expect(numbersOf(await analyze(out, OPTIONS))).toEqual(numbersOf(results));
  expect(warning(results, "tasks-not-described") + warning(results, "unused-file")).toBe("");
});

test("it is read inside an archive", async () => {
  const archive = await tarGzOf(under("run", { ...RUN, "tasks.csv": TASKS }));
  expect(await exportedTasks(join(folder({ "a.tar.gz": archive }), "a.tar.gz"))).toBe(TASKS);
});

test("tasks without a row or a cell keep what the log gives, and the rows are counted", async () => {
  const rows = [`,${swe(1)},mine`, `study,${swe(2)},`, ",other,mine", `another,${swe(3)},mine`];
  const path = folder({ ...RUN, "tasks.csv": table("run,task,category", rows) });
  expect(await exportedTasks(path)).toContain(
    `${swe(1)},mine\n${swe(2)},django__django\n${swe(3)},django__django\n`,
  );
  const inspection = await inspect(path);
  expect(warning(inspection, "tasks-not-described")).toMatch(/6 tasks/);
  expect(inspection.accounts!.at(-1)!.records).toEqual([
    { kind: "tasks", found: 4, used: 2, leftOut: { "that no run has": 1, "of another run": 1 } },
  ]);
});

describe("a file that describes nothing", () => {
  async function filesHashed(path: string) {
    const hashes = new Map();
    await readInputs([{ path }], new WarningLog(), { hashes });
    return [...hashes.values()].flatMap((files) => [...files.values()]).sort();
  }

  test.each([
    [RUN, { "tasks.json": '[{"prompt": "Add 2 and 2."}]' }, /no column "task"/],
    [RUN, { "tasks.json": '["a", "b"]' }, /it is no table/],
    [RUN, { "tasks.csv": `task,catgory\n${swe(1)},x\n` }, /no column "category"/],
    [GEPA, { "tasks.csv": "task,category\n0,x\n" }, /ids like "train\/0" and "val\/2"/],
  ])("is named, and changes neither results nor hashes: %#", async (run, file, message) => {
    const path = folder({ ...run, ...file });
    const results = await analyze(path, OPTIONS);
    expect(warning(results, "unused-file")).toMatch(message);
    expect(numbersOf(results)).toEqual(numbersOf(await analyze(folder(run), OPTIONS)));
    expect(await filesHashed(path)).toEqual(await filesHashed(folder(run)));
  });

  test("one that is used is hashed", async () => {
    const hashed = await filesHashed(folder({ ...RUN, "tasks.csv": TASKS }));
    expect(hashed).toHaveLength((await filesHashed(folder(RUN))).length + 1);
  });
});

test("one above several runs is named, and not read", async () => {
  const runs = { ...under("a", RUN), ...under("b", HGM) };
  const results = await analyze(folder({ ...runs, "tasks.csv": TASKS }), OPTIONS);
  expect(warning(results, "unused-file")).toMatch(/tasks.csv: .*each run's folder/);
  expect(numbersOf(results)).toEqual(numbersOf(await analyze(folder(runs), OPTIONS)));
});

test("one beside a run that is given as a file is named", async () => {
  const path = folder({ ...GEPA, "tasks.csv": table("task,category", GEPA_TASKS) });
  const inspection = await inspect(join(path, "run_log.json"));
  expect(warning(inspection, "unused-file")).toMatch(/Give the run's folder/);
});

test.each([
  [{ ...RUN, "tasks.csv": `${TASKS}${swe(1)},other,dev,slip\n` }, /row 10, column "category"/],
  [{ ...RUN, "tasks.csv": TASKS, "tasks.tsv": TASKS }, /Keep only one/],
  [{ ...GEPA, "tasks.csv": "task,split\ntrain/0,a\ntrain/1,b\n" }, /different splits/],
])("refusal %#", async (tree, message) => {
  expect(await refusal(inspect(folder(tree)))).toMatch(message);
});

test("a gzipped copy of the table is passed over", async () => {
  const path = folder({ ...RUN, "tasks.csv": TASKS, "tasks.csv.gz": gzipSync(TASKS) });
  expect(await exportedTasks(path)).toBe(TASKS);
});
