import { join } from "node:path";
import { expect, test } from "vitest";
import { analyze, exportTables, show } from "../../src/index.js";
import { Grader, FAILED, PASSED } from "../../src/engine/grader.js";
import { PASS_RULES, withDefaults } from "../../src/model/options.js";
import { hasOneScore } from "../../src/model/one-score.js";
import { refusal, warning } from "../support/checks.js";
import { tarGzOf, zipOf } from "../support/dgm.js";
import {
  folder,
  freshPath,
  hasShared,
  read,
  readTree,
  SHARED,
  under,
  without,
  type Tree,
} from "../support/files.js";
import { expectRoundTrips } from "../support/round-trip.js";
import {
  CANARY,
  meanOf,
  omitting,
  parentLinks,
  runsAt,
  SKILL_STEPS,
  skillRows,
  skillRun,
} from "../support/skill-and-chain.js";

const json = JSON.stringify;
const readTreeAsRun = (tree: Tree, options = {}) => runsAt(folder(tree), options);
const QUICK = { resamples: 100 };

test.skipIf(!hasShared).each(["skillopt/searchqa", "skillopt-simulated/null-skill"])(
  "the sample %s has its expected facts, and so has its export",
  async (name) => {
    const path = join(SHARED, "systems", name);
    // The expected draw, "random", is that of the training batches. No candidate is run on its batch,
    // as `targets_repaired` says, so the batches' failures are no targets, and we don't read them.
    const facts = JSON.parse(read(path, "expected.json"));
    const expected = omitting(facts, ["draw", "rule", "targets_repaired", "revisions"]);
    const found = await runsAt(path);
    const { run } = found;
    expect(run.draw).toBe("none");
    expect(warning(found, "log-totals-differ")).toBe("");

    const grader = new Grader(run, withDefaults({ errors: "fail" }, PASS_RULES));
    const fixedAndBroken = (parent: string, child: string, split?: string) => {
      const moved = (from: number, to: number) =>
        run.tasks.filter(
          (task, at) =>
            task.split === split &&
            grader.verdictsOf(parent)[at] === from &&
            grader.verdictsOf(child)[at] === to,
        ).length;
      return hasOneScore(run) ? [] : [moved(FAILED, PASSED), moved(PASSED, FAILED)];
    };
    expect({
      attempts: run.revisions.length,
      children: run.revisions.filter(({ viable }) => viable).length,
      kept: run.revisions.filter(({ kept }) => kept).length,
      seed_id: run.seed,
      seed_score: meanOf(run, run.seed!),
      best_id: run.best,
      best_score: meanOf(run, run.best!),
      best_after_final_check: [run.best, meanOf(run, run.best!)],
      seed_test: meanOf(run, run.seed!, "test"),
      best_test: meanOf(run, run.best!, "test"),
      parent_links: parentLinks(run),
      test_fixed_broken: fixedAndBroken(run.seed!, run.best!, "test"),
    }).toEqual({ test_fixed_broken: [], ...expected });
    expect(
      run.revisions.map(({ parent, child, kept }) => {
        const [fixed, broken] = fixedAndBroken(parent, child!);
        return { child, kept, score: meanOf(run, child!), fixed, broken };
      }),
    ).toEqual(
      facts.revisions.map((revision) =>
        omitting(revision, ["batch_failures", "batch_failures_that_errored"]),
      ),
    );

    await expectRoundTrips(path, {}, QUICK);
    const [{ gain }] = (await analyze(path, { errors: "fail", ...QUICK })).runs;
    expect(gain!.seedScore).toBeCloseTo(expected.seed_score, 12);
    expect(gain!.bestScore).toBeCloseTo(expected.best_score, 12);
  },
);

test("a skip has no child, an error no score, and test ids may repeat the selection's", async () => {
  const { run, warnings } = await readTreeAsRun(skillRun());
  expect(parentLinks(run)).toEqual({
    step_0001: "initial_skill",
    step_0002: "step_0001",
    step_0004: "step_0001",
  });
  expect(run.revisions).toHaveLength(4);
  expect([...run.agents.get("step_0002")!.outcomes.score]).toEqual([1, NaN, 0, 1, 0, 0]);
  expect(meanOf(run, "step_0004", "test")).toBe(0.75);
  expect(run).toMatchObject({ best: "step_0004", totalSpent: 300, costUnit: "tokens" });
  expect(run.agents.get("step_0002")!.spent).toBe(200);
  expect(warnings).toEqual([]);
});

test("in OfficeQA, an agent that runs out of turns has failed", async () => {
  const { run } = await readTreeAsRun({ ...skillRun(), "config.json": json({ env: "officeqa" }) });
  expect(run.agents.get("step_0002")!.outcomes.score[1]).toBe(0);
});

test("a candidate from the cache is no child, and accepting it returns to the original", async () => {
  const { run } = await readTreeAsRun(
    skillRun([
      {
        action: "reject",
        marks: "110000",
        cached: true,
        record: { edit_apply_summary: { applied: 0 } },
      },
      { action: "accept_new_best", marks: "111000" },
      { action: "force_accept", marks: "100000" },
      {
        action: "force_accept",
        marks: "111000",
        cached: true,
        record: { candidate_hash: "step_0002" },
      },
      { action: "force_accept", marks: "010000" },
    ]),
  );
  expect(run.revisions).toHaveLength(5);
  expect(parentLinks(run)).toEqual({
    step_0002: "initial_skill",
    step_0003: "step_0002",
    step_0005: "step_0002",
  });
});

test("candidates that follow an unscored slow update are named, until one is accepted", async () => {
  const later = [
    { action: "reject", marks: "100000" },
    { action: "accept_new_best", marks: "111110" },
    { action: "reject", marks: "000000" },
  ];
  const found = await readTreeAsRun({
    ...skillRun([...SKILL_STEPS, ...later]),
    "slow_update/epoch_01/slow_result.json": json({ action: "inject_placeholder" }),
    "slow_update/epoch_02/slow_result.json": json({ action: "force_accept" }),
  });
  expect(warning(found, "parent-unscored")).toContain("(2 candidates: step_0005, step_0006)");
});

test("a slow update that went through the gate is a candidate, and the next one's parent", async () => {
  const { run, warnings } = await readTreeAsRun({
    ...skillRun(
      [
        ...SKILL_STEPS,
        { action: "reject", marks: "100000", record: { current_origin: "slow_update_epoch_02" } },
      ],
      { best_origin: "slow_update_epoch_02" },
    ),
    "slow_update/epoch_02/slow_result.json": json({
      action: "accept_new_best",
      selection_hard: 5 / 6,
    }),
    "slow_update/epoch_02/selection_eval/results.jsonl": skillRows("111110"),
  });
  expect(Object.entries(parentLinks(run)).slice(-2)).toEqual([
    ["slow_update_epoch_02", "step_0004"],
    ["step_0005", "slow_update_epoch_02"],
  ]);
  expect(run.best).toBe("slow_update_epoch_02");
  expect(warnings).toEqual([]);
});

test.each([
  ["slow_update_epoch_02", "slow_update_epoch_02"],
  ["step_0004", "final_skill"],
])("a final skill of origin %s that becomes the best gets the test scores", async (origin, id) => {
  const summary = {
    best_origin: origin,
    best_step: 4,
    best_selection_hard: 1,
    final_selection_hard: 1,
    final_selection_soft: 1,
  };
  const { run } = await readTreeAsRun({
    ...skillRun(SKILL_STEPS, summary),
    "final_selection_eval/results.jsonl": skillRows("111111"),
  });
  expect(run.best).toBe(id);
  expect(parentLinks(run)[id]).toBe("step_0004");
  expect([meanOf(run, id), meanOf(run, id, "test"), meanOf(run, "step_0004", "test")]).toEqual([
    1,
    0.75,
    undefined,
  ]);
});

test("a seed that stays the best has both tests, as repeats", async () => {
  const root = folder(skillRun([{ action: "reject", marks: "100000" }]));
  expect(meanOf((await runsAt(root)).run, "initial_skill", "test")).toBe(0.5);
  await expectRoundTrips(root, {}, QUICK);
});

test.each([
  ["live", without(skillRun(), "summary.json")],
  ["taken up again", skillRun(SKILL_STEPS, { total_steps: 2, best_origin: "step_0001" })],
])("a run that is %s is read to its last whole step, without tests", async (_, tree) => {
  const found = await readTreeAsRun({
    ...tree,
    "steps/step_0005/selection_eval/results.jsonl": '{"id": 0, "ha',
  });
  expect(found.run.best).toBe("step_0004");
  expect(found.run.tasks).toHaveLength(6);
  expect(warning(found, "log-unfinished")).toContain("live or was stopped");
});

test("history and a summary alone give one score a skill", async () => {
  const { "history.json": history, "summary.json": summary } = skillRun();
  const root = folder({ "history.json": history, "summary.json": summary });
  const found = await runsAt(root);
  expect(hasOneScore(found.run)).toBe(true);
  expect([meanOf(found.run, "initial_skill"), meanOf(found.run, "step_0004", "test")]).toEqual([
    2 / 6,
    0.75,
  ]);
  expect(warning(found, "means-only")).toContain("results.jsonl");
  await expectRoundTrips(root, {}, QUICK);
});

test("missing rows, and rows that don't give the stated mean, are reported", async () => {
  const path = "steps/step_0002/selection_eval/results.jsonl";
  const missing = await readTreeAsRun(without(skillRun(), path));
  expect(warning(missing, "log-unscored")).toContain("step_0002");
  expect(missing.run.revisions[1].viable).toBe(false);
  const stale = await readTreeAsRun({ ...skillRun(), [path]: skillRows("111111") });
  expect(warning(stale, "log-totals-differ")).toContain("step_0002");
});

test("the soft score is read on request, and a gate that went by it is pointed out", async () => {
  const tree = skillRun([
    { action: "accept_new_best", marks: "111000", record: { gate_metric: "soft" } },
  ]);
  expect(warning(await readTreeAsRun(tree), "metric-assumed")).toContain("--metric soft");
  expect(meanOf((await readTreeAsRun(tree, { metric: "soft" })).run, "step_0001")).toBe(0.75);
  expect(await refusal(readTreeAsRun(tree, { metric: "f1" }))).toContain("hard or");
});

test.each([
  ["history.json", '[{"step": 1, "epoch"', /history.json.*cut off/],
  ["history.json", json([{ step: 1, epoch: 1, action: "wait" }]), /\[0\].action/],
  ["summary.json", json({ test_hard: "high" }), /summary.json: test_hard/],
  ["test_eval/results.jsonl", '{"id": 1}\n', /line 1: hard/],
])("a damaged %s is refused", async (path, text, message) => {
  expect(await refusal(readTreeAsRun({ ...skillRun(), [path]: text }))).toMatch(message);
});

test("another program's history is not claimed, and a run without one is named", async () => {
  const found = await readTreeAsRun({
    "keras/history.json": json({ loss: [1, 0.5] }),
    "keras/summary.json": "{}",
    ...under("keras/skill", skillRun()),
    "new/selection_eval_baseline/results.jsonl": skillRows("10"),
  });
  expect(found.runs.map(({ name }) => name)).toEqual(["skill"]);
  expect(found.warnings).toHaveLength(1);
  expect(warning(found, "run-not-read")).toContain("history.json is missing");
});

test("it is read from archives, and its skills show only on request", async () => {
  const tree = skillRun();
  const root = folder(tree);
  const results = await expectRoundTrips(root, {}, QUICK);
  const exported = freshPath();
  await exportTables(root, exported);
  expect(json([results, readTree(exported)])).not.toContain(CANARY);
  expect(readTree(root)).toEqual(tree);

  const packed = under("study", tree);
  const archives = folder({ "a.zip": await zipOf(packed), "a.tar.gz": await tarGzOf(packed) });
  for (const archive of ["a.zip", "a.tar.gz"]) {
    expect((await runsAt(join(archives, archive))).runs).toEqual((await runsAt(root)).runs);
    expect(json(await show(join(archives, archive), "step_0001"))).toContain(`Rule 1 is ${CANARY}`);
  }
});
