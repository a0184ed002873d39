// A plan that release 0.1.0 locked, or results that it stored, keep their bootstrap.
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { auditPlan, checkClaims, loadPlan, lockPlan, runPlan } from "../../src/index.js";
import { claimsDocument } from "../../src/review/claims/claims.view.js";
import { statementOf } from "../../src/review/statement.view.js";
import { refusal } from "../support/checks.js";
import { read } from "../support/files.js";
import { discrepancies, study } from "../support/review.js";
import { copyOfFiles } from "./releases.js";

/** A copy of one of the plans that the release locked. Neither names a bootstrap. */
function released(name: "bare" | "plan") {
  const root = copyOfFiles("release-0.1.0");
  const file = join(root, `${name}.yaml`);
  const lockFile = join(root, `${name}.lock.json`);
  const text = read(file);
  return {
    root,
    file,
    lockFile,
    planHash: JSON.parse(read(lockFile)).entries.at(-1).planHash,
    rewrite: (addedLines: string) => writeFileSync(file, text + addedLines),
    run: async () => runPlan(await loadPlan(file)),
  };
}

test("a new lock's hash tells the default intervals from a bootstrap", async () => {
  const trial = study();
  const { planHash } = await trial.lock();
  expect((await trial.run()).options.bootstrap).toBe("none");
  trial.change((plan) => (plan.bootstrap = "none"));
  expect(await trial.lock()).toMatchObject({ action: "unchanged", planHash });
  trial.change((plan) => (plan.bootstrap = "percentile"));
  expect(discrepancies(await trial.audit())).toMatchObject([
    { kind: "intervals", before: "none", after: "percentile" },
  ]);
  expect((await trial.labels()).H1).toBe("exploratory");
});

test("a released lock keeps its hash and its bootstrap, and its statement says so", async () => {
  const { file, planHash, run } = released("bare");
  const locked = await lockPlan(file);
  expect(locked).toMatchObject({ action: "unchanged", planHash });
  expect(JSON.stringify(statementOf(locked.lock))).toContain("keeps its percentile bootstrap");
  const { options, provenance, analyses } = await run();
  expect([options.bootstrap, provenance.planHash]).toEqual(["percentile", planHash]);
  expect(analyses[0].status).toBe("pre-specified");
});

test("so does every copy of the plan", async () => {
  const { root, file, lockFile } = released("bare");
  copyFileSync(file, join(root, "copy.yml"));
  copyFileSync(lockFile, join(root, "copy.lock.json"));
  const plan = await loadPlan(file);
  const copies = [
    await loadPlan(join(root, "copy.yml")),
    { ...plan, bootstrap: undefined },
    structuredClone(plan),
    JSON.parse(JSON.stringify(plan)),
  ];
  for (const copy of copies) expect((await runPlan(copy)).options.bootstrap).toBe("percentile");
});

test("it keeps them through an amendment, until one asks for the default intervals", async () => {
  const { file, planHash, rewrite, run } = released("bare");
  rewrite("title: Another title\n");
  await lockPlan(file, { amend: "A title" });
  expect((await run()).options.bootstrap).toBe("percentile");

  rewrite("title: Another title\nbootstrap: none\n");
  expect(await refusal(lockPlan(file))).toMatch(/method for intervals/);
  const { lock } = await lockPlan(file, { amend: "Intervals that hold their level" });
  expect(JSON.stringify(statementOf(lock))).not.toContain("keeps its");
  rewrite("title: Another title\n");
  expect((await run()).options.bootstrap).toBe("none");
  const audit = await auditPlan(file, { expect: planHash });
  expect(audit.passed).toBe(true);
  expect(audit.results[0].status).toBe("amended");
});

test("a new lock that is edited to look released keeps nothing", async () => {
  const trial = study();
  await trial.lock();
  trial.editJson("plan.lock.json", ({ entries: [entry] }) => {
    entry.tool = "0.1.0";
    entry.plan.bootstrap = "percentile";
  });
  expect((await trial.run()).options.bootstrap).toBe("none");
});

test("without its lock, the release's hash is explained, and a new lock doesn't bear it out", async () => {
  const { file, lockFile, planHash, rewrite } = released("bare");
  rmSync(lockFile);
  const { checks } = await auditPlan(file, { expect: planHash });
  expect(checks[1]).toMatchObject({ discrepancies: [] });
  expect(checks[1].note).toContain("bootstrap: percentile");

  await lockPlan(file);
  expect(discrepancies(await auditPlan(file, { expect: planHash }))).toMatchObject([
    { kind: "deposit", what: expect.stringContaining("bootstrap: percentile") },
  ]);
  rewrite("bootstrap: percentile\n");
  await lockPlan(file, { amend: "As deposited" });
  expect((await auditPlan(file, { expect: planHash })).passed).toBe(true);
});

test("without their lock, released results are rerun with their own bootstrap", async () => {
  const { root, file, lockFile, planHash } = released("plan");
  rmSync(lockFile);
  const results = JSON.parse(read(root, "results.json"));
  delete results.provenance.lock;
  for (const result of [...results.hypotheses, ...results.analyses]) result.status = "exploratory";
  writeFileSync(join(root, "results.json"), JSON.stringify(results));
  const audit = await auditPlan(file, { results: root });
  expect(audit.planHash).toBe(planHash);
  expect(discrepancies(audit)).toMatchObject([{ what: expect.stringContaining("no lock") }]);
});

test("claims of a bootstrap interval hold while the plan leaves the method open, and say so", async () => {
  const trial = study();
  trial.change((plan) => (plan.bootstrap = "percentile"));
  const [low, high] = (await trial.run()).pooled.netChange.interval;
  const numbers = {
    low: { printed: low.toFixed(1), result: "pooled.netChange.interval[0]" },
    high: { printed: high.toFixed(1), result: "pooled.netChange.interval[1]" },
  };
  const claims = { version: 1, plan: "plan.yaml", claims: [{ id: "gain", numbers }] };
  trial.write("claims.json", JSON.stringify(claims));
  const check = () => checkClaims(join(trial.root, "claims.json"));
  expect(await check()).not.toHaveProperty("note");

  trial.change(() => {});
  const open = await check();
  expect(open.totals.reproduced).toBe(2);
  expect(JSON.stringify(claimsDocument(open))).toContain("Add bootstrap: percentile");
  await trial.lock();
  expect((await check()).passed).toBe(false);
});
