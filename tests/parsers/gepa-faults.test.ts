// What some versions and layouts of GEPA log wrongly, and the totals that would show more.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import { refusal, warning } from "../support/checks.js";
import { folder, without, type Tree } from "../support/files.js";
import {
  codesOf,
  inspectFiles,
  leftOutOf,
  logFiles,
  proposal,
  stateFiles,
  targetsByChild,
  type SmallRun,
} from "../support/gepa.js";

const meanOf = (row: number[]) => row.reduce((sum, score) => sum + score) / row.length;

describe("the seed that old versions overwrite", () => {
  /** The state as they save it, given the true scores of the seed and of its one child. */
  function oldState(seed: number[], child: number[]): Tree {
    const front = seed.map((score, i) => Math.max(score, child[i]));
    const trace = [{ ...proposal(0, [0], "0", "1"), new_program_idx: 1 }];
    return stateFiles(
      { trace, parents: [[0]], validation: [front, child] },
      {
        pareto_front_valset: front,
        program_at_pareto_front_valset: front.map((best, i) =>
          [0, 1].filter((index) => [seed, child][index][i] === best),
        ),
        program_full_scores_val_set: [meanOf(seed), meanOf(child)],
      },
    );
  }
  const savedScores = (seed: number[]): Tree =>
    Object.fromEntries(
      seed.map((score, i) => [
        `generated_best_outputs_valset/task_${i}/iter_0_prog_0.json`,
        String(score),
      ]),
    );
  const SEED = [0.2, 0.4, 0.9];
  const CHILD = [0.7, 0.8, 0.3];

  test.each([
    ["one lost score", [0.2, 0.9, 0.9], {}],
    ["lost scores that are all 0", [0, 0, 0.9], {}],
    ["the saved scores", SEED, savedScores(SEED)],
  ])("is restored from %s", async (_, seed, files) => {
    const results = await analyze(folder({ ...oldState(seed, CHILD), ...files }));
    expect(results.pooled.netChange.scores.mean).toBeCloseTo(meanOf(CHILD) - meanOf(seed), 9);
    expect(codesOf(results)).toContain("seed-restored");
    expect(codesOf(results)).not.toContain("log-totals-differ");
  });

  test.each([
    ["no saved scores", {}],
    ["another run's saved scores", savedScores([0.1, 0.1, 0.9])],
  ])("is left out whole with %s", async (_, files) => {
    const inspection = await inspectFiles({ ...oldState(SEED, CHILD), ...files });
    expect(warning(inspection, "seed-overwritten")).toMatch(/2 scores/);
    expect(leftOutOf(inspection, "validation scores")).toEqual({
      "of a seed that GEPA overwrote": 3,
    });
    expect(codesOf(inspection)).not.toContain("log-totals-differ");
  });

  test("passes and failures are always restored", async () => {
    const pairs = fc.array(fc.tuple(fc.nat(1), fc.nat(1)), { minLength: 2, maxLength: 8 });
    const property = fc.asyncProperty(pairs, async (tasks) => {
      const state = oldState(
        tasks.map(([seed]) => seed),
        tasks.map(([, child]) => child),
      );
      expect((await analyze(folder(state), { resamples: 100 })).pooled.netChange).toMatchObject({
        repaired: tasks.filter(([seed, child]) => child > seed).length,
        broken: tasks.filter(([seed, child]) => child < seed).length,
      });
    });
    await fc.assert(property, { numRuns: 15, seed: 1 });
  });
});

describe("the cache leak", () => {
  const LEAKED = "taken from training by the cache";
  const step = (ids: number[], index: number) => ({
    ...proposal(0, ids, "00", "11"),
    new_program_idx: index,
  });
  /** Each step makes 4 calls, and each validation 6, or 4 where the cache has the two ids shown. */
  const RUN: SmallRun = {
    trace: [step([0, 1], 1), step([2, 3], 2)],
    parents: [[0], [0]],
    validation: ["100000", "110000", "001100"],
  };
  const calls = (first: number, second: number) => ({
    discovery_eval_counts: [0, 10, 14 + first],
    total_metric_calls: 14 + first + second,
  });
  const leakedIn = async (tree: Tree) =>
    leftOutOf(await inspectFiles(tree), "validation scores")[LEAKED] ?? 0;

  test.each([
    ["both validations were spared them", calls(4, 4), 4],
    ["the run was resumed without the leak", calls(4, 6), 2],
    ["both ran in full", calls(6, 6), 0],
    ["they aren't stated", {}, 0],
  ])("shows in the JSON's metric calls: %s", async (_, stated, leaked) => {
    expect(await leakedIn(logFiles(RUN, stated))).toBe(leaked);
  });

  test("shows in scores that agree too often for chance", async () => {
    const indexes = [1, 2, 3, 4, 5, 6];
    const run = {
      trace: indexes.map((index) => step([0, 1], index)),
      parents: indexes.map(() => [0]),
      validation: ["100000", ...indexes.map(() => "110000")],
    };
    expect(await leakedIn(logFiles(run))).toBe(12);
    expect(await leakedIn(logFiles({ ...run, validation: run.validation.with(3, "010000") }))).toBe(
      0,
    );
  });

  test("is not claimed of a cache whose scores contradict it, or that keeps the sets apart", async () => {
    const cached = (schema: number) => ({
      validation_schema_version: schema,
      evaluation_cache: {},
    });
    expect(await leakedIn(stateFiles(RUN, cached(5)))).toBe(4);
    expect(
      await leakedIn(
        stateFiles({ ...RUN, validation: RUN.validation.with(1, "010000") }, cached(5)),
      ),
    ).toBe(0);
    expect(await leakedIn(stateFiles(RUN, cached(7)))).toBe(0);
  });

  test("stays in the steps from before a newer version resumed the run", async () => {
    const trace = RUN.trace.map((entry, i) => ({ ...entry, iteration_id: ["1", "9f3c01aa"][i] }));
    const stated = {
      validation_schema_version: 7,
      num_metric_calls_by_discovery: [0, 10, 18],
      total_num_evals: 22,
    };
    expect(await leakedIn(stateFiles({ ...RUN, trace }, stated))).toBe(2);
  });

  test("takes in a rejected child's minibatch where the calls show its text to be repeated", async () => {
    const trace = [
      proposal(0, [4, 5], "01", "00"),
      proposal(0, [2, 3], "11", "10"),
      step([0, 1], 1),
    ];
    const run = { trace, parents: [[0]], validation: ["100000", "110000"] };
    const leakedAfter = (validationCalls: number) =>
      leakedIn(
        stateFiles(run, {
          validation_schema_version: 5,
          evaluation_cache: {},
          num_metric_calls_by_discovery: [0, 18],
          total_num_evals: 18 + validationCalls,
        }),
      );
    expect([await leakedAfter(4), await leakedAfter(2)]).toEqual([2, 4]);
  });

  test("gives a repeated text the training scores of its earlier self too", async () => {
    const texts = ["seed", "edit", "edit"].map((prompt) => ({ prompt }));
    const stated = {
      validation_schema_version: 4,
      evaluation_cache: {},
      program_candidates: texts,
    };
    expect(await leakedIn(stateFiles(RUN, stated))).toBe(2 + 4);
  });
});

describe("several proposals a step", () => {
  const narrow = (id: number) => proposal(0, [id, 9], "01", "11");
  const wide = (id: number) => proposal(0, [id, id + 1], "00", "11");
  const tied = (id: number) => proposal(0, [id], "0", "0");
  const runOf = (trace: object[], children: number): Tree =>
    logFiles({
      trace,
      parents: Array(children).fill([0]),
      validation: Array(children + 1).fill("00"),
    });

  test("are matched as listed where all that pass are taken", async () => {
    const trace = [
      { tasks: [narrow(2), wide(3), narrow(5)], new_program_indices: [1, 2, 3] },
      { tasks: [tied(2), narrow(6), wide(7)], new_program_indices: [4, 5] },
    ];
    const inspection = await inspectFiles(runOf(trace, 5));
    expect(targetsByChild(inspection)).toEqual({ 1: "2", 2: "3,4", 3: "5", 4: "6", 5: "7,8" });
    expect(codesOf(inspection)).toEqual([]);
  });

  test("are matched by margin where only the best are taken", async () => {
    const trace = [
      { tasks: [narrow(2), wide(3), narrow(5)], new_program_indices: [1, 2] },
      { tasks: [tied(2), narrow(6), wide(7)], new_program_indices: [3, 4] },
    ];
    expect(targetsByChild(await inspectFiles(runOf(trace, 4)))).toEqual({
      1: "3,4",
      2: "2",
      3: "7,8",
      4: "6",
    });
  });

  test("include ties where the run accepts them", async () => {
    const trace = [{ tasks: [tied(2), wide(3)], new_program_indices: [1, 2] }];
    expect(targetsByChild(await inspectFiles(runOf(trace, 2)))).toEqual({ 1: "2", 2: "3,4" });
  });

  test("draw a warning where two rules fit and differ", async () => {
    const trace = [{ tasks: [tied(2), narrow(6), wide(7)], new_program_indices: [1, 2] }];
    const inspection = await inspectFiles(runOf(trace, 2));
    expect(targetsByChild(inspection)).toEqual({ 1: "6", 2: "7,8" });
    expect(warning(inspection, "candidate-order-assumed")).toMatch(/2 candidates/);
  });

  test("are not guessed where no rule fits", async () => {
    const trace = [{ tasks: [tied(2), proposal(0, [3], "1", "0")], new_program_indices: [1, 2] }];
    expect(warning(await inspectFiles(runOf(trace, 2)), "candidate-unmatched")).toMatch(
      /2 candidates/,
    );
  });

  test("are matched in turn where only a batch's last candidate is noted", async () => {
    const trace = [narrow(2), wide(3), { ...tied(5), new_program_idx: 2 }];
    const inspection = await inspectFiles(runOf(trace, 2));
    expect(targetsByChild(inspection)).toEqual({ 1: "2", 2: "3,4" });
    expect(codesOf(inspection)).toEqual(["candidate-moved"]);
  });

  test("a version that notes each candidate rightly is believed, whatever its rule", async () => {
    const trace = [{ tasks: [wide(3)] }, { tasks: [tied(5)], new_program_indices: [1] }];
    expect(targetsByChild(await inspectFiles(runOf(trace, 1)))).toEqual({ 1: "5" });
  });
});

describe("an iterations folder", () => {
  function iteration(id: string, index: number, meta: object): Tree {
    return {
      [`iterations/${id}/meta.json`]: JSON.stringify({
        accepted: true,
        candidate_idx: index,
        trace_i: index - 1,
        parent_iteration_ids: [],
        ...meta,
      }),
      [`iterations/${id}/val_scores.json`]: '{"0": 0, "1": 1, "2": 0}',
    };
  }
  const EDIT = {
    parent_iteration_ids: ["seed"],
    subsample_ids: [4],
    subsample_scores_before: [0],
    subsample_scores_after: [1],
  };
  const treeWith = (calls: number): Tree => ({
    ...iteration("seed", 0, { metric_calls_so_far: 0 }),
    ...iteration("a", 1, { ...EDIT, metric_calls_to_discover: calls }),
  });

  test("is refused if its calls show further proposals in every step", async () => {
    expect(codesOf(await inspectFiles(treeWith(5)))).toEqual([]);
    expect(await refusal(inspectFiles(treeWith(9)))).toMatch(
      /several proposals.*Put gepa_state.bin/,
    );
  });

  test("says that a merge has no parents there", async () => {
    const inspection = await inspectFiles({
      ...treeWith(5),
      ...iteration("b", 2, { subsample_ids: [0, 1] }),
    });
    expect(codesOf(inspection)).toEqual(["origin-unknown"]);
    expect(leftOutOf(inspection, "proposals")).toEqual({ "whose parents the log lacks": 1 });
  });

  test("is read while its last candidate's scores are not yet written", async () => {
    const tree = without(
      { ...treeWith(5), ...iteration("b", 2, EDIT) },
      "iterations/b/val_scores.json",
    );
    expect(codesOf(await inspectFiles(tree))).toEqual(["unrecorded-folders"]);
  });

  test("shows that a step's folder is missing", async () => {
    const inspection = await inspectFiles({
      ...treeWith(5),
      ...iteration("c", 2, { ...EDIT, trace_i: 2 }),
    });
    expect(warning(inspection, "log-totals-differ")).toMatch(
      /steps: it states 3, and its records give 2/,
    );
  });

  test("is refused if it holds two runs", async () => {
    expect(await refusal(inspectFiles({ ...treeWith(5), ...iteration("b", 1, EDIT) }))).toMatch(
      /another folder holds candidate 1/,
    );
  });
});

describe("the totals and the account", () => {
  const RUN: SmallRun = {
    trace: [{ ...proposal(0, [4, 5], "01", "11"), new_program_idx: 1 }, proposal(1, [6], "1")],
    parents: [[0]],
    validation: ["0100", "1101"],
  };
  const TOTALS = {
    i: 1,
    num_full_ds_evals: 2,
    total_num_evals: 13,
    program_full_scores_val_set: [0.25, 0.75],
    pareto_front_valset: [1, 1, 0, 1],
    program_at_pareto_front_valset: [[1], [1, 0], [0, 1], [1]],
  };

  test("a sound state agrees with all of them", async () => {
    const inspection = await inspectFiles(stateFiles(RUN, TOTALS));
    expect(codesOf(inspection)).toEqual([]);
    expect(inspection.accounts[0].totalsChecked).toBe(13);
    expect(leftOutOf(inspection, "minibatch scores")).toEqual({
      "of attempts that made no child": 1,
    });
  });

  test.each([
    [{ i: 2 }, /steps: it states 3/],
    [{ num_full_ds_evals: 3 }, /candidates evaluated: it states 3/],
    [{ total_num_evals: 20 }, /metric calls: it states 20, and its records give 13/],
    [{ program_full_scores_val_set: [0.25, 1] }, /mean of candidate 1/],
    [{ pareto_front_valset: [1, 1, 1, 1] }, /best score on task 2/],
    [{ pareto_front_valset: [1, 1, 0, 1, 1] }, /task 4: it states 1, and its records give none/],
    [{ program_at_pareto_front_valset: [[1], [0], [0, 1], [1]] }, /best candidates on task 1/],
  ])("%j is reported", async (wrong, message) => {
    const inspection = await inspectFiles(stateFiles(RUN, { ...TOTALS, ...wrong }));
    expect(warning(inspection, "log-totals-differ")).toMatch(message);
  });

  test("a result's best is checked, and a front saved as text is passed over", async () => {
    const front = { per_val_instance_best_candidates: { 0: "{1}" } };
    expect(codesOf(await inspectFiles(logFiles(RUN, { best_idx: 1, ...front })))).toEqual([]);
    const wrong = await inspectFiles(logFiles(RUN, { best_idx: 0 }));
    expect(warning(wrong, "log-totals-differ")).toMatch(/best candidate: it states 0/);
  });

  test("an infinite score is counted and named", async () => {
    const run = { ...RUN, validation: [[-Infinity, 1, 0, 0], "1101"] };
    const inspection = await inspectFiles(stateFiles(run));
    expect(warning(inspection, "log-unscored")).toMatch(/1 score/);
    expect(leftOutOf(inspection, "validation scores")).toEqual({ "missing or not finite": 1 });
  });

  test("scores that belong to no proposal show as unaccounted", async () => {
    const trace = [...RUN.trace, { chosen: 0, subsample_ids: [1], subsample_scores: [0] }];
    expect(codesOf(await inspectFiles(stateFiles({ ...RUN, trace })))).toContain(
      "records-unaccounted",
    );
  });

  test("a step that gives up a merge keeps its proposal", async () => {
    const trace = [{ ...RUN.trace[0], merged: true, merged_entities: [0, 0, 0] }];
    expect(targetsByChild(await inspectFiles(stateFiles({ ...RUN, trace })))).toEqual({ 1: "4" });
  });
});
