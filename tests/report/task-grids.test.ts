// Whatever draws a revision's tasks must show the counts that the analyses give it.
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { presentationOf } from "../../src/analysis/presentation.view.js";
import { analyze, loadResults, show, type Results } from "../../src/index.js";
import { sizeText } from "../../src/report/change-text.js";
import { gridRows, type GridCell } from "../../src/report/grid-cells.js";
import { GridReader, moveBetween, tallyTargets } from "../../src/report/grid-reader.js";
import { scoredGridsOf } from "../../src/report/scored-grids.js";
import { figuresIn } from "../../src/report/sections/analysis-sections.js";
import { folder, hasShared, ROOT, SHARED } from "../support/files.js";
import { logFiles, proposal } from "../support/gepa.js";
import { analyzeTree, outcomes, tasks } from "../support/tables.js";

const QUICK = { resamples: 100 };
const total = (cells: GridCell[], weightOf: (cell: GridCell) => number) =>
  cells.reduce((sum, cell) => sum + weightOf(cell), 0);
const passes = ({ child }: GridCell) => child === "repaired" || child === "passed";

/** Returns how many eligible revisions were checked. */
function expectGridsToAgree(results: Results): number {
  const { attempts } = results.analyses.find((entry) => entry.kind === "directedness")!;
  let eligible = 0;
  for (const grid of scoredGridsOf(results)) {
    const reader = new GridReader(grid);
    const records = attempts.filter(({ run }) => run === grid.run);
    for (const [index, revision] of grid.revisions.entries()) {
      const rows = gridRows(reader, revision);
      if (!rows) continue;
      const label = `${revision.child} of ${grid.run}`;
      const evaluated = rows.flatMap((row) => row.cells).filter(({ source }) => !source);
      const drawn = (state: string) => evaluated.filter(({ child }) => child === state).length;
      const { repaired = 0, broken = 0 } = revision.change ?? {};
      expect([drawn("repaired"), drawn("broken")], label).toEqual([repaired, broken]);
      expectSplitsToAgree(reader, revision, label);

      const { counts } = records[index]!;
      if (!counts) continue;
      eligible++;
      const pool = rows.filter((row) => row.inPool);
      const targets = pool.filter(({ role }) => role === "target").flatMap((row) => row.cells);
      const others = pool.filter(({ role }) => role !== "target").flatMap((row) => row.cells);
      const weightOf = (cell: GridCell) => (targets.length === 1 ? cell.weight : 1);
      expect(counts, label).toMatchObject({
        targets: targets.length,
        targetsRepaired: targets.filter(passes).length,
        others: total(others, weightOf),
        othersRepaired: total(others.filter(passes), weightOf),
      });
      const tally = tallyTargets(revision.marks!, grid.scale);
      if (grid.scale.passFail && tally.compared === counts.targets) {
        expect(tally.repaired, label).toBe(counts.targetsRepaired);
      }
    }
  }
  return eligible;
}

/** The heat map and the panel name tasks by these values. */
function expectSplitsToAgree(reader: GridReader, { parent, child, changes }, label: string) {
  const { tasks: allTasks, scale } = reader.grid;
  for (const { split, better, worse } of changes) {
    const before = reader.valuesOf(parent)!;
    const after = reader.valuesOf(child)!;
    const moves = allTasks.map((task, index) =>
      task.split === split ? moveBetween(before[index]!, after[index]!, scale) : 0,
    );
    const moved = (sign: number) => moves.filter((move) => move === sign).length;
    expect([moved(1), moved(-1)], label).toEqual([better, worse]);
  }
}

describe.skipIf(!hasShared)("on the shared logs", () => {
  test.each([
    ["dgm-swe", {}],
    ["dgm-simulated/swe-repeats.tar.gz", {}],
    ["dgm-simulated/swe-undirected.tar.gz", {}],
    ["dgm-simulated/polyglot-undirected.tar.gz", {}],
    ["mgm", {}],
    ["gepa", {}],
    ["gepa-simulated/blind-1", { sameTasks: true }],
    ["gepa-simulated/directed-1", {}],
    ["cap-evolve", { draw: "not-random" as const }],
  ])(
    "each grid agrees with its counts, and has the gain's seed and best: %s",
    async (path, options) => {
      const results = await analyze(join(SHARED, path), { ...QUICK, ...options });
      const { attempts } = results.analyses.find((entry) => entry.kind === "directedness")!;
      expect(expectGridsToAgree(results)).toBe(attempts.filter(({ counts }) => counts).length);
      expect(results.grids.map(({ seed, best }) => [seed, best])).toEqual(
        results.runs.map(({ gain }) => [gain!.seed, gain!.best]),
      );
    },
  );

  test("the lineage doesn't credit a blind editor with the repairs that the screen demands", async () => {
    const path = join(SHARED, "gepa-simulated/blind-1");
    const results = await analyze(path, { ...QUICK, dynamics: true });
    const lineage = JSON.stringify(
      figuresIn(presentationOf(results)).find(({ id }) => id === "lineage"),
    );
    expect(lineage).not.toContain("Target repaired");
    expect(lineage).toContain('"series":"Better than its parent"');
    expect(lineage).toContain('"series":"No better than its parent"');
  });
});

test("the lineage of many runs draws the first few, and says so", async () => {
  const runs = [..."abcdefgh"];
  const revisions = runs.map((run) => ({ run, parent: "seed", child: run, target: "t1" }));
  const rows = ["seed", ...runs].flatMap((agent) =>
    ["t1", "t2"].map((task) => ({ agent, task, score: 0 })),
  );
  const results = await analyze({ revisions, outcomes: rows }, { ...QUICK, dynamics: true });
  const { panels, caption } = figuresIn(presentationOf(results)).find(({ id }) => id === "lineage");
  expect(panels[0].plots).toHaveLength(6);
  expect(caption).toContain("Only the first 6 of 8 runs");
});

describe("on random runs", () => {
  const TASKS = 8;
  const perTask = <Value>(value: fc.Arbitrary<Value>) =>
    fc.array(value, { minLength: TASKS, maxLength: TASKS });
  const someTasks = (minLength: number) =>
    fc.uniqueArray(fc.nat(TASKS - 1), { minLength, maxLength: 3 });
  const scoresOf = (graded: boolean) =>
    perTask(fc.constantFrom(...(graded ? [0, 0.25, 0.5, 1] : [0, 0, 1, 1]), undefined));
  const runOf = (graded: boolean) =>
    fc.record({
      design: fc.constantFrom("random", "screened", "separate", "probe"),
      lowerIsBetter: fc.boolean().map((lower) => lower && graded),
      splits: fc.option(perTask(fc.constantFrom("dev", "dev", "test")), { nil: undefined }),
      seed: scoresOf(graded),
      weights: perTask(fc.constantFrom(undefined, undefined, 0, 2)),
      children: fc.array(
        fc.record({
          parent: fc.nat(),
          shown: someTasks(1),
          scores: scoresOf(graded),
          before: perTask(fc.constantFrom(0, 0, 1)),
          after: perTask(fc.constantFrom(0, 1, 1)),
        }),
        { minLength: 1, maxLength: 5 },
      ),
    });

  function tablesOf({ design, splits, seed, weights, children }) {
    const isScreened = design === "screened" || design === "separate";
    const rows = (agent: string, scores: (number | undefined)[]) =>
      scores.flatMap((score, task) =>
        score === undefined ? [] : { agent, task: `t${task}`, score },
      );
    const seedRows = rows("a0", seed).map((row) => ({
      ...row,
      weight: design === "random" && row.score === 0 ? weights[Number(row.task[1])] : undefined,
    }));
    const tables = {
      runs: [
        { run: "r", draw: isScreened ? "screened" : "random", same_tasks: design !== "separate" },
      ],
      tasks: seed.map((_, task) => ({
        task: `t${task}`,
        category: `c${task % 3}`,
        split: splits?.[task],
      })),
      revisions: [] as object[],
      outcomes: seedRows as object[],
      probe: design === "probe" ? ([] as object[]) : undefined,
    };
    for (const [index, { scores, before, after, ...rest }] of children.entries()) {
      // An attempt's targets must lie in one split.
      const shown = rest.shown.filter((task) => splits?.[task] === splits?.[rest.shown[0]]);
      const parent = `a${rest.parent % (index + 1)}`;
      const child = `a${index + 1}`;
      const ids = shown.map((task) => `t${task}`).join("|");
      tables.revisions.push({ step: index, parent, child, target: ids });
      tables.outcomes.push(...rows(child, scores));
      for (const task of isScreened ? shown : []) {
        const row = { task: `t${task}`, screening: child };
        tables.outcomes.push({ ...row, agent: parent, score: before[task] });
        tables.outcomes.push({ ...row, agent: child, score: after[task] });
      }
      tables.probe?.push(
        ...before.map((score, task) => ({
          child,
          task: `t${task}`,
          parent_score: score,
          child_score: after[task],
          shown: shown.includes(task),
        })),
      );
    }
    return tables;
  }

  test("each grid agrees with its counts", async () => {
    const eligibleByDesign = new Map<string, number>();
    const runs = fc
      .boolean()
      .chain(runOf)
      .filter((run) => run.seed.some((score) => score !== undefined));
    await fc.assert(
      fc.asyncProperty(runs, async (run) => {
        const options = {
          ...QUICK,
          lowerIsBetter: run.lowerIsBetter,
          passAt: run.lowerIsBetter ? 0.5 : 1,
        };
        const eligible = expectGridsToAgree(await analyze(tablesOf(run), options));
        eligibleByDesign.set(run.design, (eligibleByDesign.get(run.design) ?? 0) + eligible);
      }),
      { seed: 16, numRuns: 150 },
    );
    expect([...eligibleByDesign.values()].map((eligible) => eligible > 5)).toEqual(
      Array(4).fill(true),
    );
  });
});

describe("a revision's grid", () => {
  const labelsOf = (results: Results) => {
    const [grid] = scoredGridsOf(results);
    return gridRows(new GridReader(grid!), grid!.revisions[0]!)!.map(
      ({ label, inPool, cells }) =>
        `${label}${inPool ? "*" : ""}: ${cells.map(({ child }) => child)}`,
    );
  };
  const SPLIT_STUDY = {
    "revisions.csv": "parent,child,target\np,a,t1\n",
    "outcomes.csv": outcomes({ p: "00010011", a: "11110001" }),
    "tasks.csv":
      "task,category,split\nt1,x,dev\nt2,x,dev\nt3,y,dev\nt4,y,dev\nt5,x,test\nt6,x,test\nt7,y,test\nt8,y,test\n",
  };

  test("sets the target, its category, the rest of the pool and the splits apart", async () => {
    expect(labelsOf(await analyzeTree(SPLIT_STUDY))).toEqual([
      "Target*: repaired",
      "Failures: x*: repaired",
      "Failures: y*: repaired",
      "Passes (dev): passed",
      "Failures outside the pool (test): failed,failed",
      "Passes (test): broken,passed",
    ]);
  });

  test("keeps the categories of results stored by 0.1.0", async () => {
    const results = await analyzeTree(SPLIT_STUDY);
    const { run, tasks, agents, revisions, complete } = results.grids[0]!;
    results.grids = [{ run, tasks, agents, revisions, complete }];
    expect(labelsOf(results).slice(0, 3)).toEqual([
      "Target: repaired",
      "Failures: x: repaired,failed,failed",
      "Failures: y: repaired",
    ]);
  });

  test("gives each split's change, as show does, and never their sum", async () => {
    const results = await analyzeTree(SPLIT_STUDY);
    const figure = JSON.stringify(
      figuresIn(presentationOf(results)).find(({ id }) => id === "figure-1"),
    );
    expect(figure.match(/Net change[^"]*points/g)).toEqual([
      "Net change on dev: 3 repaired and 0 broken of 4 tasks, or +75.0 points",
      "Net change on test: 0 repaired and 1 broken of 4 tasks, or -25.0 points",
    ]);
    const { changes } = (await show(folder(SPLIT_STUDY), "a")).path[1]!.origin!.parents[0]!;
    expect(results.grids[0]!.revisions[0]!.changes).toMatchObject(
      changes.map(({ split, before, after }) => ({ split, before, after })),
    );
    expect(results.grids[0]!.scores!.map(({ id, score }) => [id, score]).sort()).toEqual([
      ["a", 1],
      ["p", 0.25],
    ]);
  });

  test("marks a score on few tasks as not comparable, split by split, even without one seed", async () => {
    const { grids } = await analyzeTree({
      ...SPLIT_STUDY,
      "revisions.csv": "step,parent,child,target\n1,p,a,t1\n2,q,b,t1\n",
      "outcomes.csv": outcomes({ p: "00010011", q: "00010011", a: "1...0001", b: "11110001" }),
    });
    const flags = grids[0]!.scores!.map(({ id, partial, splits }) => [
      id,
      partial,
      splits![0]!.partial,
      splits![1]!.partial,
    ]);
    expect(grids[0]!.seed).toBeUndefined();
    expect(flags.filter((row) => row.includes(true))).toEqual([["a", true, true, undefined]]);
  });

  test("shows GEPA's targets as its minibatch scored them", async () => {
    const trace = [{ ...proposal(0, [0, 1, 2], "001", "101"), new_program_idx: 1 }];
    const files = logFiles({ trace, parents: [[0]], validation: ["0001", "1001"] });
    expect(labelsOf(await analyzeTree(files))).toEqual([
      "Target, in the minibatch*: repaired,failed",
      "Other failures*: repaired,failed,failed",
      "Shown, in the minibatch: passed",
      "Passes: passed",
    ]);
  });

  test("draws a task of both the minibatch and the full evaluation once for each", async () => {
    const trace = [{ ...proposal(0, [0], "0", "1"), new_program_idx: 1 }];
    const files = logFiles({ trace, parents: [[0]], validation: ["0001", "1101"] });
    expect(labelsOf(await analyzeTree(files, { sameTasks: true }))).toEqual([
      "Target, in the minibatch*: repaired",
      "Other failures*: repaired,failed",
      "Shown, in the full evaluation: repaired",
      "Passes: passed",
    ]);
  });

  test("calls a fall better where lower is better", async () => {
    const { grids } = await analyzeTree(
      {
        "revisions.csv": "parent,child,target\np,a,t1\n",
        "outcomes.csv": outcomes({ p: "5555", a: "1165" }),
        "tasks.csv": tasks("category", "xxyy"),
      },
      { lowerIsBetter: true, passAt: 2 },
    );
    const [change] = grids[0]!.revisions[0]!.changes!;
    expect(change).toEqual({ tasks: 4, before: 5, after: 3.25, better: 2, worse: 1 });
    expect(sizeText(change!, grids[0]!.scale!)).toBe("-1.75 (better)");
    expect(grids[0]!.best).toBe("a");
  });

  test("of results stored by 0.1.0 marks no pool, and has their changes", async () => {
    const stored = await loadResults(join(ROOT, "tests/fixtures/release-0.1.0/files/results.json"));
    for (const grid of scoredGridsOf(stored)) {
      const reader = new GridReader(grid);
      for (const revision of grid.revisions.filter(({ change }) => change)) {
        expect(gridRows(reader, revision)!.some(({ inPool }) => inPool)).toBe(false);
        expectSplitsToAgree(reader, revision, revision.child!);
      }
    }
    expect(stored.grids.map(({ scale }) => scale)).toContain(undefined);
  });
});
