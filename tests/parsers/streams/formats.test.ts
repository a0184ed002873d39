import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { entriesIn, isWorkflow, stepsIn } from "../../../src/parsers/streams/workflows.js";
import { expectClose, refusal, warning } from "../../support/checks.js";
import { ROOT, under } from "../../support/files.js";
import { jsonLines, lines, memoryOf, streamsOf } from "../../support/streams.js";

const workflowsIn = (text: string) => entriesIn(text).entries.filter(isWorkflow);

const json = JSON.stringify;
const summaries = (rewards: Record<string, number | null>) =>
  Object.fromEntries(
    Object.entries(rewards).map(([name, cum_reward]) => [
      `${name}/summary_info.json`,
      json({ cum_reward, n_steps: 3 }),
    ]),
  );
const trials = (rewards: Record<string, number>) =>
  Object.fromEntries(
    Object.entries(rewards).map(([name, reward]) => [
      `${name}/result.json`,
      json({ verifier_result: { rewards: { reward } } }),
    ]),
  );
const TASKS = lines("task_id,domain", ...[44, 45, 46, 102, 103].map((id) => `${id},gitlab`));

test("BrowserGym: ids ascend as numbers, and superseded folders are left out", async () => {
  const result = await streamsOf({
    ...under(
      "awm/run1/results",
      summaries({ "webarena.10": 0, "webarena.2": 1, "_webarena.2": 0, "webarena.9": 1 }),
    ),
    ...under(
      "awm_run2/results",
      summaries({ "webarena.10": 0, "webarena.2": 1, "2024_on_webarena.9_5": 1 }),
    ),
    "awm_run2/results/webarena.9/experiment.log": "crashed",
  });
  expect(result.cells).toMatchObject([{ system: "awm", group: "webarena", runs: 2, tasks: 3 }]);
  expectClose(result.curves[0].cumulative, [100, 75, 50]);
  expect(warning(result, "missing-tasks")).toMatch(/awm run2/);
  expect(warning(result, "unused-file")).toMatch(/2024_on_webarena/);
});

test("a tasks table gives the groups, and their whole task lists", async () => {
  const tree = {
    ...under("awm", summaries({ "webarena.44": 1, "webarena.45": 1, "webarena.7": 0 })),
    "tasks.csv": TASKS,
  };
  const result = await streamsOf(tree, { columns: { task: "task_id", group: "domain" } });
  expect(result.cells).toMatchObject([
    { group: "gitlab", tasks: 5, mean: 40 },
    { group: "webarena", tasks: 1 },
  ]);
  expect(warning(result, "tasks-not-described")).toMatch(/7 of webarena/);
});

test("the fragility release: its paths name the system, order, group and run", async () => {
  const bytes = readFileSync(join(ROOT, "tests/fixtures/stream-run.parquet"));
  const names = [
    "wa_rbank/gitlab_run1",
    "wa_rbank/gitlab_run2",
    "wa_rbank_shuffle1/gitlab_run1",
    "vwa_awm/reddit_run1",
  ];
  const tree = {
    ...Object.fromEntries(names.map((name) => [`${name}-00000-of-00001.parquet`, bytes])),
    "tasks.csv": TASKS,
  };
  const { cells } = await streamsOf(tree, { columns: { task: "task_id", group: "domain" } });
  expect(cells.slice(0, 3)).toMatchObject([
    { system: "awm", order: "default", group: "vwa_reddit", scores: [75] },
    { system: "rbank", order: "default", group: "gitlab", scores: [60, 60] },
    { system: "rbank", order: "shuffle1", group: "gitlab", scores: [60] },
  ]);
});

test("tau-bench: a trial is a run", async () => {
  const rows = [
    [0, 1, 0],
    [1, 0, 0],
    [0, 1, 1],
    [1, 1, 1],
  ].map(([task_id, reward, trial]) => ({
    task_id,
    reward,
    trial,
    info: { a: 1 },
    traj: [{ role: "user" }],
  }));
  const { cells } = await streamsOf({ "gpt-retail.json": json(rows) });
  expect(cells).toMatchObject([
    { system: "gpt-retail", group: "retail", scores: [50, 100], passAll: [0.75, 0.5] },
  ]);
});

test("Harbor: a chain is a task's name without its version", async () => {
  const numbered = await streamsOf({
    ...under("job", trials({ fix__a: 1, "fix-EVO-2__b": 1, "fix-EVO-10__c": 0, sort__d: 1 })),
    "job/sort-EVO-1__e/config.json": "{}",
    "job/result.json": "{}",
  });
  expect(numbered.chains).toMatchObject([
    { system: "job", chains: 2, unfinished: 1, survival: [1, 0.5, 0] },
  ]);
  expect(warning(numbered, "chain-order-assumed")).toBe("");
  const named = await streamsOf(
    under(
      "job",
      trials({ "fix-v-old__a": 1, "fix-v-new__b": 1, "fix-v-old__c": 1, "fix-v-new__d": 0 }),
    ),
  );
  expect(named.chains).toMatchObject([{ chains: 1, runs: 2, chainAccuracy: { rate: 0.5 } }]);
  expect(warning(named, "chain-order-assumed")).toMatch(/order of their names/);
});

test("the persona table: huge cells, errors, and a choice of sizes", async () => {
  const context = `"${'a, ""b""\n'.repeat(50_000)}"`;
  const rows = ["c1,True,False", "c1,True,True", "c2,,True", "c2,False,True"].map(
    (row) => `${row},${context}`,
  );
  const tree = {
    "evomem/run1.csv": lines("chain_id,is_correct_mcq_32k,is_correct_mcq_128k,context", ...rows),
  };
  expect(await refusal(streamsOf(tree))).toMatch(/run1.csv: .*--metric/);
  expect((await streamsOf(tree, { metric: "32k" })).chains).toMatchObject([
    {
      system: "evomem",
      chains: 2,
      unfinished: 1,
      stepAccuracy: { rate: 2 / 3 },
      chainAccuracy: { rate: 0.5 },
    },
  ]);
});

test("AWM: both kinds of entry, several calls a block, and no hints or typed values", () => {
  const text = lines(
    "## Concrete Examples",
    "Query: find it",
    "<think>\nclick('0')\n</think>",
    "<action>\nfill('145', 'Hilton')\nclick(\"147\")\n</action>",
    "<action>\nsend_msg_to_user('''Done.\nclick('9')''')\n</action>",
    "Workflow 1: sort",
    "<action>\nselect_option(bid='12', options='Price')\n</action>",
    "click('id') # input string id value for all actions",
    "select_option('id', 'value') # for dropdown menu",
  );
  for (const fileText of [text, text.replaceAll("\n", "\r\n")])
    expect(workflowsIn(fileText).map(({ steps }) => steps)).toEqual([
      ["fill 145", "click 147", "send_msg_to_user"],
      ["select_option 12"],
    ]);
});

test("Mind2Web: named workflows, without the examples before them", () => {
  const text = lines(
    "## Query 1: fly",
    "[link]  From -> CLICK",
    "# enter_city",
    "Given a page.",
    "[textbox]  Origin  City -> TYPE: {city}",
    "[link] {best} -> CLICK",
  );
  expect(workflowsIn(text).map(({ steps }) => steps)).toEqual([
    ["TYPE [textbox] Origin City", "CLICK [link] {best}"],
  ]);
  expect(stepsIn("[textbox] City -> TYPE: Rome")).toEqual(stepsIn("[textbox] City -> TYPE: Oslo"));
});

test("ReasoningBank's web records are trajectories too, and unknown actions are reported", async () => {
  const result = await memoryOf({
    "shop_neural.txt": lines("Query: q", "<action>", "click('1')", "click('2')", "</action>"),
    "shop.jsonl": jsonLines(
      { task_id: 1, memory_items: ["x"], action_list: ["click('1')", "click('2')"] },
      { task_id: 2, memory_items: ["y"], action_list: ["click [1]"] },
    ),
  });
  expect(result).toMatchObject({
    sites: [{ site: "shop", utility: 0.5 }],
    banks: [{ items: [1, 2] }],
  });
  expect(warning(result, "incomplete-record")).toMatch(/shop.jsonl, line 2/);
});

test("EvoMem's patches, in both forms", async () => {
  const patch = (family_id: string, change_types: string[], what_changed: string) => ({
    family_id,
    from_task: "a",
    to_task: "b",
    change_types,
    what_changed,
    why_changed: "",
  });
  const { patches } = await memoryOf(
    {
      "memory_patches.jsonl": jsonLines(
        patch("git", ["path", "flag"], "new port"),
        patch("git", ["path"], "moved"),
      ),
      "ann/patches/patch_1.json": json({
        patch_type: "flag",
        trigger_turn: 3,
        changed_nodes: [{ before: "x", after: { text: "Port 80" } }],
      }),
    },
    { phrase: "port" },
  );
  expect(patches).toEqual({
    total: 3,
    holding: 2,
    byType: [
      { name: "flag", count: 2 },
      { name: "path", count: 2 },
    ],
    byChain: [
      { name: "ann", count: 1 },
      { name: "git", count: 2 },
    ],
  });
});

test("item headings as models write them", async () => {
  const memory_items = [
    "# Memory Items",
    "#\u00a0Memory\u00a0Item 1",
    "  ## memory item 2",
    "**Memory Item 3**",
    "See Memory Item 1.",
  ];
  expect(
    (await memoryOf({ "m.jsonl": jsonLines({ task_id: 1, memory_items }) })).banks[0].items,
  ).toEqual([3]);
});

test("a label spelt two ways is reported", async () => {
  const result = await streamsOf({
    "e.csv": lines("system,run,task,score", "awm,1,x,1", "AWM,2,x,0"),
  });
  expect(warning(result, "similar-ids")).toMatch(/"AWM".*"awm"/);
});

const HEAD = "system,run,task,score";
test.each([
  [{ "e.csv": lines(HEAD, "a,1,x,1", "a,1,x,0") }, /e.csv, row 3: it repeats .*row 2/],
  [{ "e.csv": lines(HEAD, "a,1,x,maybe") }, /e.csv, row 2.*score.*maybe/],
  [{ "e.csv": lines("system,run,task,points", "a,1,x,1") }, /e.csv.*score.*--column/],
  [
    { "t.csv": lines("system,run,successes,tasks", "a,1,5,4") },
    /row 2.*fewer tasks than successes/,
  ],
  [
    { "e.csv": lines(HEAD, "a,1,x,1"), "t.csv": lines("task,group", "x,g", "x,h") },
    /"x" in more than one way/,
  ],
  [{ "webarena.1/summary_info.json": "{}" }, /summary_info.json: "cum_reward"/],
  [
    { "m.jsonl": jsonLines({ task_id: 1, memory_items: [] }, { task_id: 2 }) },
    /m.jsonl, line 2.*memory_items/,
  ],
  [{ "patch_1.json": "{}" }, /patch_1.json.*patch_type/],
  [{ "notes.txt": "hello" }, /notes.txt: it holds no workflows/],
])("bad input %# is refused with its place", async (tree, message) => {
  expect(await refusal(streamsOf(tree))).toMatch(message);
});
