import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  assign,
  auditPlan,
  loadPlan,
  lockPlan,
  rehearsePlan,
  simulate,
  writeReport,
} from "../../src/index.js";
import { lookAlike } from "../../src/plan/rehearsal/lookalikes.js";
import { refusal } from "../support/checks.js";
import { cli } from "../support/cli.js";
import { folder, freshPath, read, readTree, ROOT } from "../support/files.js";
import { outcomes, tasks } from "../support/tables.js";

const planFile = (text: string) => join(folder({ "plan.yaml": text }), "plan.yaml");

const rehearse = async (text: string, sheet?: string) =>
  rehearsePlan(await loadPlan(planFile(text)), { sheet });

async function faultsIn(text: string, sheet?: string): Promise<string[]> {
  const { mistakes, doubts } = await rehearse(text, sheet);
  return [...mistakes, ...doubts];
}

const study = (number: number) =>
  read(ROOT, `analyses/study-${number}.yaml`).replace(/- simulate.*/, "- nowhere");

const HEAD = "version: 1\ninputs: [nowhere]\n";

const CONTRAST = `${HEAD}hypotheses:
  - id: H1
    measure: target-repair
    contrast: [{ weight: 1, where: { scope: whole } }, { weight: -1, where: { scope: module } }]
    pairedBy: [combination]
`;

const DRAW = `analyses:
  - { id: draw, kind: assignment, parents: [p], units: 20, factors: { scope: [whole, module] } }
`;

async function sheet(categories = "xy".repeat(10)): Promise<string> {
  const file = freshPath("sheet.csv");
  const parents = folder({
    "outcomes.csv": outcomes({ p: "0".repeat(20) }),
    "tasks.csv": tasks("category", categories),
  });
  const factors = { scope: ["whole", "module"] };
  await assign(parents, file, { parents: ["p"], units: 20, withoutReplacement: true, factors });
  return file;
}

test.each([1, 2])(
  "all of study %i is rehearsed without its data, and nothing is doubted",
  async (number) => {
    const plan = await loadPlan(planFile(study(number)));
    const { mistakes, doubts, rehearsed, results } = await rehearsePlan(plan);
    expect([...mistakes, ...doubts]).toEqual([]);
    const parts = [plan.hypotheses, plan.analyses, plan.tables, plan.figures].flatMap(
      (list) => list ?? [],
    );
    expect(rehearsed).toEqual(parts.map(({ id }) => id));
    for (const { pAdjusted, family } of results!.hypotheses ?? []) {
      expect(pAdjusted !== undefined).toBe(family !== undefined);
    }
  },
);

test.each([
  [2, "feedback: shown }", "feedback: shwon }", /line 18 .*"shwon" looks like a slip for "shown"/],
  [2, "scope: whole,", "scope: Whole,", /"Whole" looks like "whole"/],
  [2, "by: [setting, method]", "by: [settnig, method]", /"settnig" looks like "setting"/],
  [2, "clusterBy: [parent,", "clusterBy: [parnet,", /"parnet" looks like a slip for "parent"/],
  [2, "split: test", "split: tset", /"tset" looks like "test"/],
  [2, "Table 8/net-change", "Table 8/net-chnage", /no panel .* "Table 8\/net-change"/],
  [2, "loops/gains", "loop/gains", /no panel .* "loops\/gains"/],
  [2, "Cause repair:", "Cause repiar:", /"Cause repiar". Did you mean "Cause repair"/],
  [2, "whole, module]", "whole, modul]", /"modul". Did you mean "module"/],
  [2, "measure: target-repair\n", "measure: target-repair\n    split: test\n", /takes no split/],
  [2, "pairedBy: [combination]", "pairedBy: [feedback, combination]", /H1: no unit has every term/],
  [1, "scorings: [strict]", "scorings: [strcit]", /"strcit" looks like "strict"/],
  [1, "{ cause: rule-2 }", "{ cause: rule_2 }", /"rule_2" looks like "rule-2"/],
])("study %i with %j as %j has that one fault", async (number, right, wrong, message) => {
  expect(await faultsIn(study(number).replace(right, wrong))).toEqual([
    expect.stringMatching(message),
  ]);
});

test("a word that is wrong everywhere is found by a draw or a sheet, and else said to be unchecked", async () => {
  const wrong = CONTRAST.replace("whole", "entire");
  const alone = await rehearse(wrong);
  expect(alone).toMatchObject({ source: "plan", mistakes: [], doubts: [] });
  expect(alone.design).toContainEqual({
    name: "scope",
    given: [],
    named: ["entire", "module"],
    standIns: [],
  });
  expect(alone.unchecked[0]).toContain("scope");
  const found = [expect.stringMatching(/line 6 \(H1\): no attempt has scope = "entire"/)];
  expect(await faultsIn(wrong + DRAW)).toEqual(found);
  expect(await faultsIn(wrong, await sheet())).toEqual(found);
  expect(await faultsIn(CONTRAST + DRAW)).toEqual([]);
  expect(await faultsIn(CONTRAST + DRAW, await sheet())).toEqual([]);
  expect(await faultsIn(CONTRAST.replace("[combination]", "[target]"), await sheet())).toEqual([]);
});

test("a sheet shows a key that it lacks, a gap in its cells, and a draw that isn't its own", async () => {
  const file = await sheet();
  expect(await faultsIn(CONTRAST.replaceAll("scope", "scop"), file)).toEqual([
    expect.stringContaining('Did you mean "scope"'),
  ]);
  expect(await faultsIn(`${CONTRAST}by: [model]`, file)).toEqual([
    expect.stringContaining('no column "model"'),
  ]);
  expect(await faultsIn(CONTRAST + DRAW.replace("20", "21"), file)).toEqual([
    expect.stringContaining("lacks 6 of the rows"),
  ]);
  const ofControls = CONTRAST.replace("scope: whole", "feedback: shown").replace(
    "scope: module",
    "feedback: same-category",
  );
  expect(await faultsIn(ofControls, await sheet(`${"x".repeat(19)}y`))).toEqual([
    expect.stringContaining("H1 drops 1 unit"),
  ]);
});

test("a draw that covers part of a study leaves room for other levels, but not for slips", async () => {
  const partial = DRAW.replace("units", "where: { part: one }, units");
  expect(await rehearse(CONTRAST.replace("whole", "entire") + partial)).toMatchObject({
    mistakes: [],
    doubts: [expect.stringContaining('gives no attempt scope = "entire"')],
  });
  expect((await rehearse(CONTRAST.replace("whole", "whoel") + partial)).mistakes).toHaveLength(1);
});

test("every mistake is listed, the rest still runs, and what can't run is named", async () => {
  const { mistakes, rehearsed, unchecked } = await rehearse(`${HEAD}${DRAW}
  - { id: a, kind: directedness, where: { scope: hole } }
  - { id: b, kind: spread, by: [scop] }
  - { id: c, kind: net-change }
  - { id: d, kind: modes }
  - { id: e, kind: streams }
  - { id: f, kind: spread, where: { target: t1 } }
figures: [{ id: mine, panels: [d/shares] }]`);
  expect(mistakes).toEqual([expect.stringContaining('"hole"'), expect.stringContaining('"scop"')]);
  expect(rehearsed).toEqual(["c"]);
  expect(unchecked.slice(0, 4).map((line) => line.split(":")[0])).toEqual(["draw", "d", "e", "f"]);
  expect(unchecked[4]).toContain('"d/shares"');
});

test.each([
  "",
  "analyses: [{ id: a, kind: gain }, { id: b, kind: growth }, { id: c, kind: sensitivity }]",
  "analyses: [{ id: a, kind: loops, factor: method, reference: gepa, split: test, bestOn: val }]",
  "analyses: [{ id: a, kind: net-change, by: [viable, run], where: { goal: speed } }]",
  "analyses: [{ id: a, kind: cells, by: [kept], measures: [{ measure: cause-score-change }] }]",
  "analyses: [{ id: a, kind: paired, factor: parent, levels: [old, new], measure: accuracy, pairedBy: [pair] }]",
  "analyses: [{ id: a, kind: paired, factor: t, levels: [0, 1], where: { model: [m1, m2] }, measure: score, pairedBy: [pair], clusterBy: [model] }]",
])("a sound plan raises nothing: %s", async (rest) => {
  for (const input of ["nowhere", "{ path: nowhere, passAt: 30, scoring: cost, minimize: cost }"]) {
    const { mistakes, doubts, results } = await rehearse(`version: 1\ninputs: [${input}]\n${rest}`);
    expect([...mistakes, ...doubts]).toEqual([]);
    expect(results!.analyses.length).toBeGreaterThan(0);
  }
});

test("a default figure is doubted where the plan's scores can't give it", async () => {
  const rest =
    "analyses: [{ id: a, kind: selection, model: { simulations: 5 } }]\nfigures: [{ id: figure-4 }]";
  expect(await faultsIn(HEAD + rest)).toEqual([]);
  const ofCosts = HEAD.replace("nowhere", "{ path: nowhere, passAt: 30, lowerIsBetter: true }");
  expect(await faultsIn(ofCosts + rest)).toEqual([expect.stringContaining("no such figure")]);
});

test("a figure's unknown factor is doubted, and a font too large for it is a mistake", async () => {
  const faults = await faultsIn(`${HEAD}analyses: [{ id: a, kind: net-change }]
figures: [{ id: net-change, facet: rnu, width: single, fontSize: 14 }]`);
  expect(faults).toEqual([
    expect.stringMatching(/line \d+.*leaves no room/),
    expect.stringMatching(/line \d+.*no factor "rnu"/),
  ]);
});

test("any one slip of the fingers makes a lookalike, and a series makes none", () => {
  const slips = (word: string, at: number) => [
    word.slice(0, at) + word.slice(at + 1),
    `${word.slice(0, at)}z${word.slice(at)}`,
    `${word.slice(0, at)}z${word.slice(at + 1)}`,
    word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2),
  ];
  fc.assert(
    fc.property(fc.stringMatching(/^[a-y]{4,14}$/), fc.nat(), (word, place) =>
      slips(word, place % (word.length - 1)).every(
        (slip) => slip === word || lookAlike(slip, word),
      ),
    ),
    { seed: 15 },
  );
  const pairs = [
    "rule-1 rule-2",
    "model-a model-b",
    "modelA modelB",
    "A B",
    "v1-1 v11",
    "directed undirected",
  ];
  expect(pairs.filter((pair) => lookAlike(pair.split(" ")[0], pair.split(" ")[1]))).toEqual([]);
});

test("real outcomes change nothing, and a locked plan's rehearsal can't pass as its report", async () => {
  const file = planFile("version: 1\ninputs: [data]\nresamples: 200\n");
  const before = await rehearsePlan(await loadPlan(file));
  await simulate(join(dirname(file), "data"), { attempts: 10 });
  await lockPlan(file);
  const after = await rehearsePlan(await loadPlan(file));
  expect(after).toEqual(before);

  const out = freshPath();
  await writeReport(after.results!, out);
  const files = Object.entries(readTree(out)).filter(([name]) => !name.startsWith("."));
  expect(
    files.filter(([, text]) => !/simulated/i.test(String(text))).map(([name]) => name),
  ).toEqual([]);
  expect(read(out, "report.md") + read(out, "results.json")).not.toContain("pre-specified");
  expect(JSON.stringify(await auditPlan(file, { results: out }))).toContain(
    "didn't come from a plan",
  );
  expect(cli(["audit", file, "--results", out]).status).toBe(1);
});

test("the command writes nothing, and its exit code says whether the plan may be wrong", () => {
  const file = planFile(CONTRAST);
  expect(cli(["run", file, "--rehearse"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("No mistake was found"),
  });
  expect(readdirSync(dirname(file))).toEqual(["plan.yaml"]);
  expect(cli(["run", file, "--rehearse", "--require", "gain"]).status).toBe(2);
  expect(cli(["run", file, "--sheet", "sheet.csv"]).stderr).toContain("Add --rehearse");
  writeFileSync(file, CONTRAST.replace("combination", "combinaton"));
  const { status, stdout } = cli(["run", file, "--rehearse", "--json"]);
  expect([status, JSON.parse(stdout).doubts.length]).toEqual([1, 1]);
});

test("lock points to the rehearsal only while the data doesn't exist", async () => {
  const file = planFile(HEAD);
  expect(cli(["lock", file]).stderr.match(/--rehearse/g)).toHaveLength(1);
  await simulate(join(dirname(file), "nowhere"), { attempts: 5 });
  expect(cli(["lock", file]).stderr).not.toContain("--rehearse");
  expect(existsSync(file.replace(".yaml", ".lock.json"))).toBe(true);
});

test("a sheet that can't be read is refused", async () => {
  const root = folder({ "empty.csv": "parent,child\n", "other.csv": "task,score\nt,1\n" });
  expect(await refusal(rehearse(CONTRAST, join(root, "empty.csv")))).toMatch(/no rows/);
  expect(await refusal(rehearse(CONTRAST, join(root, "other.csv")))).toMatch(/parent/);
  expect(await refusal(rehearse(CONTRAST, root))).toMatch(/no table/);
  expect(await refusal(rehearse(CONTRAST, join(root, "absent.csv")))).toMatch(/absent\.csv/);
});
