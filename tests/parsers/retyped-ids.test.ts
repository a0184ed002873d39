// Ids as pandas and R retype them. The spellings are those that pandas 3.0 and R 4.5 write.
import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze, type Results } from "../../src/index.js";
import { printedList } from "../../src/parsers/tables/id-lists.js";
import { matchIds } from "../../src/parsers/tables/spellings.js";
import { numbersOf, refusal, warning } from "../support/checks.js";
import { folder, SHARED, type Tree } from "../support/files.js";
import { expectRoundTrips } from "../support/round-trip.js";
import { analyzeTree } from "../support/tables.js";

const CASES = join(SHARED, "../cases/tables");
const codesOf = ({ warnings }: Results) => warnings.map(({ code }) => code);

test.skipIf(!existsSync(CASES)).each([
  ["clean", []],
  ["rounding-below-one", []],
  ["float-ids", ["ids-retyped"]],
  ["r-exponent-ids", ["ids-retyped", "target-respelt"]],
  ["r-mangled-names", ["ids-retyped"]],
  ["list-targets", ["target-respelt"]],
])("the case %s", async (name, codes) => {
  const results = await analyze(join(CASES, name), { draw: "random", resamples: 200 });
  expect(results.pooled).toMatchObject({
    directedness: { eligible: 11, p: expect.closeTo(0.00984, 5) },
    spread: { eligible: 7 },
    netChange: { repaired: 17, broken: 7 },
  });
  expect(codesOf(results).sort()).toEqual(codes);
});

const SCORES = ["00000011", "11000010", "00100111", "11010000"];
const same = (id: string) => id;
const float = (id: string) => `${Number(id)}.0`;
const unpadded = (id: string) => String(Number(id));
const header = (id: string) => `X${id}`;

type Column = "parent" | "child" | "target" | "agent" | "task" | "listed" | "described";

/** One study, with ids such as 001, in which each column may be retyped. */
function study(retype: Partial<Record<Column, (id: string) => string>> = {}, wide = false): Tree {
  const spell = (column: Column, number: number) => (retype[column] ?? same)(`00${number}`);
  const lines = (rows: unknown[][]) => rows.map((row) => `${row.join(",")}\n`).join("");
  const tasks = [1, 2, 3, 4, 5, 6, 7, 8];
  const agents = [0, 1, 2, 3];
  const attempts = [
    [0, 1, 1],
    [0, 2, 2],
    [1, 3, 4],
  ];
  const longRows = agents.flatMap((agent) =>
    tasks.map((task) => [spell("agent", agent), spell("task", task), SCORES[agent][task - 1]]),
  );
  const wideRows = tasks.map((task) => [spell("task", task), ...SCORES.map((s) => s[task - 1])]);
  return {
    "revisions.csv": lines([
      ["parent", "child", "target"],
      ...attempts.map(([p, c, t]) => [spell("parent", p), spell("child", c), spell("target", t)]),
    ]),
    "outcomes.csv": wide
      ? lines([["task", ...agents.map((agent) => spell("agent", agent))], ...wideRows])
      : lines([["agent", "task", "score"], ...longRows]),
    "agents.csv": lines([
      ["agent", "submitted"],
      [spell("listed", 1), 10],
    ]),
    "tasks.csv": lines([
      ["task", "category"],
      ...tasks.map((task) => [spell("described", task), task <= 3 ? "x" : "y"]),
    ]),
  };
}

const essentials = (results: Results) => ({
  p: results.pooled.directedness.p,
  spread: results.pooled.spread.difference,
  net: results.pooled.netChange.meanPoints,
  errored: warning(results, "errored-tasks"),
});

test("however each column is retyped, the results are those of the clean tables", async () => {
  const clean = essentials(await analyzeTree(study()));
  expect(clean.errored).not.toBe("");
  const number = fc.constantFrom(same, float, unpadded);
  const name = fc.constantFrom(same, float, unpadded, header);
  const retypings = fc.record({
    parent: number,
    child: number,
    target: number,
    agent: name,
    task: name,
    listed: number,
    described: number,
  });
  const property = fc.asyncProperty(retypings, fc.boolean(), async (retype, wide) => {
    const results = await analyzeTree(study(retype, wide), { draw: "random" });
    expect(essentials(results)).toEqual(clean);
    expect(codesOf(results).join()).not.toMatch(/ambiguous|unused|unknown-|unaccounted|similar/);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a join is reported, keeps the original spelling, and survives an export", async () => {
  const tree = study({ child: float, agent: header }, true);
  const results = await expectRoundTrips(folder(tree), {}, { resamples: 500 });
  expect(warning(results, "ids-retyped")).toMatch(/"X000" as "000"/);
});

describe("matching ids", () => {
  const match = (written: string[], known: string[]) => {
    const { meant, unclear } = matchIds(new Set(written), new Set(known));
    return { meant: Object.fromEntries(meant), unclear: Object.fromEntries(unclear) };
  };

  test.each([
    ["4e+05", "400000"],
    ["1.1", "1.10"],
    ["2,0", "2"],
    ["X.1", "-1"],
    ["X4e.05", "400000"],
    ["if.", "if"],
    ["é.1", "é-1"],
    ["X_x", "_x"],
    ["X20250514_093012_481516", "20250514_093012_481516"],
    ["2.0250514093012124e+19", "20250514093012123456"],
  ])("%s is %s, either way round", (a, b) => {
    expect(match([a], [b]).meant).toEqual({ [a]: b });
    expect(match([b], [a]).meant).toEqual({ [b]: a });
  });

  test.each([
    ["a-b", "a b"],
    ["X7", "X007"],
    ["A", "a"],
    ["0x10", "16"],
    ["123456789012345678", "123456789012345679"],
  ])("%s is not %s", (a, b) => {
    expect(match([a], [b])).toEqual({ meant: {}, unclear: {} });
  });

  test.each([
    [["7"], ["07", "007"], { 7: ["007", "07"] }],
    [["7.0"], ["7", "007"], { "7.0": ["007", "7"] }],
    [["7", "007"], ["7"], { "007": ["7"] }],
    [["a.b", "a.b.1"], ["a-b", "a b"], { "a.b": ["a b", "a-b"] }],
  ])("%j is not joined to %j", (written, known, unclear) => {
    expect(match(written, known)).toEqual({ meant: {}, unclear });
  });

  test("R's headers keep 7 and 007 apart", () => {
    expect(match(["X7", "X007"], ["7", "007"]).meant).toEqual({ X7: "7", X007: "007" });
  });

  test("no id that joins as written is touched, and no two ids become one", () => {
    const ids = fc.uniqueArray(fc.constantFrom("7", "07", "7.0", "X7", "X07", "a-b", "a.b", "a b"));
    const property = fc.property(ids, ids, (written, known) => {
      const { meant } = match(written, known);
      expect(known.filter((id) => id in meant)).toEqual([]);
      expect(new Set(written.map((id) => meant[id] ?? id)).size).toBe(written.length);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("lists", () => {
  test.each([
    ["['a', 'b']", ["a", "b"]],
    ['["a b","c,d"]', ["a b", "c,d"]],
    ["('a',)", ["a"]],
    ["{'a'}", ["a"]],
    ["['a' 'b']", ["a", "b"]],
    ["[ 1\n 20]", ["1", "20"]],
    ["[np.int64(3), np.str_('a(1)')]", ["3", "a(1)"]],
    ["[1.0, nan]", ["1.0"]],
    ['["it\'s", "caf\\u00e9"]', ["it's", "café"]],
    ['c("a", "b")', ["a", "b"]],
    ["c(1L, 4L)", ["1", "4"]],
    ["character(0)", []],
    ["1:3", ["1", "2", "3"]],
    ["1, 3", ["1", "3"]],
    ["1:4", undefined],
    ["1, 4", undefined],
  ])("%j", (cell, ids) => {
    expect(printedList(cell, new Set(["1", "2", "3"]))).toEqual(ids);
  });

  const withRevisions = (rows: string) => ({ ...study(), "revisions.csv": rows });

  test("a list's items are joined in their turn, and an empty one is no target", async () => {
    const head = "parent,child,target,goal\n";
    const listed = withRevisions(`${head}000,001,"c(1, 2)",\n000,002,[],tidy\n001,003,[4.0],\n`);
    const plain = withRevisions(`${head}000,001,001|002,\n000,002,,tidy\n001,003,004,\n`);
    expect(numbersOf(await analyzeTree(listed))).toEqual(numbersOf(await analyzeTree(plain)));
  });

  test("an empty list of tasks shown makes a control", async () => {
    const tree = withRevisions("parent,child,target,shown\n000,001,001,[]\n000,002,002,['002']\n");
    const { pooled } = await analyzeTree(tree);
    expect(pooled.directedness).toMatchObject({ eligible: 1, excluded: { controlArm: 1 } });
  });

  test("a task whose id looks like a list is that task", async () => {
    const results = await analyzeTree({
      "revisions.csv": "parent,child,target\np,a,[1]\n",
      "outcomes.csv": "task,p,a\n[1],0,1\n1,0,0\n",
    });
    expect(results.pooled.directedness.repaired).toBe(1);
    expect(warning(results, "target-respelt")).toBe("");
  });
});

describe("agents", () => {
  const scored = (...agents: string[]) =>
    `agent,task,score\n${agents.map((id, i) => `${id},t,${Math.min(i, 1)}\n${id},u,0\n`).join("")}`;
  const tree = (attempts: string, outcomes: string) => ({
    "revisions.csv": `parent,child\n${attempts}`,
    "outcomes.csv": outcomes,
  });

  test.each([
    ["a child named after its parent", tree("1,1.0\n1,1.1\n", scored("1", "1.1"))],
    ["a sibling without outcomes", tree("p,7\np,007\n", scored("p", "7"))],
  ])("%s is left as it is, with no warning", async (_, tables) => {
    const results = await analyzeTree(tables);
    expect(results.pooled.netChange.revisions).toBe(1);
    expect(codesOf(results).join()).not.toMatch(/ids-/);
  });

  test.each([
    [tree("p,07\np,007\np,a\n", scored("p", "7", "a")), /"7" may be "007" or "07"/],
    [tree("p,7\n", scored("p", "7", "007")), /"007" may be "7"/],
    [tree("p,123456789012345678\n", scored("p", "1.23457E+17")), /"1.23457E\+17".*rounded/],
  ])("where no one match is possible, the cause is named: %#", async (tables, message) => {
    const results = await analyzeTree(tables);
    expect(warning(results, "ids-ambiguous")).toMatch(message);
    expect(warning(results, "ids-retyped")).toBe("");
  });

  test.each([
    [tree("7.0,a\n", scored("07", "007", "a")), /unknown.*may be "07" or "007", retyped/],
    [tree("p,1.1\np,1.10\n", `${scored("p", "1.1")}1.1,t,0\n`), /contradict.*"1.10", retyped/],
  ])("a refusal names the cause too: %#", async (tables, message) => {
    expect(await refusal(analyzeTree(tables))).toMatch(message);
  });

  test("a minibatch finds its child", async () => {
    const screened = (child: string) => ({
      "runs.csv": "run,draw,same_tasks\nstudy,screened,true\n",
      "revisions.csv": "parent,child,target\n0,1,t\n",
      "outcomes.csv":
        "agent,task,score,screening\n0,t,0,\n0,u,0,\n0,v,0,\n1,t,1,\n1,u,1,\n1,v,0,\n" +
        `0,t,0,${child}\n1,t,1,${child}\n`,
    });
    const clean = await analyzeTree(screened("1"));
    expect(numbersOf(await analyzeTree(screened("1.0")))).toEqual(numbersOf(clean));
    expect(warning(await analyzeTree(screened("2")), "unused-agents")).toMatch(/minibatches/);
  });

  test("rows without a run find their agents in several runs", async () => {
    const revisions = "run,parent,child\nx,0,1.0\ny,1,2.0\n";
    const outcomes = scored("0", "1", "2");
    const { runs } = await analyzeTree({ "revisions.csv": revisions, "outcomes.csv": outcomes });
    expect(runs.map((run) => run.netChange.meanPoints)).toEqual([50, 0]);

    const unclear = { "revisions.csv": revisions.replace("y,1,2.0", "y,0,1.0") };
    const message = await refusal(analyzeTree({ ...unclear, "outcomes.csv": outcomes }));
    expect(message).toMatch(/several runs made a child called "1"/);
  });
});

describe("runs", () => {
  const rowsOf = (run: string, score: number) => `${run},p,t,0\n${run},a,t,${score}\n`;
  const tree = (rows: string) => ({
    "revisions.csv": "run,parent,child\n01,p,a\n02,p,a\n",
    "outcomes.csv": `run,agent,task,score\n${rows}`,
  });

  test("retyped names are joined in every table", async () => {
    const runs = "run,draw\n1.0,none\n2.0,not-random\n";
    const results = await analyzeTree({
      ...tree(rowsOf("1", 1) + rowsOf("2", 0)),
      "runs.csv": runs,
    });
    expect(results.runs).toMatchObject([
      { run: "01", draw: "none", netChange: { repaired: 1 } },
      { run: "02", draw: "not-random", netChange: { repaired: 0 } },
    ]);
    expect(codesOf(results).join()).not.toMatch(/run-not-read|unaccounted/);
  });

  test("1 is not 01 where a table has both, even if it comes first", async () => {
    const results = await analyzeTree(tree(rowsOf("1", 0) + rowsOf("01", 1) + rowsOf("02", 0)));
    expect(results.runs[0].netChange.repaired).toBe(1);
    expect(warning(results, "ids-ambiguous")).toMatch(/"1" may be "01"/);
  });

  test("the only run may be named in two spellings", async () => {
    const results = await analyzeTree({
      ...tree(rowsOf("1.0", 1)),
      "revisions.csv": "parent,child\np,a\n",
      "runs.csv": "run\n1\n",
    });
    expect(results.runs).toMatchObject([{ run: "1", netChange: { repaired: 1 } }]);
  });
});

test("two spellings of a task within the outcomes are named, unless an agent has both", async () => {
  const tree = (rows: string) => ({
    "revisions.csv": "parent,child\np,a\n",
    "outcomes.csv": `agent,task,score\np,t,0\na,t,1\na,u,1\np,v,1\n${rows}`,
  });
  const apart = await analyzeTree(tree("p,007,0\na,7,1\n"));
  expect(warning(apart, "similar-ids")).toMatch(/"007" and "7".*retyped/);
  expect(warning(await analyzeTree(tree("p,007,0\np,7,0\na,7,1\n")), "similar-ids")).toBe("");
});
