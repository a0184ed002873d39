import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { analyze, initPlan, loadPlan, runPlan } from "../../src/index.js";
import { refusal } from "../support/checks.js";
import { folder, read, under } from "../support/files.js";
import { countsFile, STUDY, tasks } from "../support/tables.js";

const DATA = {
  ...STUDY,
  "revisions.csv":
    "step,parent,child,target,viable,model,fast\n1,p,a,t1,true,007,TRUE\n2,p,b,t2,true,7,FALSE\n3,a,c,t4,false,7,TRUE\n",
};
const planFile = (text, data = DATA) =>
  join(folder({ "plan.yaml": text, ...under("data", data) }), "plan.yaml");
const run = async (text, data = DATA) => runPlan(await loadPlan(planFile(text, data)));
/** Only a plan's results record their provenance and status. */
const unrecorded = (results) => ({
  ...results,
  provenance: undefined,
  analyses: results.analyses.map((entry) => ({ ...entry, status: undefined })),
});
const HEAD = "version: 1\ninputs: [data]\n";
const asking = (...analyses) =>
  `${HEAD}analyses:\n${analyses.map((a) => `  - { ${a} }\n`).join("")}`;

const FOUR = ["directedness", "spread", "net-change", "gain"].map((id) => `id: ${id}, kind: ${id}`);

test("analyze is a plan with defaults, and paths are relative to the plan", async () => {
  expect(unrecorded(await run(asking(...FOUR)))).toEqual(await analyze(folder(DATA, "data")));
});

test("a plan sets every option", async () => {
  const results = await run(
    "version: 1\nseed: 9\nresamples: 200\nalpha: 0.2\nbootstrap: bca\n" +
      "inputs:\n  - { path: data, passAt: 0.5, repeats: any, errors: fail, draw: not-random }\n" +
      asking(...FOUR).slice(HEAD.length),
  );
  const options = { seed: 9, resamples: 200, alpha: 0.2, bootstrap: "bca" };
  const reading = { passAt: 0.5, repeats: "any", errors: "fail" };
  expect(results).toMatchObject({ options, runs: [{ rules: reading, draw: "not-random" }] });
  expect(unrecorded(results)).toEqual(
    await analyze(folder(DATA, "data"), { ...options, ...reading, draw: "not-random" }),
  );
});

test.each([
  ["viable: true", ["a", "b"]],
  ["model: 007", ["a"]],
  ["model: 7, parent: [p, a], step: [1, 3]", ["c"]],
  ["fast: true", ["a", "c"]],
])("where { %s }", async (where, children) => {
  const { analyses, pooled } = await run(asking(`id: x, kind: directedness, where: { ${where} }`));
  expect(analyses[0].attempts.filter((a) => a.counts).map((a) => a.child)).toEqual(children);
  expect(pooled.directedness.excluded.filteredOut).toBe(3 - children.length);
  expect(pooled.spread).toEqual({ reason: "The plan doesn't ask for it." });
});

test("adding an analysis changes no other result", async () => {
  const alone = await run(asking("id: gain, kind: net-change"));
  const among = await run(
    asking(
      "id: s, kind: spread",
      "id: gain, kind: net-change",
      "id: a, kind: net-change, where: { child: a }",
    ),
  );
  expect(among.analyses[1]).toEqual(alone.analyses[0]);
  expect(among.pooled.netChange).toEqual(alone.pooled.netChange);
  expect(among.analyses[2].pooled.revisions).toBe(1);
});

test("net change can be asked for on one split", async () => {
  const data = { ...DATA, "tasks.csv": tasks("split", "ddddhhhh") };
  const { pooled } = await run(asking("id: gain, kind: net-change, split: h"), data);
  expect(pooled.netChange).toMatchObject({ repaired: 1, broken: 1, meanPoints: 0 });
});

test.each([
  [
    `${HEAD}resample: 5\n`,
    /plan.yaml, line 3: the key "resample" is unknown. Did you mean "resamples"/,
  ],
  [`${HEAD}alpha: 5\n`, /line 3: alpha can't be 5. Give a number from/],
  [`${HEAD}seed: 1\nseed: 2\n`, /line 4: Map keys must be unique/],
  [`${HEAD}title: !!js/function x\n`, /line 3: Unresolved tag/],
  ["version: 2\ninputs: [data]\n", /line 1: version can't be 2/],
  ["version: 1\n", /inputs is missing/],
  ["", /the plan can't be null/],
  ["version: 1\ninputs:\n  - path: data\n    pass_at: 1\n", /line 4: .*Did you mean "passAt"/],
  [
    "version: 1\ninputs:\n  - path: data\n    repeats: majorty\n",
    /line 4: .*Did you mean "majority"/,
  ],
  ["version: 1\ninputs: [nowhere]\n", /nowhere: there is no such file/],
  [asking("id: x, kind: sprad"), /line 4: kind can't be "sprad"/],
  [asking("id: x, kind: spread, split: h"), /line 4: the key "split" is unknown/],
  [asking("id: x, kind: spread", "id: x, kind: spread"), /line 5: the id "x" is used twice/],
  [asking("id: x, kind: spread, where: { modle: 7 }"), /line 4 \(x\): .*Did you mean "model"/],
  [asking("id: x, kind: spread, where: { __proto__: 7 }"), /attempts have no "__proto__"/],
  [
    asking("id: x, kind: spread, where: { parent: P }"),
    /no attempt has parent = "P". Did you mean "p"/,
  ],
  [asking("id: x, kind: net-change, split: test"), /no task is in the split "test"/],
  [asking("id: x, kind: net-change, by: [modle]"), /line 4 \(x\): .*Did you mean "model"/],
  [asking("id: x, kind: net-change, scorings: [lax]"), /no scoring "lax"/],
  [
    asking("id: x, kind: cells, measures: [{ measure: brekage }]"),
    /line 4: .*Did you mean "breakage"/,
  ],
  [
    asking("id: x, kind: loops, factor: model, reference: 8"),
    /line 4 \(x\): no attempt has model = "8"/,
  ],
  [`${HEAD}families:\n  - hypotheses: [H1]\n`, /line 4: "H1" is no hypothesis/],
  [`${HEAD}heldOut: [test]\n`, /line 3 \(heldOut\): no task is in the split/],
])("a mistake is an error, never an empty result: %#", async (text, message) => {
  expect(await refusal(run(text))).toMatch(message);
});

test("counts can't be filtered by what they don't hold", async () => {
  const plan = asking("id: x, kind: directedness, where: { viable: true }");
  expect(await refusal(run(plan, countsFile([[1, 0, 3, 1]])))).toMatch(/only counts/);
});

test("the library checks its callers' options and plans", async () => {
  const path = folder(DATA);
  expect(await refusal(analyze(path, { passat: 1 }))).toMatch(/Did you mean "passAt"/);
  expect(await refusal(analyze(path, { resamples: NaN }))).toMatch(/whole number/);
  expect(await refusal(analyze([]))).toMatch(/at least one/);
  expect(await refusal(runPlan({ version: 1, inputs: [{ path, errors: "skip" }] }))).toMatch(
    /plan.inputs.0.errors/,
  );
});

test("a starting plan runs, with its example too, whatever the names, and replaces nothing", async () => {
  const odd = DATA["revisions.csv"].replace("model", '"a: #b"').replaceAll("007", "[x]");
  const root = folder(under("data", { ...DATA, "revisions.csv": odd }));
  const data = join(root, "data");
  const file = join(root, "plans/plan.yaml");
  await initPlan(data, file);
  expect((await runPlan(await loadPlan(file))).pooled).toEqual((await analyze(data)).pooled);
  expect(await refusal(initPlan(data, file))).toMatch(/it already exists/);
  expect(await refusal(initPlan(data, join(file, "inside.yaml")))).toMatch(/it can't be written/);

  writeFileSync(
    file,
    read(file).replace(/^# hypotheses:[^]*/m, (example) => example.replace(/^# /gm, "")),
  );
  expect((await runPlan(await loadPlan(file))).hypotheses).toMatchObject([{ id: "H1" }]);
});
