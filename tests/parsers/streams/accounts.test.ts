import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { inspect } from "../../../src/index.js";
import { entriesIn, isWorkflow } from "../../../src/parsers/streams/workflows.js";
import { refusal, warning } from "../../support/checks.js";
import { folder, ROOT, under } from "../../support/files.js";
import { jsonLines, lines, memoryOf, streamsOf } from "../../support/streams.js";
import { json, recordsOf, summary, terminalBench, together, trial } from "./episode-logs.js";

const workflowsIn = (text: string) => entriesIn(text).entries.filter(isWorkflow);

const HEAD = "system,run,task,score";
const GOOD = lines(HEAD, "a,1,x,1", "a,1,y,0");
const PATCH = { family_id: "fix", change_types: ["path"] };
const action = (call: string) => `<action>\n${call}\n</action>`;

test("a table without runs has one a system, unless its rows repeat", async () => {
  const totals = await streamsOf({ "t.csv": lines("system,successes,tasks", "a,1,4", "b,3,4") });
  expect(totals.cells).toMatchObject([{ scores: [25] }, { scores: [75] }]);
  const seeded = { "e.csv": lines("system,seed,task,score", "a,1,x,1", "a,2,x,0") };
  expect(await refusal(streamsOf(seeded))).toMatch(/row 3: it repeats .*--column run=seed/);
  expect((await streamsOf(seeded, { columns: { run: "seed" } })).cells[0].runs).toBe(2);
});

test("a table for each run is not taken for groups in silence", async () => {
  const table = lines("system,task,score", "a,x,1", "a,y,0");
  const results = await streamsOf({ "a_seed1.csv": table, "a_seed2.csv": table });
  expect(warning(results, "runs-assumed")).toMatch(/named like one run/);
});

test("a spreadsheet's summary row is no system and no run", async () => {
  for (const table of [
    lines("system,successes,tasks", "a,1,4", "Total,1,4"),
    lines("system,run,successes,tasks", "a,1,1,4", "a,mean,1,4"),
  ]) {
    expect(await refusal(streamsOf({ "t.csv": table }))).toMatch(/row 3.*summary/);
  }
});

test("a table of ours that doesn't fit is named, even beside a harness's log", async () => {
  const tree = { "results.json": terminalBench(true), "episodes.jsonl": jsonLines({ task: "x" }) };
  expect(warning(await streamsOf(tree), "unused-file")).toMatch(/episodes.jsonl/);
});

test("inspect accounts for a table's rows, in a file or in memory", async () => {
  const path = join(folder({ "e.csv": lines("Title", HEAD, "a,1,x,1", ",,,", "a,1,y,") }), "e.csv");
  const leftOut = { "above the header": 1, blank: 1, "without a score, counted as 0": 1 };
  expect((await inspect(path)).accounts).toMatchObject([
    { records: [{ kind: "rows", found: 4, used: 1, leftOut }] },
  ]);
  const { accounts } = await inspect({ episodes: [{ system: "a", task: "x", score: 1 }] });
  expect(accounts).toMatchObject([{ records: [{ found: 1, used: 1 }] }]);
});

test("inspect gives the fault of what the input was meant to be", async () => {
  const bad = { "episodes.csv": lines(HEAD, "a,1,x,maybe") };
  for (const path of [folder(bad), join(folder(bad), "episodes.csv")]) {
    expect(await refusal(inspect(path))).toMatch(/row 2.*maybe/);
  }
  const run = {
    "revisions.csv": lines("parent,child", "a,b"),
    "outcomes.csv": lines("agent,task,score", "a,x,perhaps"),
    "episodes.csv": GOOD,
  };
  expect(await refusal(inspect(folder(run)))).toMatch(/outcomes.csv.*perhaps/);
  const withTasks = { "episodes.csv": GOOD, "tasks.csv": lines("task,group", "x,g") };
  expect((await inspect(folder(withTasks))).accounts).toHaveLength(2);
});

test.each([
  ["bad.csv", { "bad.csv": lines(HEAD, "b,1,z,1", "b,1,y,maybe") }],
  ["bad.csv", { "bad.csv": lines(HEAD) }],
  ["results.json", { "bad/results.json": terminalBench(true).slice(0, 20) }],
  ["summary_info.json", { "bad/webarena.1/summary_info.json": "" }],
  ["result.json", under("bad", { ...trial("z", 1, 1), "y__a/result.json": "{" })],
])("a bad %s is named, and leaves nothing behind: %#", async (name, bad) => {
  const result = await streamsOf({ ...bad, "good.csv": GOOD });
  expect(result.cells).toMatchObject([{ system: "a", tasks: 2, mean: 50 }]);
  expect(result.warnings.map(({ code }) => code)).toEqual(["run-not-read"]);
  expect(warning(result, "run-not-read")).toContain(name);
  const tasks = { "tasks.csv": lines("task,group", "x,g") };
  expect(await refusal(streamsOf({ ...bad, ...tasks }))).toContain(name);
});

test("a bad memory's file leaves no record, and a bad patch only itself out", async () => {
  const result = await memoryOf({
    "a/memory_patches.jsonl": `${jsonLines(PATCH)}{"family`,
    "b/patches/patch_1.json": json({ patch_type: "flag" }),
    "b/patches/patch_2.json": "{",
  });
  expect(result.patches).toMatchObject({ total: 1, byChain: [{ name: "b" }] });
  expect(result.warnings.map(({ code }) => code).sort()).toEqual([
    "incomplete-record",
    "run-not-read",
  ]);
});

test("results in a form that isn't opened are named, and folders set aside are counted", async () => {
  const tree = together(under("_old", summary("webarena.1", 1)), {
    "a.csv": GOOD,
    "b.csv.bz2": "x",
    "c.feather": "x",
    "plot.png": "x",
  });
  const named = (await streamsOf(tree)).warnings.flatMap(({ details = [] }) => details);
  expect(named.map(({ text }) => text.split(" ")[0])).toEqual([
    "study/b.csv.bz2",
    "study/c.feather",
  ]);
  expect(await recordsOf(tree)).toContainEqual(
    expect.objectContaining({ kind: "folders", leftOut: { "set aside by a leading _": 1 } }),
  );
});

test("gzipped tables and memories are read, and once", async () => {
  const { cells } = await streamsOf({ "web.csv": GOOD });
  const packed = { "web.csv.gz": gzipSync(GOOD) };
  for (const tree of [packed, { ...packed, "web.csv": GOOD }]) {
    expect(await streamsOf(tree)).toMatchObject({ cells, warnings: [] });
  }
  expect((await memoryOf({ "p.jsonl.gz": gzipSync(jsonLines(PATCH)) })).patches?.total).toBe(1);
});

test("a partitioned Parquet folder is one table", async () => {
  const bytes = readFileSync(join(ROOT, "tests/fixtures/stream-run.parquet"));
  const tree = under("web.parquet", {
    "system=a/run=1/part-0.parquet": bytes,
    "system=a/run=2/part-0.parquet": bytes,
    _SUCCESS: "",
  });
  const columns = { task: "task_id", score: "is_successful" };
  expect((await streamsOf(tree, { columns })).cells).toMatchObject([
    { system: "a", group: "web", scores: [75, 75] },
  ]);
});

test("a persona table is checked against the totals beside it", async () => {
  const answers = { "mem.csv": lines("chain_id,is_correct_mcq_32k", "a,True", ",False", "a,") };
  const stating = (totals: string) =>
    streamsOf({ ...answers, "mem_metrics.txt": `Overall: ${totals} = 0.5` });
  expect((await stating("1/2")).warnings.map(({ code }) => code)).toEqual(["missing-tasks"]);
  expect(warning(await stating("2/2"), "log-totals-differ")).toMatch(/right answers: it states 2/);
});

test("what a system keeps beside its memory needs no warning", async () => {
  const store = under("run/_evomem_store/fix/terminal_family_v2", {
    "memory_patches.jsonl": jsonLines(PATCH, PATCH),
    "task_memories.jsonl": "",
    "family_state.json": "{}",
  });
  const result = await memoryOf({
    ...store,
    "bank/shop.jsonl": jsonLines({ task_id: 1, memory_items: ["x"] }),
    "bank/shop.txt": "x",
    "bank/shop_embeddings.jsonl": jsonLines({ id: 1, embedding: [0.5] }),
  });
  expect(result).toMatchObject({ patches: { total: 2 }, banks: [{ items: [1] }], warnings: [] });
});

test.each([
  "### **Workflow 2: b**",
  "**Workflow 2**: b",
  "## Workflow 2",
  "Workflow: b",
  "Workflow 2 - b",
])("%s starts a workflow", (heading) => {
  const text = lines("Workflow 1: a", action("click('1')"), heading, action("click('2')"));
  expect(workflowsIn(text).map(({ steps }) => steps)).toEqual([["click 1"], ["click 2"]]);
});

test("Mind2Web's steps may be a list", () => {
  const text = lines("# go", "1. [link] A -> CLICK", "- [link] B -> CLICK");
  expect(workflowsIn(text)[0].steps).toEqual(["CLICK [link] A", "CLICK [link] B"]);
});

test("actions that make no workflow, and two runs' workflows, are reported", async () => {
  const text = lines(
    action("click('0')"),
    "Query: a",
    action("click('1')"),
    "Query: b",
    action("click [2]"),
  );
  expect(warning(await memoryOf({ "shop.txt": text }), "incomplete-record")).toMatch(/2 actions/);
  expect(await recordsOf({ "shop.txt": text })).toEqual([
    { kind: "workflows", found: 2, used: 1, leftOut: { "without a step": 1 } },
  ]);
  const twoRuns = await memoryOf({ "run1/shop.txt": text, "run2/shop.txt": text });
  expect(warning(twoRuns, "runs-assumed")).toMatch(/run2.shop.txt.*overlap/);
});
