import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import * as browser from "../../src/browser.js";
import {
  analyze,
  exportTables,
  inspect,
  revisionTasks,
  simulate,
  type InputOptions,
  type RevisionTask,
} from "../../src/index.js";
import { groupBy, sumBy } from "../../src/model/collections.js";
import { expectClose, refusal, warning } from "../support/checks.js";
import { RUN } from "../support/dgm.js";
import { folder, freshPath, hasShared, read, ROOT, SHARED, type Tree } from "../support/files.js";
import { findProgram } from "../support/programs.js";
import { countsFile, STUDY } from "../support/tables.js";

const FILE = "revision-tasks.csv";

async function rowsOf(tree: Tree, options: InputOptions = {}) {
  return [...(await revisionTasks(folder(tree), options)).rows];
}

async function exported(input: string, options: InputOptions = {}) {
  const out = freshPath();
  await exportTables(input, out, { ...options, long: true });
  return out;
}

const total = (rows: RevisionTask[], column: string) => sumBy(rows, (row) => Number(row[column]));

/** A revision's 2×2 table, from its rows alone. */
function tableOf(rows: RevisionTask[]) {
  const targets = rows.filter((row) => row.analysis_target === 1);
  const others = rows.filter((row) => row.analysis_target === 0);
  return {
    targets: targets.length,
    targetsRepaired: total(targets, "analysis_repaired"),
    others: total(others, "analysis_weight"),
    othersRepaired: sumBy(others, (row) => row.analysis_weight! * row.analysis_repaired!),
    targetWeight: targets[0]!.analysis_weight,
  };
}

function expectedRepairs(rows: RevisionTask[]) {
  const set = rows.filter((row) => row.in_analysis_set);
  const repaired = sumBy(set, (row) => row.analysis_weight! * row.analysis_repaired!);
  return (total(set, "analysis_target") * repaired) / total(set, "analysis_weight");
}

/** Sums over the rows must give each run's counts as the analysis has them. */
async function expectSumsToMatch(input: Parameters<typeof analyze>[0], options: InputOptions) {
  const { runs, analyses } = await analyze(input, { ...options, resamples: 100 });
  const { attempts } = analyses.find((entry) => entry.kind === "directedness")!;
  const rows = [...(await revisionTasks(input, options)).rows];
  for (const { run, draw, directedness, netChange } of runs) {
    const runRows = rows.filter((row) => row.run === run);
    const revisions = [...groupBy(runRows, (row) => row.revision).values()];
    const eligible = revisions.filter(([row]) => row!.eligible);
    const counts = attempts.filter((attempt) => attempt.run === run).flatMap((a) => a.counts ?? []);
    expect(counts).toMatchObject(eligible.map(tableOf));
    expect(total(runRows, "in_analysis_set")).toBe(total(eligible.flat(), "in_analysis_set"));
    if (eligible.length > 0) {
      const repaired = sumBy(eligible, (revision) => tableOf(revision).targetsRepaired);
      expect(directedness).toMatchObject({ eligible: eligible.length, repaired });
      const { expected } = draw === "screened" ? directedness.unadjusted : directedness;
      expectClose(sumBy(eligible, expectedRepairs), expected);
    }

    const paired = runRows.filter((row) => row.viable && row.repaired !== null);
    const children = [...groupBy(paired, (row) => row.revision).values()];
    expect(children).toHaveLength(netChange.revisions);
    if (children.length === 0) continue;
    expect(netChange).toMatchObject({
      repaired: total(paired, "repaired"),
      broken: total(paired, "broken"),
    });
    const points = children.map(
      (child) => (100 * (total(child, "repaired") - total(child, "broken"))) / child.length,
    );
    expect(sumBy(points, (value) => value) / points.length).toBeCloseTo(netChange.meanPoints, 9);
    if (!netChange.scores) continue;
    const changes = children.map((child) => total(child, "improvement") / child.length);
    expect(sumBy(changes, (value) => value) / changes.length).toBeCloseTo(netChange.scores.mean, 9);
  }
  return rows;
}

describe.skipIf(!hasShared)("sums over the rows give the analysis's counts", () => {
  test.each([
    ["dgm-swe", {}],
    ["dgm-swe", { errors: "fail", pool: "with-empty", repeats: "all" }],
    ["cap-evolve", { draw: "not-random" }],
    ["cap-evolve", { draw: "not-random", passAt: 0.5, lowerIsBetter: true }],
    ["gepa/hover", {}],
    ["gepa/aime", {}],
    ["../cases/statistics/gepa-all-evaluated", {}],
    ["../cases/statistics/gepa-repeatable", { sameTasks: true }],
    ["../cases/statistics/gepa-repeatable", { sameTasks: true, parentScores: "minibatches" }],
  ] as const)("%s, with %j", async (name, options) => {
    const rows = await expectSumsToMatch(join(SHARED, name), options);
    expect(total(rows, "in_analysis_set")).toBeGreaterThan(0);
  });

  test("a GEPA run's minibatches give its repairs over all proposals", async () => {
    const input = join(SHARED, "gepa/hover");
    const { rows } = await revisionTasks(input);
    const targets = [...rows].filter((row) => row.target && row.child_minibatch_pass !== null);
    expect(
      (await analyze(input, { resamples: 100 })).pooled.directedness.allProposals,
    ).toMatchObject({
      targets: targets.length,
      repaired: total(targets, "child_minibatch_pass"),
    });
  });
});

test("they do so for any small study, under any rules", async () => {
  const tasks = ["t1", "t2", "t3", "t4", "t5"];
  const children = ["a", "b", "c"];
  const score = fc.constantFrom(0, 0, 0.5, 1, 1, null);
  const scoresOf = (agent: string, extra: object) =>
    fc.tuple(
      ...tasks.map((task) => score.map((value) => ({ agent, task, score: value, ...extra }))),
    );
  const study = fc.record({
    revisions: fc.tuple(
      ...children.map((child) =>
        fc.record({
          parent: fc.constant("p"),
          child: fc.constant(child),
          target: fc.subarray(tasks, { minLength: 1, maxLength: 2 }),
          shown: fc.subarray(tasks, { maxLength: 3 }),
        }),
      ),
    ),
    outcomes: fc.tuple(
      ...["p", ...children].map((agent) => scoresOf(agent, { repeat: 1 })),
      scoresOf("p", { repeat: 2 }),
      ...children.flatMap((child) => ["p", child].map((id) => scoresOf(id, { screening: child }))),
    ),
  });
  const rules = fc.record({
    draw: fc.constantFrom("random", "screened"),
    passAt: fc.constantFrom(1, 0.5),
    repeats: fc.constantFrom("majority", "any", "first"),
    lowerIsBetter: fc.boolean(),
  });
  const design = fc.constantFrom(
    { sameTasks: false },
    { sameTasks: true },
    { sameTasks: true, parentScores: "minibatches" },
  );
  let counted = 0;
  await fc.assert(
    fc.asyncProperty(study, rules, design, async ({ revisions, outcomes }, given, sets) => {
      const tables = { revisions, outcomes: outcomes.flat() };
      const rows = await expectSumsToMatch(tables, { ...given, ...sets } as InputOptions);
      counted += total(rows, "in_analysis_set");
    }),
    { numRuns: 80, seed: 1 },
  );
  expect(counted).toBeGreaterThan(100);
});

test("a row says all that is known of a revision on a task", async () => {
  const rows = await rowsOf({
    "runs.csv": "run,draw,simulated\nr,random,true\n",
    "revisions.csv":
      "run,step,parent,child,target,kept,model\nr,1,p,a,t1,false,small\nr,2,p,,t2,,\n",
    "outcomes.csv":
      "agent,task,score,repeat,weight,cause\np,t1,0,1,3,rule\np,t1,0.5,2,3,rule\np,t2,0,,,\np,t3,1,,,\n" +
      "a,t1,1,,,\na,t2,0,,,\na,t4,1,,,\n",
    "tasks.csv": "task,category,split\nt1,k,dev\nt2,k,dev\nt3,k,dev\nt4,k,dev\n",
  });
  expect(rows.map(({ revision, task }) => `${revision}${task}`).join()).toBe(
    "1t1,1t2,1t3,1t4,2t1,2t2,2t3",
  );
  expect(rows[0]).toEqual({
    run: "r",
    simulated: 1,
    draw: "random",
    scoring: null,
    revision: 1,
    step: 1,
    parent: "p",
    other_parent: null,
    child: "a",
    goal: null,
    viable: 1,
    kept: 0,
    eligible: 1,
    excluded: null,
    model: "small",
    task: "t1",
    category: "k",
    split: "dev",
    cause: "rule",
    target: 1,
    shown: 1,
    in_pool: 1,
    weight: 3,
    parent_score: 0.25,
    child_score: 1,
    improvement: 0.75,
    parent_pass: 0,
    child_pass: 1,
    repaired: 1,
    broken: 0,
    parent_minibatch_score: null,
    child_minibatch_score: null,
    parent_minibatch_pass: null,
    child_minibatch_pass: null,
    in_analysis_set: 1,
    analysis_target: 1,
    analysis_repaired: 1,
    analysis_weight: 3,
  });
  const unpaired = { improvement: null, repaired: null, broken: null, in_analysis_set: 0 };
  expect(rows[2]).toMatchObject({ ...unpaired, in_pool: 0, child_score: null, child_pass: null });
  expect(rows[3]).toMatchObject({ ...unpaired, in_pool: null, weight: null, parent_score: null });
  expect(rows[5]).toMatchObject({
    child: null,
    target: 1,
    eligible: 0,
    excluded: "childNotEvaluated",
  });
});

test("where lower is better, scores keep their sign and an improvement is positive", async () => {
  const tree = {
    "revisions.csv": "parent,child\np,a\n",
    "outcomes.csv": "agent,task,score\np,t1,7\na,t1,0\n",
  };
  expect(await rowsOf(tree, { lowerIsBetter: true, passAt: 2 })).toMatchObject([
    { parent_score: 7, child_score: 0, improvement: 7, repaired: 1 },
  ]);
});

test("a training task is kept apart from the validation task of the same id", async () => {
  const tree = {
    "revisions.csv": "parent,child,target\np,a,1\n",
    "outcomes.csv":
      "agent,task,score,screening\np,1,0.25,a\na,1,1,a\np,1,1,\na,1,0,\np,2,0,\na,2,0,\n",
    "tasks.csv": "task,category\n1,k\n2,k\n",
  };
  expect(await rowsOf(tree, { draw: "screened", sameTasks: false })).toMatchObject([
    {
      task: "train/1",
      category: null,
      target: 1,
      parent_minibatch_score: 0.25,
      parent_score: null,
      analysis_repaired: 1,
    },
    {
      task: "1",
      category: "k",
      target: 0,
      parent_minibatch_score: null,
      broken: 1,
      in_analysis_set: 0,
    },
    { task: "2", analysis_target: 0 },
  ]);
  const [same] = await rowsOf(tree, { draw: "screened", sameTasks: true });
  expect(same).toMatchObject({
    task: "1",
    target: 1,
    parent_minibatch_score: 0.25,
    parent_score: 1,
  });
});

test.each(["screened", "not-random"] as const)("a draw that is %s gets a warning", async (draw) => {
  const input = folder(STUDY);
  expect(warning(await revisionTasks(input, { draw }), `draw-${draw}`)).toMatch(/model/);
  expect((await revisionTasks(input, { draw: "random" })).warnings).toEqual([]);
});

test("no factor is lost, and text stays text in a spreadsheet", async () => {
  const input = folder({
    "revisions.csv":
      'parent,child,weight,weight (factor),__proto__,=x\np,-a,heavy,light,own,"=1+1,2"\n',
    "outcomes.csv": "agent,task,score\np,@t,0\n-a,@t,-1\n",
  });
  const [header, line] = read(await exported(input), FILE).split("\n");
  expect(header).toContain(",'=x,__proto__,weight (factor) (factor),weight (factor),task,");
  expect(line).toContain(
    `,p,,'-a,,1,,0,noTarget,"'=1+1,2",own,heavy,light,'@t,,,,0,0,1,1,0,-1,-1,`,
  );
  const { columns, rows } = await revisionTasks(input);
  expect(Object.keys([...rows][0]!)).toEqual(columns);
});

test("the file holds the library's rows, and its folder reads as before", async () => {
  const input = folder(RUN);
  const out = await exported(input, { errors: "fail" });
  const { columns, rows } = await revisionTasks(input, { errors: "fail" });
  const { data } = Papa.parse(read(out, FILE).trimEnd());
  const cells = [...rows].map((row) => columns.map((column) => String(row[column] ?? "")));
  expect(data).toEqual([columns, ...cells]);
  expect([...rows]).toHaveLength(cells.length);

  const plain = freshPath();
  await exportTables(input, plain);
  expect(await inspect(out)).toEqual(await inspect(plain));
});

test("a browser gets the same rows", async () => {
  const tables = {
    revisions: [{ parent: "p", child: "a", target: "t" }],
    outcomes: ["p", "a"].map((agent, score) => ({ agent, task: "t", score })),
  };
  const rows = [...(await browser.revisionTasks(tables)).rows];
  expect(rows).toMatchObject([{ repaired: 1, excluded: "noOtherFailure" }]);
  expect(rows).toEqual([...(await revisionTasks(tables)).rows]);
});

test("counts, and a rule that no written file would follow, are refused", async () => {
  expect(await refusal(exported(folder(countsFile([[1, 1, 4, 1]]))))).toMatch(/name no task/);
  expect(await refusal(exportTables(folder(STUDY), freshPath(), { passAt: 0.5 }))).toMatch(
    /^passAt: .*--long/,
  );
});

const rscript = findProgram("Rscript");

test.skipIf(!rscript)("the manual's R gives the p of the analysis", async () => {
  const archive = freshPath();
  await simulate(archive, { runs: 2, oddsRatio: 2 });
  const [, code] = /^```r\n([^]*?)^```/m.exec(read(ROOT, "docs/tables.md"))!;
  const printed = execFileSync(rscript!, ["-e", "options(digits = 15)", "-e", code!], {
    cwd: await exported(archive),
    encoding: "utf8",
  });
  const { pooled } = await analyze(archive, { resamples: 100 });
  expectClose(Number(printed.replace("[1]", "")), pooled.directedness.p);
});
