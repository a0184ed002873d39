import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { analyze, exportTables, inspect } from "../../src/index.js";
import { warning } from "../support/checks.js";
import { folder, freshPath, hasShared, read, SHARED } from "../support/files.js";

/** Each agent's parent, and its scores by task. */
type Family = Record<string, [string | undefined, (number | undefined)[]]>;

function tables(family: Family) {
  const revisions = ["parent,child"];
  const outcomes = ["agent,task,score"];
  for (const [agent, [parent, scores]] of Object.entries(family)) {
    if (parent) revisions.push(`${parent},${agent}`);
    for (const [task, score] of scores.entries()) outcomes.push(`${agent},t${task},${score ?? ""}`);
  }
  return folder({
    "revisions.csv": `${revisions.join("\n")}\n`,
    "outcomes.csv": `${outcomes.join("\n")}\n`,
  });
}

const outageIn = async (family: Family, options = {}) =>
  warning(await inspect(tables(family), { draw: "none", ...options }), "likely-outage");

const passing = (passes: number, tasks = 30) =>
  Array.from({ length: tasks }, (_, task) => Number(task < passes));
const around = (mean: number) => Array.from({ length: 30 }, (_, task) => mean * (0.9 + task / 150));
const all = (score: number) => Array<number>(30).fill(score);

const familyOf = (sound: number[], child: (number | undefined)[]): Family => ({
  seed: [undefined, sound],
  a: ["seed", sound],
  b: ["seed", sound],
  dead: ["seed", child],
});

test("the warning names the agent, and says that a broken edit looks the same", async () => {
  const message = await outageIn(familyOf(passing(18), passing(0)));
  expect(message).toContain('("dead" averages 0 on 30 tasks where "seed" averages 0.6)');
  expect(message).toContain("so does an edit that breaks the agent");
});

test.each([
  ["one pass is left", passing(24), passing(1), {}],
  ["scores are graded", around(0.4), all(0), {}],
  ["a score is below 0", [-0.1, ...around(0.4).slice(1)], all(0), {}],
  ["scores run to 100", around(60), all(0), { passAt: 100 }],
  ["1 is an error", passing(10), all(1), { lowerIsBetter: true }],
  ["an error rate is 1", around(0.6), all(1), { lowerIsBetter: true }],
  ["a cost is a penalty", around(4), all(1000), { lowerIsBetter: true }],
  ["a negative reward is a penalty", around(-4), all(-1000), {}],
])("an outage is found where %s", async (_, sound, child, options) => {
  expect(await outageIn(familyOf(sound, child), options)).toMatch(/\("dead" averages [^;]*\): /);
});

test.each([
  ["the agents are weak, and tasks few", passing(2, 10), passing(0, 10), {}],
  ["the child is merely worse", passing(24), passing(8), {}],
  ["it passes other tasks", passing(15), passing(15).reverse(), {}],
  ["it was hardly evaluated", passing(24), [0, 0], {}],
  ["0 is the best score", around(0.6), all(0), { lowerIsBetter: true }],
  ["it is only the dearest", around(4), all(5), { lowerIsBetter: true }],
  ["there is a single score", [2.4], [0], {}],
])("nothing is said where %s", async (_, sound, child, options) => {
  expect(await outageIn(familyOf(sound, child), options)).toBe("");
});

test("a child that the log already calls not viable is not reported", async () => {
  const path = tables(familyOf(passing(18), passing(0)));
  const revisions = "parent,child,viable\nseed,a,true\nseed,b,true\nseed,dead,false\n";
  writeFileSync(join(path, "revisions.csv"), revisions);
  expect(warning(await inspect(path), "likely-outage")).toBe("");
});

test("siblings who fail the parent's tasks too speak for the child", async () => {
  const family: Family = { seed: [undefined, passing(12)], dead: ["seed", passing(0)] };
  expect(await outageIn(family)).toContain('"dead"');
  for (const sibling of "abcde") family[sibling] = ["seed", passing(2)];
  expect(await outageIn(family)).toBe("");
});

test("an outage is followed over siblings and generations, and every agent is named", async () => {
  const message = await outageIn({
    seed: [undefined, passing(20)],
    a: ["seed", passing(0)],
    b: ["seed", passing(0)],
    c: ["b", passing(0)],
    d: ["c", passing(0)],
    e: ["d", passing(20)],
  });
  expect(message).toContain('4 agents: "a", "b", "c", "d";');
});

test("following the advice gives the results of the other children, with no warning", async () => {
  const family = { ...familyOf(passing(18), passing(0)), b: ["seed", passing(21)] } as Family;
  const out = freshPath();
  await exportTables(tables(family), out, { draw: "none" });
  const edit = (file: string, pattern: RegExp, replacement: string) =>
    writeFileSync(join(out, file), read(out, file).replace(pattern, replacement));
  edit("outcomes.csv", /(dead,t\d+,)0/g, "$1");
  edit("revisions.csv", /(dead,.*)true/, "$1false");
  const results = await analyze(out);
  expect(results.warnings).toEqual([]);
  expect(results.pooled.netChange).toMatchObject({ revisions: 2, repaired: 3, broken: 0 });
});

test.skipIf(!hasShared).each([
  [
    "swebench-outage/ui/data/runs_run_suite.json",
    ["cand_0001", "cand_0002", "cand_0005", "cand_0007"],
  ],
  ["tau2-airline/ui/data/runs_run_full.json", []],
])("in cap-evolve's %s, the agents named are %j", async (file, names) => {
  const { nodes } = JSON.parse(
    readFileSync(join(SHARED, "systems/cap-evolve", file), "utf8"),
  ).graph;
  const tasks = Object.keys(nodes[0].per_task);
  const family = Object.fromEntries(
    nodes.map(({ id, parent, per_task }) => [id, [parent, tasks.map((task) => per_task[task])]]),
  );
  const { warnings } = await inspect(tables(family), { draw: "none" });
  const details = warnings.find(({ code }) => code === "likely-outage")?.details ?? [];
  expect(details.flatMap(({ text }) => /^"(\w+)" averages/.exec(text)?.[1] ?? [])).toEqual(names);
});
