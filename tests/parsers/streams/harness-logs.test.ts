import { expect, test } from "vitest";
import { inspect } from "../../../src/index.js";
import { refusal, warning } from "../../support/checks.js";
import { folder, under } from "../../support/files.js";
import { jsonLines, streamsOf } from "../../support/streams.js";
import { json, recordsOf, terminalBench, together, trial } from "./episode-logs.js";

const samples = (benchmark: string, day = 1) =>
  `samples_${benchmark}_2026-01-0${day}T00-00-00.1.jsonl`;
const rows = (...scores: number[]) =>
  jsonLines(...scores.map((acc, doc_id) => ({ doc_id, metrics: ["acc", "f1"], acc, f1: 0 })));
const inspectLog = (task: string, model: string, ...epochs: string[]) =>
  json({
    status: "success",
    eval: { task, model },
    samples: epochs.flatMap((marks, epoch) =>
      [...marks].map((value, id) => ({ id, epoch: epoch + 1, scores: { match: { value } } })),
    ),
  });

test("Terminal-Bench: its settings and its tasks' folders need no warning", async () => {
  const { cells, warnings, results } = await streamsOf({
    "bot/run1/results.json": terminalBench(true, false),
    "bot/run1/run_metadata.json": json({ run_id: "x" }),
    "bot/run1/t0/t0.1-of-1/results.json": json({ task_id: "t0", is_resolved: true }),
    "bot/run2/results.json": terminalBench(true, true),
  });
  expect([cells, warnings]).toMatchObject([[{ system: "bot", scores: [50, 100] }], []]);
  expect(json(results)).not.toContain("directedness-test-");
});

test("a trial without a verdict crashed", async () => {
  const result = await streamsOf({ "results.json": terminalBench(true, null) });
  expect(warning(result, "crashed-episodes")).toMatch(/1 of 2/);
});

test("lm-evaluation-harness: a folder is a run, a benchmark a group, and --metric picks", async () => {
  const tree = under("mem_run1", { [samples("arc")]: rows(1, 0), [samples("gsm")]: rows(1, 1) });
  expect(await refusal(streamsOf(tree))).toMatch(/several metrics: acc, f1.*--metric/);
  expect((await streamsOf(tree, { metric: "acc" })).cells.slice(0, 2)).toMatchObject([
    { system: "mem", group: "arc", mean: 50 },
    { system: "mem", group: "gsm", mean: 100 },
  ]);
  const twice = await streamsOf(
    { ...tree, [`mem_run1/${samples("arc", 2)}`]: rows(0, 0) },
    { metric: "acc" },
  );
  expect(twice.cells[0]).toMatchObject({ scores: [50, 0] });
  expect(warning(twice, "runs-assumed")).toMatch(/mem_run1/);
});

test("lm-evaluation-harness: filters are not runs", async () => {
  const tree = {
    [samples("gsm")]: jsonLines(
      { doc_id: 0, filter: "strict", metrics: ["em"], em: 0 },
      { doc_id: 0, filter: "loose", metrics: ["em"], em: 1 },
    ),
  };
  expect(await refusal(streamsOf(tree))).toMatch(/several filters.*--metric loose/);
  for (const metric of ["loose", "em,loose"]) {
    expect((await streamsOf(tree, { metric })).cells).toMatchObject([{ scores: [100] }]);
  }
  const withTotals = folder({ ...tree, "totals.csv": "system,successes,tasks\nx,1,2\n" });
  const { accounts } = await inspect(withTotals, { metric: "loose" });
  expect(accounts.flatMap(({ records }) => records)).toContainEqual({
    kind: "rows",
    found: 2,
    used: 1,
    leftOut: { "under another filter": 1 },
  });
});

test("Inspect: epochs are runs, and a folder's models are systems", async () => {
  const { cells, warnings } = await streamsOf({
    "2026-01-01T00-00-00_quiz_a.json": inspectLog("quiz", "big", "CC", "CI"),
    "2026-01-01T00-00-01_quiz_b.json": inspectLog("quiz", "small", "II"),
  });
  expect(cells).toMatchObject([
    { system: "study/big", group: "quiz", scores: [100, 50] },
    { system: "study/small", group: "quiz", scores: [0] },
  ]);
  expect(warnings).toEqual([]);
});

test("SWE-bench: by its runs' reports, or by its instances'", async () => {
  const report = (resolved_ids: string[], unresolved_ids: string[]) =>
    json({ resolved_ids, unresolved_ids, empty_patch_ids: [], error_ids: [] });
  const a = "a__a-1";
  const b = "b__b-1";
  const byRun = { "mem.run1.json": report([a], [b]), "mem.run2.json": report([a, b], []) };
  const instance = (run: string, id: string, resolved: boolean) =>
    under(`run_evaluation/${run}/mem/${id}`, {
      "report.json": json({ [id]: { resolved } }),
      "test_output.txt": "ok",
    });
  const byInstance = together(
    instance("first", a, true),
    instance("first", b, false),
    instance("second", a, true),
    instance("second", b, true),
  );
  for (const tree of [byRun, byInstance]) {
    expect(await streamsOf(tree)).toMatchObject({
      cells: [{ system: "mem", group: "tasks", scores: [50, 100] }],
      warnings: [],
    });
  }
});

test("promptfoo: each provider is a system", async () => {
  const results = ["big", "small"].flatMap((id, promptIdx) =>
    [0, 1].map((testIdx) => ({
      testIdx,
      promptIdx,
      provider: { id },
      vars: { question: testIdx },
      success: promptIdx + testIdx < 2,
    })),
  );
  const { cells } = await streamsOf({ "output.json": json({ results: { results } }) });
  expect(cells.map(({ system, mean }) => [system.split("/")[1], mean])).toEqual([
    ["big", 100],
    ["small", 50],
  ]);
});

test("two logs in one run's folder are not taken for runs of one system", async () => {
  const { cells } = await streamsOf({
    "run1/mem.json": terminalBench(true),
    "run1/none.json": terminalBench(false),
  });
  expect(cells.map(({ system }) => system)).toEqual(["study/mem", "study/none"]);
});

test("EvoArena's reruns replace, but a Harbor job's attempts are runs", async () => {
  const twice = together(
    trial("fix", 0, 1),
    trial("fix-evo-1", 0, 2),
    trial("fix", 1, 3),
    trial("fix-evo-1", 1, 4),
  );
  expect(await streamsOf(twice)).toMatchObject({
    cells: [{ scores: [100] }],
    chains: [{ chains: 1 }],
  });
  expect(await recordsOf(twice)).toContainEqual(
    expect.objectContaining({ found: 4, used: 2, leftOut: { "superseded by a rerun": 2 } }),
  );
  const job = await streamsOf({ ...twice, "config.json": "{}" });
  expect([job.cells, job.warnings]).toMatchObject([[{ scores: [0, 100] }], []]);
});

const simulation = (task_id: string, trial: number, reward: number | undefined) => ({
  task_id,
  trial,
  termination_reason: reward === undefined ? "infrastructure_error" : "user_stop",
  reward_info: reward === undefined ? null : { reward },
});
const TAU2 = {
  info: { num_trials: 2, environment_info: { domain_name: "retail" } },
  tasks: [{ id: "a" }, { id: "b" }],
};

test("tau2-bench, in one file or with a folder of simulations", async () => {
  const simulations = [
    simulation("a", 0, 1),
    simulation("b", 0, 1),
    simulation("a", 1, 1),
    simulation("b", 1, undefined),
  ];
  const inFolder = together(
    { "gpt/results.json": json(TAU2) },
    ...simulations.map((one, index) => ({ [`gpt/simulations/${index}.json`]: json(one) })),
  );
  for (const tree of [{ "gpt.json": json({ ...TAU2, simulations }) }, inFolder]) {
    const result = await streamsOf(tree);
    expect(result.cells).toMatchObject([{ system: "gpt", group: "retail", scores: [100, 50] }]);
    expect(result.warnings.map(({ code }) => code)).toEqual(["crashed-episodes", "missing-tasks"]);
  }
  const partial = await streamsOf({ "gpt.json": json({ ...TAU2, simulations: [simulations[0]] }) });
  expect(warning(partial, "log-totals-differ")).toMatch(/states 4, and its records give 1/);
});

test("tau-bench: an exception is a crash", async () => {
  const episodes = [
    { task_id: 0, reward: 1, trial: 0, info: { task: { error: "no" } } },
    { task_id: 1, reward: 0, trial: 0, info: { error: "429", traceback: "" } },
  ];
  expect(warning(await streamsOf({ "a.json": json(episodes) }), "crashed-episodes")).toMatch(
    /1 of 2/,
  );
});
