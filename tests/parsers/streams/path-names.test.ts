// The systems and runs that a tree of logs gets from its paths.
import { expect, test } from "vitest";
import { refusal, warning } from "../../support/checks.js";
import { under } from "../../support/files.js";
import { jsonLines, streamsOf } from "../../support/streams.js";
import { json, summary, terminalBench, together, trial } from "./episode-logs.js";

const SAMPLES = "samples_arc_2026-01-01T00-00-00.1.jsonl";
const samples = (...scores: number[]) =>
  jsonLines(...scores.map((acc, doc_id) => ({ doc_id, acc })));
const inspectLog = (...scores: number[]) =>
  json({
    status: "success",
    eval: { task: "quiz" },
    samples: scores.map((value, id) => ({ id, scores: { match: { value } } })),
  });
const results = (...scores: number[]) => terminalBench(...scores.map(Boolean));

test.each([
  [`SYSTEM/runRUN/org__model/${SAMPLES}`, samples, "/org__model"],
  ["SYSTEM/runRUN/logs/2026-01-01T00-00-00_quiz_a.json", inspectLog, ""],
  ["SYSTEM/results_RUN.json", results, ""],
  ["SYSTEM/results-seedRUN.json", results, ""],
])("%s gives two systems of two runs", async (layout, log, model) => {
  const at = (system: string, run: string) => layout.replace("SYSTEM", system).replace("RUN", run);
  const { cells, warnings } = await streamsOf({
    [at("mem", "1")]: log(1, 0),
    [at("mem", "2")]: log(1, 1),
    [at("none", "1")]: log(0, 0),
    [at("none", "2")]: log(0, 1),
  });
  expect(warnings).toEqual([]);
  expect(cells).toMatchObject([
    { system: `mem${model}`, scores: [50, 100] },
    { system: `none${model}`, scores: [0, 50] },
  ]);
});

test.each([
  ["a log", { "results.json": results(1) }],
  ["BrowserGym", summary("webarena.1", 1)],
  ["Harbor", trial("sort", 1, 0)],
])("%s: one name in two folders draws a warning, or a refusal if runs clash", async (_, run) => {
  const beside = (path: string) => together(under("gpt/mem/run1", run), under(path, run));
  const merged = await streamsOf(beside("claude/mem/run2"));
  expect(warning(merged, "runs-assumed")).toMatch(/gpt.mem.*claude.mem.*"mem"/);
  expect(await refusal(streamsOf(beside("claude/mem/run1")))).toMatch(/the run "run1" of "mem"/);
  expect(warning(await streamsOf(beside("gpt/mem/run2")), "runs-assumed")).toBe("");
});

test("SWE-bench: a run's report covers its instances' reports, and no others", async () => {
  const instance = (run: string) => ({
    [`logs/run_evaluation/${run}/gpt-4.1/a__b-1/report.json`]: json({
      "a__b-1": { resolved: true },
    }),
  });
  const { cells } = await streamsOf({
    "gpt-4.1.run1.json": json({ resolved_ids: ["a__b-1"], empty_patch_ids: ["a__b-2"] }),
    ...instance("run1"),
    ...instance("run2"),
  });
  expect(cells).toMatchObject([{ system: "gpt-4.1", scores: [50, 50] }]);
});

test("Harbor: a task with -v- in its name makes no chain by itself", async () => {
  const once = together(trial("risc-v-emulator", 0, 0), trial("sort", 0, 1));
  const again = together(trial("risc-v-emulator", 1, 2), trial("sort", 1, 3));
  expect((await streamsOf(together(once, again))).cells).toMatchObject([{ scores: [0, 100] }]);
});

test("Terminal-Bench: a run without trials is named", async () => {
  const result = await streamsOf({
    "bot/run1/results.json": results(1),
    "bot/run2/results.json": json({ results: [], n_resolved: 0 }),
  });
  expect(warning(result, "run-not-read")).toMatch(/run2.*no result of any task/);
});
