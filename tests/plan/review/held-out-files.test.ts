// A plan's held-out scores are locked and audited like its other data.
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { initPlan, loadPlan, runPlan } from "../../../src/index.js";
import { canonicalPlan } from "../../../src/review/canonical.js";
import { cli } from "../../support/cli.js";
import { folder, freshPath, read, under } from "../../support/files.js";
import { RUN, samples, SAMPLES_FILE, SCORES } from "../../support/held-out.js";
import { discrepancies, study } from "../../support/review.js";

const planWith = (heldOutScores?: string | Record<string, string>) => ({
  version: 1,
  inputs: [{ path: "data", heldOutScores }],
  resamples: 200,
});

const lockedInputs = (root: string): string[] =>
  [...read(root, "plan.lock.json").matchAll(/"input": "(.*)"/g)].map(([, input]) => input!);

async function lockedWithTable(path = "scores.csv") {
  const registered = study(RUN, planWith(path));
  registered.write(path, SCORES);
  await registered.lock();
  return registered;
}

test("a changed table is a discrepancy", async () => {
  const { root, write, audit } = await lockedWithTable();
  expect(lockedInputs(root)).toEqual(["data", "scores.csv"]);
  expect(discrepancies(await audit())).toEqual([]);
  write("scores.csv", SCORES.replace("best,h4,0", "best,h4,1"));
  expect(JSON.stringify(discrepancies(await audit()))).toContain("scores.csv changed");
});

test("a changed log is a discrepancy", async () => {
  const { root, write, lock, audit } = study(RUN, planWith({ seed: "seed", best: "best" }));
  for (const agent of ["seed", "best"]) {
    mkdirSync(join(root, agent));
    write(`${agent}/${SAMPLES_FILE}`, samples("010"));
  }
  await lock();
  expect(discrepancies(await audit())).toEqual([]);
  write(`best/${SAMPLES_FILE}`, samples("011"));
  expect(JSON.stringify(discrepancies(await audit()))).toContain("best changed");
});

test("another table in the plan is a discrepancy", async () => {
  const { write, change, audit } = await lockedWithTable();
  write("other.csv", SCORES);
  change((plan) => (plan.inputs[0].heldOutScores = "other.csv"));
  expect(JSON.stringify(discrepancies(await audit()))).toContain("held-out scores");
});

test("a lock holds the run before the scores exist, and takes them once they do", async () => {
  const { root, write, lock, audit } = study(RUN, planWith("scores.csv"));
  await lock();
  expect(lockedInputs(root)).toEqual(["data"]);
  write("scores.csv", SCORES);
  await lock();
  expect(lockedInputs(root)).toContain("scores.csv");
  expect(discrepancies(await audit())).toEqual([]);
});

test("the lock holds wherever the plan is moved", async () => {
  const { root } = await lockedWithTable();
  const moved = freshPath("elsewhere");
  cpSync(root, moved, { recursive: true });
  rmSync(root, { recursive: true });
  expect(cli(["audit", "plan.yaml"], moved).status).toBe(0);
});

test("scores inside an input go with it to a copy", async () => {
  const { root, audit } = await lockedWithTable("data/scores.csv");
  const copy = freshPath("copy");
  cpSync(join(root, "data"), copy, { recursive: true });
  rmSync(join(root, "data"), { recursive: true });
  expect(discrepancies(await audit({ inputs: [copy] }))).toEqual([]);
});

test("a plan without the key is hashed without it", async () => {
  const plan = await loadPlan(study(RUN, planWith()).file);
  expect(JSON.stringify(canonicalPlan(plan))).not.toContain("heldOutScores");
});

test("init writes the scores' path from the plan's folder", async () => {
  const root = folder({ ...under("data", RUN), "scores.csv": SCORES });
  const file = join(root, "plan.yaml");
  await initPlan(join(root, "data"), file, { heldOutScores: join(root, "scores.csv") });
  expect(read(file)).toMatch(/heldOutScores: "?scores\.csv/);
  expect((await runPlan(await loadPlan(file))).heldOut).toEqual(["test"]);
});
