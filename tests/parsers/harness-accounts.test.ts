import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze, inspect, lockPlan } from "../../src/index.js";
import { taskNumbers, testRunOf } from "../../src/parsers/harness/promptfoo-repeats.js";
import { refusal, warning } from "../support/checks.js";
import { zipOf } from "../support/dgm.js";
import { folder, under, without, type Tree } from "../support/files.js";

const json = JSON.stringify;
const lines = (rows: object[]) => rows.map((row) => `${json(row)}\n`).join("");
const inspected = (tree: Tree, options = {}) => inspect(folder(tree), options);
const differencesIn = async (tree: Tree, options = {}) =>
  (await inspected(tree, options)).accounts.flatMap(({ differences }) => differences);
const study = (parentLog: string, childLog: string, logs: Tree): Tree => ({
  "revisions.csv": "parent,child\np,c\n",
  "agents.csv": `agent,log\np,${parentLog}\nc,${childLog}\n`,
  ...logs,
});
const analyzed = (parentLog: string, childLog: string, logs: Tree) =>
  analyze(folder(study(parentLog, childLog, logs)), { resamples: 100 });

describe("Inspect", () => {
  /** Each text is one task's epochs. */
  const samplesOf = (...tasks: string[]) =>
    tasks.flatMap((epochs, id) =>
      [...epochs].map((value, index) => ({ id, epoch: index + 1, scores: { match: { value } } })),
    );
  const log = (samples: object[], rest = {}) =>
    json({ status: "success", eval: { task: "quiz" }, samples, ...rest });
  const stating = (value: number, rest = {}) => ({
    results: { scores: [{ name: "match", metrics: { accuracy: { value } }, ...rest }] },
  });

  test.each([
    [null, 1 / 2],
    ["mean", 1 / 2],
    ["max", 3 / 4],
    ["median", 1 / 2],
    ["mode", 1 / 2],
    ["at_least_3", 1 / 4],
    ["pass_at_2", 2 / 3],
    ["pass_k_2", 1 / 3],
  ])("the mean under the reducer %s is checked", async (reducer, mean) => {
    const samples = samplesOf("CCC", "CCI", "CII", "III");
    const withMean = (stated: number) => ({ "a.json": log(samples, stating(stated, { reducer })) });
    expect(await differencesIn(withMean(mean))).toEqual([]);
    expect(await differencesIn(withMean(0.9))).toMatchObject([{ read: expect.closeTo(mean) }]);
  });

  test("with a missing epoch, each task counts once in the stated mean", async () => {
    const { accounts } = await inspected({ "a.json": log(samplesOf("CC", "I"), stating(0.5)) });
    expect(accounts[0]).toMatchObject({ totalsChecked: 1, differences: [] });
  });

  test("the mean of a score's part is checked", async () => {
    const samples = [{ id: 1, scores: { judge: { value: { match: 1, tone: "warm" } } } }];
    const tree = { "a.json": log(samples, stating(0, { scorer: "judge" })) };
    expect(await differencesIn(tree, { metric: "judge.match" })).toMatchObject([{ read: 1 }]);
  });

  test("completed samples are those without an error, or those with a score", async () => {
    const samples = [...samplesOf("C"), { ...samplesOf("I")[0], id: 1, error: { message: "x" } }];
    const counting = (total_samples: number, completed_samples: number) =>
      differencesIn({ "a.json": log(samples, { results: { total_samples, completed_samples } }) });
    expect([await counting(2, 1), await counting(2, 2)]).toEqual([[], []]);
    expect(await counting(3, 3)).toMatchObject([
      { what: "samples" },
      { what: "completed samples" },
    ]);
  });

  test("one zip may mix plain, nested and chunked samples", async () => {
    const sample = (id: string) => json({ id, scores: { match: { value: "C" } } });
    const zip = await zipOf({
      "header.json": log([]),
      "samples/a_epoch_1.json": sample("a"),
      "samples/x/y/b_epoch_1.json": sample("x/y/b"),
      "samples/x/c_epoch_1/sample.json": sample("x/c"),
      "samples/x/c_epoch_1/events/0.json": "[]",
    });
    expect((await inspected({ "a.eval": zip })).logs).toMatchObject([{ tasks: 3, passed: 3 }]);
  });

  test("an invalidated sample is left out, with a warning", async () => {
    const [first, second] = samplesOf("C", "I");
    const inspection = await inspected({
      "a.json": log([first!, { ...second, invalidation: {} }]),
    });
    expect(inspection.accounts[0]!.records).toMatchObject([
      { used: 1, leftOut: { invalidated: 1 } },
    ]);
    expect(warning(inspection, "log-unfinished")).toMatch(/1 sample invalidated/);
  });

  test("shuffled samples draw a warning, and shuffled choices don't", async () => {
    const asking = (target: string, choices: string[]) =>
      log([{ ...samplesOf("C")[0], target, choices }]);
    const against = async (child: string) =>
      warning(
        await analyzed("p.json", "c.json", { "p.json": asking("A", ["x", "y"]), "c.json": child }),
        "log-other-documents",
      );
    expect(await against(asking("B", ["y", "x"]))).toBe("");
    expect(await against(asking("A", ["u", "v"]))).toMatch(/quiz\/0/);
  });

  test("two models in one folder are not merged, even on different tasks", async () => {
    const logs = {
      "logs/a.json": log(samplesOf("I"), { eval: { task: "quiz", model: "lab/small" } }),
      "logs/b.json": log(samplesOf("C"), {
        eval: { task: "exam", model: "vllm//home/me/runs/big" },
      }),
    };
    expect(await refusal(analyzed("logs", "logs", logs))).toMatch(
      /row 2.*several agents: lab\/small, runs\/big.*logs#lab\/small/,
    );
  });
});

describe("lm-evaluation-harness", () => {
  const TIME = "2025-01-02T03-04-05.678901";
  const SAMPLES = `samples_sums_${TIME}.jsonl`;
  const rows = (scores: string, rest = {}) =>
    lines([...scores].map((score, doc_id) => ({ doc_id, acc: +score, ...rest })));
  const summary = (results: object, rest = {}) => ({
    [`results_${TIME}.json`]: json({
      results: { sums: results },
      "n-samples": { sums: { effective: 4 } },
      ...rest,
    }),
  });

  test("samples cut off between two lines differ from the summary, also when given alone", async () => {
    const given = (scores: string) =>
      inspect(join(folder({ [SAMPLES]: rows(scores), ...summary({ "acc,none": 0.5 }) }), SAMPLES));
    expect(await given("1100")).toMatchObject({ warnings: [], logs: [{ stated: { mean: 0.5 } }] });
    expect((await given("110")).accounts[0]!.differences).toMatchObject([
      { what: "documents", stated: 4, read: 3 },
      { what: "mean", stated: 0.5 },
    ]);
  });

  test("a total that is no mean is not taken for one", async () => {
    const configs = { sums: { metric_list: [{ metric: "acc", aggregation: "median" }] } };
    const tree = { [SAMPLES]: rows("1110"), ...summary({ "acc,none": 1 }, { configs }) };
    expect(await differencesIn(tree)).toEqual([]);
  });

  test("a folder that lacks a benchmark's samples draws a warning", async () => {
    const tree = {
      [SAMPLES]: rows("1100"),
      ...summary({}, { "n-samples": { sums: {}, maps: {} } }),
    };
    expect(warning(await inspected(tree), "log-totals-differ")).toMatch(/benchmarks: it states 2/);
  });

  test("unnamed filters are scorings, and other answers are repeats", async () => {
    const twice = (resps: string) => ({
      [SAMPLES]: rows("1000", { resps: "a" }) + rows("1110", { resps }),
    });
    const filtered = await inspected({
      ...twice("a"),
      ...summary({ "acc,strict": 0.25, "acc,loose": 0.75 }),
    });
    expect(filtered).toMatchObject({
      logs: [{ scorings: ["filter-1", "filter-2"], outcomes: 4, stated: { mean: 0.25 } }],
      warnings: [],
    });
    expect((await inspected(twice("b"))).logs).toMatchObject([{ tasks: 4, outcomes: 8 }]);
  });

  test("the summary names the model", async () => {
    const logs = {
      ...under("out/a", { [SAMPLES]: rows("1000"), ...summary({}, { model_name: "lab/a" }) }),
      ...under("out/b", { [SAMPLES]: rows("1110"), ...summary({}, { model_name: "lab/b" }) }),
    };
    const results = await analyzed("out#lab/a", "out#lab/b", logs);
    expect(results.pooled.netChange).toMatchObject({ repaired: 2, broken: 0 });
    const unnamed = without(logs, `out/b/results_${TIME}.json`);
    expect(await refusal(analyzed("out#lab/a", "out/b", unnamed))).toMatch(
      /doesn't name its agent/,
    );
  });
});

describe("Harbor", () => {
  const trial = (task_name: string, reward: number | null, rest = {}) =>
    json({
      task_name,
      agent_info: { name: "bot", model_info: { name: "m" } },
      verifier_result: reward === null ? null : { rewards: { reward } },
      exception_info: reward === null ? {} : null,
      ...rest,
    });
  const evalStats = {
    n_trials: 2,
    metrics: [{ mean: 1 / 3 }],
    reward_stats: { reward: { "1.0": ["a"], "0.0": ["b"] } },
  };
  const summary = {
    n_total_trials: 3,
    stats: { n_completed_trials: 3, evals: { bot__m__adhoc: evalStats } },
  };
  const JOB = {
    "result.json": json(summary),
    "a__1/result.json": trial("a", 1),
    "b__2/result.json": trial("b", 0),
    "c__3/result.json": trial("c", null),
  };

  test("the job's totals count an error as 0, and show a trial that is gone or changed", async () => {
    expect((await inspected(JOB)).accounts).toMatchObject([{ totalsChecked: 5, differences: [] }]);
    expect(await differencesIn(without(JOB, "b__2/result.json"))).toHaveLength(4);
    expect(await differencesIn({ ...JOB, "b__2/result.json": trial("b", 1) })).toHaveLength(2);
  });

  test("a job that is still running is unfinished, and its totals are not held against it", async () => {
    const running = json({ ...summary, n_total_trials: 5, finished_at: null });
    const { warnings } = await inspected({ ...JOB, "result.json": running });
    expect(warnings).toMatchObject([
      { code: "log-unfinished", message: expect.stringMatching(/3 of 5/) },
    ]);
  });

  test("a broken summary is named, and the trials are read", async () => {
    const inspection = await inspected({ ...JOB, "result.json": "{" });
    expect(inspection).toMatchObject({
      logs: [{ tasks: 3 }],
      warnings: [{ code: "unreadable-report" }],
    });
  });

  test("among jobs, one that is broken or has no trial is named", async () => {
    const inspection = await inspected({
      ...under("day__1", JOB),
      ...under("day__2", { ...JOB, "a__1/result.json": "{" }),
      "day__3/result.json": json(summary),
    });
    expect(inspection.logs).toMatchObject([{ tasks: 3 }]);
    expect(json(inspection.warnings[0]!.details)).toMatch(/day__2.a__1.*day__3/);
  });

  test("a task keeps its short name, unless another has it too", async () => {
    const { logs } = await inspected({
      "one/x__1/result.json": trial("acme/x", 1),
      "orgs/x__1/result.json": trial("acme/x", 1),
      "orgs/x__2/result.json": trial("zed/x", 1),
      "sets/x__1/result.json": trial("x", 1, { source: "easy" }),
      "sets/x__2/result.json": trial("x", 1, { source: "hard" }),
    });
    expect(logs.map(({ firstTask, tasks }) => [firstTask, tasks])).toEqual([
      ["x", 1],
      ["acme/x", 2],
      ["easy/x", 2],
    ]);
  });

  test("one model under two settings is two agents, and the agents table picks each", async () => {
    const setTo = (effort: string) => ({
      config: { job_id: "j", agent: { kwargs: { effort, turns: 9 } } },
    });
    const job = {
      "job/a__1/result.json": trial("a", 0, setTo("low")),
      "job/a__2/result.json": trial("a", 1, setTo("high")),
    };
    expect(await refusal(analyzed("job", "job", job))).toMatch(/as in job#bot\/m\/effort=high/);
    expect(await refusal(analyzed("job#bot/m/effort=lo", "job", job))).toMatch(/Did you mean/);
    const results = await analyzed("job#bot/m/effort=low", "job#bot/m/effort=high", job);
    expect(results.pooled.netChange).toMatchObject({ repaired: 1, broken: 0 });
    expect(warning(results, "records-unaccounted")).toBe("");
  });

  test("a lock records the trials, and not the job's summary", async () => {
    const root = folder({
      "plan.yaml": "version: 1\ninputs: [data]\nanalyses: [{ id: gain, kind: net-change }]\n",
      ...under("data", study("job", "job", under("job", JOB))),
    });
    const { lock } = await lockPlan(join(root, "plan.yaml"));
    const paths = lock.entries[0]!.inputs[0]!.files!.map(({ path }) => path);
    expect(paths).toContain("job/a__1/result.json");
    expect(paths).not.toContain("job/result.json");
  });
});

describe("promptfoo", () => {
  const rowsOf = (words: string, promptIdx = 0) =>
    [...words].map((word, testIdx) => ({
      testIdx,
      promptIdx,
      success: word === "a",
      testCase: { vars: { word } },
    }));
  const output = (results: object[], rest = {}, top = {}) =>
    json({ results: { results, ...rest }, ...top });

  test("repeats fold back into the tests' own numbers, whatever their layout", () => {
    const tests = fc.array(
      fc.record({
        variants: fc.integer({ min: 1, max: 3 }),
        repeat: fc.option(fc.integer({ min: 1, max: 3 }), { nil: undefined }),
      }),
      { minLength: 1 },
    );
    const property = fc.property(
      tests,
      fc.integer({ min: 1, max: 4 }),
      fc.boolean(),
      (tests, usual, isStated) => {
        const expected: number[] = [];
        const results: object[] = [];
        let first = 0;
        for (const { variants, repeat } of tests) {
          for (let run = 0; run < (repeat ?? usual) * variants; run++) {
            const task = first + (run % variants);
            expected.push(task);
            results.push({ testCase: { vars: { task }, options: { repeat } } });
          }
          first += variants;
        }
        const runs = results.map(testRunOf).reverse();
        expect([...taskNumbers(runs, isStated ? usual : undefined).values()]).toEqual(expected);
      },
    );
    fc.assert(property, { seed: 1 });
  });

  test("a test that is listed twice stays two tasks", async () => {
    const { logs } = await inspected({
      "once.json": output(rowsOf("aab")),
      "stated-once.json": output(rowsOf("aabb"), {}, { runtimeOptions: { repeat: 1 } }),
      "twice.json": output(rowsOf("aaaabb")),
    });
    expect(logs.map(({ tasks }) => tasks)).toEqual([3, 4, 3]);
  });

  test("tests in another order draw a warning", async () => {
    const results = await analyzed("p.json", "c.jsonl", {
      "p.json": output(rowsOf("ab")),
      "c.jsonl": lines(rowsOf("ba")),
    });
    expect(warning(results, "log-other-documents")).toMatch(/c.jsonl/);
  });

  test("each prompt is shown apart, and checked against its own counts", async () => {
    const prompts = [{ metrics: { testPassCount: 1 } }, { metrics: { testPassCount: 2 } }];
    const tree = {
      "a.json": output([...rowsOf("ab"), ...rowsOf("ab", 1)], { prompts, stats: { failures: 2 } }),
    };
    const { logs, accounts } = await inspected(tree);
    expect(logs.map(({ model }) => model)).toEqual(["prompt-0", "prompt-1"]);
    expect(accounts[0]).toMatchObject({
      totalsChecked: 3,
      differences: [{ what: "passes of prompt-1" }],
    });
    const picked = await inspected(tree, { metric: "prompt-1" });
    expect(picked.accounts[0]!.records).toMatchObject([
      { used: 2, leftOut: { "of another prompt": 2 } },
    ]);
  });
});

test("SWE-bench: each count is checked, so a report without its failures is noticed", async () => {
  const report = {
    resolved_ids: ["a"],
    completed_ids: ["a", "b"],
    submitted_ids: ["a", "b"],
    completed_instances: 2,
    unresolved_instances: 1,
  };
  expect(await differencesIn({ "a.json": json(report) })).toHaveLength(2);
  expect(await differencesIn({ "a.json": json({ ...report, unresolved_ids: ["b"] }) })).toEqual([]);
  expect(await refusal(inspected({ "a.json": json({ ...report, unresolved_ids: "b" }) }))).toMatch(
    /"unresolved_ids"/,
  );
});

test("Terminal-Bench: the accuracy counts a null verdict as a failure, and a run inside a run is read", async () => {
  const results = [true, null].map((is_resolved, task_id) => ({ task_id, is_resolved }));
  const run = (accuracy: number) => json({ results, accuracy, n_unresolved: 1 });
  const tree = {
    "results.json": run(0.5),
    "0/0.1-of-1/results.json": "{",
    "again/results.json": run(1),
  };
  const { logs, warnings } = await inspected(tree);
  expect(logs).toHaveLength(2);
  expect(warnings).toMatchObject([
    { message: expect.stringMatching(/again.*accuracy: it states 1/) },
  ]);
});

describe("a file that gives no task", () => {
  const GOOD = { "logs/good.json": json({ resolved_ids: ["a"], unresolved_ids: ["b"] }) };

  test.each([
    ["cut.json", "{"],
    ["inspect.json", json({ status: "success", eval: { task: "quiz" } })],
    ["promptfoo.json", json({ results: { results: [] } })],
    ["swe-bench.json", json({ resolved_ids: [], submitted_ids: ["a"] })],
    ["report.json", json({ a: { resolved: true, patch_exists: true }, b: {} })],
    ["samples_a_2025-01-02T03-04-05.jsonl", "{}"],
    ["samples_a_2025-01-02T03-04-05.jsonl.gz", "packed"],
    ["empty.eval", ""],
  ])("%s is named by inspect, and refuses an agent's folder", async (name, content) => {
    const logs = { ...GOOD, [`logs/${name}`]: content };
    const inspection = await inspected({ ...logs, "logs/notes.json": "{}" });
    expect(inspection.logs).toHaveLength(1);
    expect(warning(inspection, "run-not-read")).toContain(name);
    expect(inspection.accounts.at(-1)!.records).toEqual([
      {
        kind: "files",
        found: 3,
        used: 1,
        leftOut: { "not read": 1, "without results by task": 1 },
      },
    ]);
    expect(await refusal(analyzed("logs", "logs", logs))).toContain(name);
    expect(await refusal(inspected({ [name]: content }))).toContain(name);
  });
});
