import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyze, exportTables, show, type Results } from "../../src/index.js";
import { trialsOfResult } from "../../src/parsers/cap-evolve/trials.js";
import { CAP_EVENTS, CAP_EXPORT, CAP_RUN, eventsOf, finalOf } from "../support/cap-evolve.js";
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

const QUICK = { resamples: 100 };
const resultsOf = (tree: Tree) => analyze(folder(tree), QUICK);
const codesOf = ({ warnings }: Results) => warnings.map(({ code }) => code);
const attemptsOf = ({ analyses }: Results) =>
  analyses.find((entry) => entry.kind === "directedness")!.attempts;

async function tablesOf(root: string) {
  const out = freshPath();
  await exportTables(root, out);
  return readTree(out);
}

describe.skipIf(!hasShared)("the real samples", () => {
  test.each(["swebench-outage", "tau2-airline"])(
    "%s matches its facts, and its export",
    async (name) => {
      const root = join(SHARED, "systems/cap-evolve", name);
      const facts = JSON.parse(read(root, "expected.json"));
      const results = await expectRoundTrips(root, {}, QUICK);
      expect(results.runs).toMatchObject([
        {
          draw: facts.draw,
          attempts: facts.attempts,
          viable: facts.children,
          directedness: {
            targets: facts.targets,
            repaired: facts.targets_repaired,
            interpretation: "descriptive",
          },
          gain: {
            seed: facts.seed_id,
            best: facts.best_id,
            tasks: facts.tasks,
            seedScore: expect.closeTo(facts.seed_score, 12),
            bestScore: expect.closeTo(facts.best_score, 12),
            // The editor saw every task. The export's test_score is one mean, on tasks that it doesn't name.
            basis: "model",
            verdict: { answer: "cant-tell" },
          },
        },
      ]);
      const attempts = attemptsOf(results);
      expect(Object.fromEntries(attempts.map(({ child, parent }) => [child, parent]))).toEqual(
        facts.parent_links,
      );
      for (const [index, stated] of facts.revisions.entries()) {
        expect(attempts[index]).toMatchObject({
          targets: stated.targets.toSorted(),
          counts: {
            targetsRepaired: stated.targets_repaired,
            others: stated.others,
            othersRepaired: stated.others_repaired,
          },
        });
      }
      expect((await tablesOf(root))["revisions.csv"]!.match(/,true,true\b/g)).toHaveLength(
        facts.kept,
      );
      expect(codesOf(results)).not.toContain("log-totals-differ");
      expect(codesOf(results).includes("likely-outage")).toBe(name === "swebench-outage");
    },
  );
});

test("trials are repeats, errors are errors, and each cost counts once", async () => {
  const root = folder(CAP_RUN);
  const results = await expectRoundTrips(root, {}, QUICK);
  expect(attemptsOf(results)[0]!.targets).toEqual(["a__b"]);
  expect(results.runs[0]!.gain).toMatchObject({ seedScore: 0.375, bestScore: 0.75 });
  expect(codesOf(results)).toContain("errored-tasks");
  expect(codesOf(results)).not.toContain("log-totals-differ");
  const tables = await tablesOf(root);
  expect(tables["outcomes.csv"]!.match(/error/g)).toHaveLength(3);
  expect(tables["runs.csv"]).toContain(",37,dollars");
  expect(tables["agents.csv"]).toMatch(/c1,13\b/);
});

test("the test set is held out only where it is apart from the run's other tasks", async () => {
  expect((await resultsOf(CAP_RUN)).runs[0]!.gain).toMatchObject({
    basis: "held-out",
    heldOut: { tasks: 3 },
  });
  const partly = await resultsOf({ ...CAP_RUN, "final.json": finalOf(["c", "t", "u", "v"]) });
  expect(partly.runs[0]!.gain).toMatchObject({ heldOut: { tasks: 2 } });
  const same = await resultsOf({ ...CAP_RUN, "final.json": finalOf(["c", "d"]) });
  expect(same.runs[0]!.gain).toMatchObject({ basis: "model", bestScore: 0.75 });
  expect(codesOf(same)).toContain("held-out-used");
});

test.each([[[1, 0, 0]], [[1, 0]]])("a summary's errored trial is no 0, given %j", (rewards) => {
  const task = {
    task_id: "a",
    reward: 0.5,
    trial_rewards: rewards,
    raw: { n_trials: 3, errored_trials: 1 },
  };
  expect(trialsOfResult({ reward: 0.5, per_task: [task] }).map(({ reward }) => reward)).toEqual([
    1,
    0,
    NaN,
  ]);
});

test("the export is read alone, without a file that it cut short", async () => {
  const results = await expectRoundTrips(folder(under("ui/data", CAP_EXPORT)), {}, QUICK);
  expect(results.runs).toMatchObject([
    { run: "run_a", draw: "not-random", directedness: { repaired: 1 } },
  ]);
  const cut = Object.entries(CAP_EXPORT).map(([name, text]) => [
    name,
    String(text).replace("false", "true"),
  ]);
  const cutResults = await resultsOf(Object.fromEntries(cut));
  expect(cutResults.runs[0]!.draw).toBe("none");
  expect(codesOf(cutResults)).toContain("incomplete-record");
});

const WITHOUT_ROLLOUTS = Object.fromEntries(
  Object.entries(CAP_RUN).filter(([path]) => !path.startsWith("rollouts")),
);

test("without scores by task, each candidate has its mean", async () => {
  const results = await expectRoundTrips(folder(WITHOUT_ROLLOUTS), {}, QUICK);
  expect(codesOf(results)).toContain("scored-tasks-shown");
  expect(results.runs).toMatchObject([
    { draw: "none", viable: 2, gain: { seedScore: 0.375, bestScore: 0.75 } },
  ]);
});

test.skipIf(!hasShared)("means alone still show the outage, and give no verdict", async () => {
  const path = join(SHARED, "systems/cap-evolve/swebench-outage/run_suite");
  const root = folder(readTree(path));
  const results = await expectRoundTrips(root, {}, { ...QUICK, noise: 0.02 });
  expect(results.runs).toMatchObject([
    { oneScore: true, gain: { verdict: { answer: "cant-tell" } } },
  ]);
  expect(JSON.stringify(results.runs[0]!.gain!.verdict)).toMatch(/memorised/);
  expect(results.warnings.find(({ code }) => code === "likely-outage")!.message).toMatch(
    /"cand_0001", "cand_0002"/,
  );
});

test("a mean on the test tasks is from after the run, and says nothing of the edits", async () => {
  const [tested] = (await resultsOf(WITHOUT_ROLLOUTS)).runs;
  const [untested] = (await resultsOf(without(WITHOUT_ROLLOUTS, "final.json"))).runs;
  expect(tested!.gain!.heldOut).toMatchObject({ split: "test", before: 0, after: 1 });
  expect(tested!.netChange).toEqual(untested!.netChange);
});

test("an agent's run has inferred parents, and its unchanged copy is no candidate", async () => {
  const events = eventsOf(
    { kind: "baseline", val: 0.375 },
    { kind: "reject", candidate: "control", val: 0.4 },
    { kind: "accept", candidate: "c1", val: 0.75 },
    { kind: "reject", candidate: "c2", val: null },
  );
  const copy = {
    "candidates/control/prompt.md": "CANARY one",
    "candidates/control/PROCESS.md": "x",
  };
  const results = await resultsOf({ ...WITHOUT_ROLLOUTS, ...copy, "events.jsonl": events });
  expect(results.runs).toMatchObject([{ attempts: 2, viable: 1 }]);
  expect(codesOf(results)).toContain("parents-inferred");
});

test("its GEPA's rejected proposals and merges are attempts, with no target", async () => {
  const events = eventsOf(
    { kind: "baseline", val: 0.375 },
    { kind: "gepa_local_gate", candidate: "c0", parent: "seed", passed: false },
    { kind: "gepa_local_gate", candidate: "c1", parent: "seed", passed: true },
    { kind: "gepa_val_gate", candidate: "c1", parent: "seed", accept: true, val: 0.75 },
    { kind: "gepa_merge_local", candidate: "c2", a: "c1", b: "seed", passed: true },
    { kind: "gepa_val_gate", candidate: "c2", parent: "c1", accept: false, val: 2 / 3 },
  );
  const tree = { ...CAP_RUN, "events.jsonl": events };
  expect((await resultsOf(tree)).runs).toMatchObject([{ draw: "none", attempts: 3, viable: 2 }]);
  expect((await tablesOf(folder(tree)))["revisions.csv"]).toContain("c1,c2,,true,false,seed");
});

test("a killed run is read up to its last judged candidate, and damage is refused", async () => {
  const events = eventsOf(...CAP_EVENTS);
  const results = await resultsOf({
    ...without(CAP_RUN, "final.json"),
    "events.jsonl": events.slice(0, -20),
    "rollouts/val/c__c2__t0.json": "{",
  });
  expect(results.runs[0]!.attempts).toBe(1);
  expect(codesOf(results)).toEqual(expect.arrayContaining(["incomplete-record", "log-unfinished"]));
  await expect(resultsOf({ ...CAP_RUN, "events.jsonl": `{\n${events}` })).rejects.toThrow(
    /line 1: it is cut off/,
  );
  const died = { graph: { nodes: [{ id: "seed", status: "seed", val: null, per_task: {} }] } };
  await expect(resultsOf({ "runs_run_a.json": JSON.stringify(died) })).rejects.toThrow(
    /the seed was never scored/,
  );
});

test("it is found in a project's hidden folder and in archives, beside another program's events", async () => {
  const project = { ...under("p/.capevolve/run_x", CAP_RUN), "other/events.jsonl": "{}\n" };
  for (const tree of [
    project,
    { "a.zip": await zipOf(project) },
    { "a.tar.gz": await tarGzOf(project) },
  ]) {
    expect((await resultsOf(tree)).runs).toMatchObject([{ run: "run_x", attempts: 2 }]);
  }
});

test.each([CAP_RUN, CAP_EXPORT])("text reaches only show", async (tree) => {
  const root = folder(tree);
  expect(JSON.stringify([await analyze(root, QUICK), await tablesOf(root)])).not.toContain(
    "CANARY",
  );
  const shown = JSON.stringify(await show(root, "c1"));
  expect(shown).toContain("CANARY two");
  expect(shown).not.toContain("CANARY feedback");
  expect(readTree(root)).toEqual(tree);
});
