// The seed, the best and the costs, as a system records them and as our tables hold them.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { seedAndBestOf } from "../../src/engine/seed-and-best.js";
import { subjectOf } from "../../src/engine/subject.js";
import { exportTables } from "../../src/index.js";
import { readPickle } from "../../src/io/pickle.js";
import { PASS_RULES, withDefaults } from "../../src/model/options.js";
import type { FullRun } from "../../src/model/run.js";
import { WarningLog } from "../../src/model/warning-log.js";
import { readInputs } from "../../src/node/read-inputs.js";
import { refusal, warning } from "../support/checks.js";
import { folder, freshPath, hasShared, SHARED, type Tree } from "../support/files.js";
import { logFiles, proposal, stateFiles, type SmallRun } from "../support/gepa.js";
import { analyzeTree, outcomes, STUDY } from "../support/tables.js";

async function runAt(path: string): Promise<FullRun> {
  const { runs } = await readInputs([{ path }], new WarningLog());
  return runs[0]!.run as FullRun;
}

const runOf = (tree: Tree) => runAt(folder(tree));
const choiceOf = (run: FullRun) => seedAndBestOf(subjectOf(run, withDefaults({}, PASS_RULES)));
const spentOf = ({ agents }: FullRun) => [...agents.values()].flatMap(({ spent }) => spent ?? []);
const recordOf = (run: FullRun) => [run.seed, run.best, run.totalSpent, run.costUnit, spentOf(run)];
const jsonAt = (...parts: string[]) => JSON.parse(readFileSync(join(...parts), "utf8"));

const twoChildren = (...validation: SmallRun["validation"]): SmallRun => ({
  trace: [1, 2].map((index) => ({
    i: index - 1,
    ...proposal(0, [0, 1], "00", "11"),
    new_program_idx: index,
  })),
  parents: [[0], [0]],
  validation,
});

describe("GEPA", () => {
  test.each([
    ["the first of a tie", ["0001", "0110", "1100"], "candidate-1"],
    ["the seed if none beats it", ["0011", "0110", "1000"], "candidate-0"],
    ["the highest mean, on however few tasks", ["0001", "0111", "1"], "candidate-2"],
    ["no child with a NaN", ["0001", [1, 1, 1, NaN], "0011"], "candidate-2"],
    ["none that can be told, if the seed has a NaN", [[0, 0, 0, NaN], "0111", "0011"], undefined],
  ])("returns %s", async (_, validation, best) => {
    expect((await runOf(stateFiles(twoChildren(...validation)))).best).toBe(best);
  });

  test("chooses by leaked scores too", async () => {
    const leaky = { validation_schema_version: 4, evaluation_cache: {} };
    const run = twoChildren("0001", "1110", "1111");
    run.trace[0] = { i: 0, ...proposal(0, [2, 3], "00", "10"), new_program_idx: 1 };
    const read = await runOf(stateFiles(run, leaky));
    // Without the leaked cells, both children pass all that they have left.
    const { score, screening } = read.agents.get("candidate-1")!.outcomes;
    expect([...score.filter((_, row) => screening![row] === 0)]).toEqual([1, 1]);
    expect(read.best).toBe("candidate-2");
  });

  test("a result's own choice stands", async () => {
    const run = await runOf(logFiles(twoChildren("0001", "0110", "1100"), { best_idx: 2 }));
    expect(run.best).toBe("candidate-2");
  });

  test("a candidate's cost includes its validation, and never passes the total", async () => {
    const costs = (total: number) => ({
      num_metric_calls_by_discovery: [0, 8, 16],
      total_num_evals: total,
    });
    const run = twoChildren("0001", "0110", "1110");
    const expected = ["candidate-0", "candidate-2", 20, "metric calls", [4, 12, 20]];
    expect(recordOf(await runOf(stateFiles(run, costs(20))))).toEqual(expected);
    expect(spentOf(await runOf(stateFiles(run, costs(18))))).toEqual([4, 12, 18]);
    expect((await runOf(stateFiles(run))).costUnit).toBeUndefined();
  });
});

describe("our tables", () => {
  const withRuns = (columns: string, cells: string, more: Tree = {}): Tree => ({
    ...STUDY,
    "runs.csv": `run,${columns}\nr,${cells}\n`,
    ...more,
  });
  const SPENT = { "agents.csv": "agent,spent\np,1.5\na,4\nb,7\n" };

  test("hold the record, and an export keeps it", async () => {
    const path = folder(
      withRuns("seed_agent,best_agent,total_spent,cost_unit", "p,a,9,euros", SPENT),
    );
    const expected = ["p", "a", 9, "euros", [4, 7, 1.5]];
    expect(recordOf(await runAt(path))).toEqual(expected);
    const tables = freshPath();
    await exportTables(path, tables);
    expect(recordOf(await runAt(tables))).toEqual(expected);
  });

  test.each([
    [withRuns("best_agent", "z"), /row 2, column "best_agent".*has no agent "z"/],
    [withRuns("seed_agent", "z"), /column "seed_agent".*has no agent "z"/],
    [withRuns("seed_agent", "a"), /the seed "a" is the child in row 2/],
    [withRuns("total_spent", "-1"), /column "total_spent".*0 or more/],
    [withRuns("total_spent", "5", SPENT), /cost 5 in all, but 7 by the time of the agent "b"/],
    [{ ...STUDY, "agents.csv": "agent,spent\na,-4\n" }, /column "spent".*0 or more/],
    [{ ...STUDY, "agents.csv": "agent,spent\na,4\na,5\n" }, /"5" here, but "4" in another row/],
  ])("refuse a record that can't be right (%#)", async (tree, message) => {
    expect(await refusal(analyzeTree(tree))).toMatch(message);
  });

  test("join a retyped best", async () => {
    const tree = withRuns("best_agent", "2.0", {
      "revisions.csv": "parent,child\n1,2\n1,3\n",
      "outcomes.csv": outcomes({ 1: "00000011", 2: "11000010", 3: "00100111" }),
    });
    expect((await runOf(tree)).best).toBe("2");
    expect(warning(await analyzeTree(tree), "ids-retyped")).toBeDefined();
  });
});

describe.skipIf(!hasShared)("real runs agree with the system's own record", () => {
  test.each(["swe_dgm", "swe_dgm_nodarwin", "swe_dgm_noselfimprove"])("%s", async (name) => {
    const path = join(SHARED, "dgm-swe", name);
    const accuracyOf = (agent: string): number =>
      jsonAt(path, agent, "metadata.json").overall_performance?.accuracy_score ?? 0;
    const accuracies = readdirSync(path)
      .filter((entry) => !entry.endsWith(".jsonl"))
      .map(accuracyOf);
    const { seed, best } = choiceOf(await runAt(path)) as { seed: string; best: string };
    expect(seed).toBe("initial");
    expect(accuracyOf(best)).toBe(Math.max(...accuracies));
  });

  test.each(["aime", "bleve", "hover"])("GEPA on %s", async (name) => {
    const path = join(SHARED, "gepa", name);
    const state = readPickle(readFileSync(join(path, "gepa_state.bin")), name) as {
      prog_candidate_val_subscores: Record<string, number>[];
      total_num_evals: number;
    };
    const means = state.prog_candidate_val_subscores
      .map((scores) => Object.values(scores))
      .map((scores) => scores.reduce((total, score) => total + Number(score), 0) / scores.length);
    const best = `candidate-${means.indexOf(Math.max(...means))}`;
    const run = await runAt(path);
    expect(choiceOf(run)).toEqual({ seed: "candidate-0", best, named: true });
    expect(run.totalSpent).toBe(state.total_num_evals);
    expect(spentOf(run)).toHaveLength(means.length);

    const tables = freshPath();
    await exportTables(path, tables);
    expect(recordOf(await runAt(tables))).toEqual(recordOf(run));
  });

  test("each layout of one simulated GEPA run has the same record", async () => {
    const path = join(SHARED, "gepa-simulated/all-layouts");
    const result = jsonAt(path, "result_to_dict.json");
    const state = await runAt(path);
    expect(state.best).toBe(`candidate-${result.best_idx}`);
    expect(state.totalSpent).toBe(result.total_metric_calls);
    expect(recordOf(await runAt(join(path, "run_log.json")))).toEqual(recordOf(state));

    const tree = freshPath();
    cpSync(join(path, "iterations"), join(tree, "iterations"), { recursive: true });
    expect(recordOf(await runAt(tree))).toEqual(recordOf({ ...state, totalSpent: undefined }));
  });
});
