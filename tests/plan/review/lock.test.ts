import { createHash } from "node:crypto";
import { cpSync, existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { auditPlan } from "../../../src/index.js";
import { statementOf } from "../../../src/review/statement.view.js";
import { provenanceBlocks } from "../../../src/report/sections/provenance-blocks.js";
import { refusal, warning } from "../../support/checks.js";
import { folder, freshPath, read } from "../../support/files.js";
import { basePlan, DATA, discrepancies, study } from "../../support/review.js";

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
const all = (status: string) =>
  Object.fromEntries(["H1", "H2", "H3", "repair", "gain"].map((id) => [id, status]));
const MORE = `${DATA["outcomes.csv"]}a,t9,1\n`;

// Deposited hashes must hold for every later release.
test("the hashes are of the documented texts", async () => {
  const { planHash, lock } = await study(DATA, {
    version: 1,
    inputs: ["./data/"],
    analyses: [{ kind: "spread", id: "s" }],
  }).lock();
  expect(planHash).toBe(
    sha256(
      '{"alpha":0.05,"analyses":[{"id":"s","kind":"spread"}],"bootstrap":"none",' +
        '"inputs":[{"errors":"omit","passAt":1,"path":"data","repeats":"majority"}],' +
        '"nonViable":"unchanged","resamples":10000,"seed":1,"version":1}',
    ),
  );
  const listing = Object.keys(DATA)
    .sort()
    .map((name) => `${sha256(DATA[name])}  ${name}\n`);
  expect(lock.entries[0].inputs).toMatchObject([
    { input: "data", fileCount: 3, sha256: sha256(listing.join("")) },
  ]);
});

function reversed(value) {
  if (Array.isArray(value)) return value.map(reversed);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, reversed(item)]);
  return Object.fromEntries(entries.reverse());
}

test.each([
  ["comments, a BOM and CRLF", `\uFEFF# A note\n${stringify(basePlan())}`.replaceAll("\n", "\r\n")],
  ["JSON with its keys reversed", JSON.stringify(reversed(basePlan()))],
  [
    "defaults spelt out",
    stringify({
      ...basePlan(),
      seed: 1,
      alpha: 0.05,
      inputs: [{ path: "./data/", errors: "omit" }],
    }),
  ],
  ["a level as a list", stringify(basePlan()).replaceAll("arm: x", "arm: [x]")],
  [
    "a family in another order",
    stringify({ ...basePlan(), families: [{ hypotheses: ["H2", "H1"], adjust: "holm" }] }),
  ],
  [
    "settings for a figure",
    stringify({ ...basePlan(), figures: [{ id: "figure-2", columns: 1 }] }),
  ],
])("reformatting raises nothing: %s", async (_, text) => {
  const trial = study();
  const { planHash } = await trial.lock();
  const results = await trial.store();
  trial.write("plan.yaml", text);
  expect(await trial.lock()).toMatchObject({ action: "unchanged", planHash });
  expect(discrepancies(await trial.audit({ results, expect: planHash }))).toEqual([]);
});

test("nor does reordering the keys of the lock and of the results", async () => {
  const trial = study();
  const { planHash } = await trial.lock();
  const results = await trial.store();
  for (const name of ["plan.lock.json", "results.json"])
    trial.write(name, JSON.stringify(reversed(JSON.parse(read(trial.root, name)))));
  expect(discrepancies(await trial.audit({ results, expect: planHash }))).toEqual([]);
  expect(await trial.labels()).toEqual(all("pre-specified"));
});

test("moving the folder, or the data, raises nothing", async () => {
  const trial = study();
  const { planHash } = await trial.lock();
  await trial.store();
  const moved = freshPath("moved");
  const data = freshPath("download");
  renameSync(trial.root, moved);
  const audit = (options = {}) =>
    auditPlan(join(moved, "plan.yaml"), { results: moved, expect: planHash, ...options });
  expect(discrepancies(await audit())).toEqual([]);
  renameSync(join(moved, "data"), data);
  expect(discrepancies(await audit())).toMatchObject([{ kind: "rerun" }]);
  const found = await audit({ inputs: [data] });
  expect(discrepancies(found)).toEqual([]);
  expect(found.checks.filter(({ skipped }) => skipped)).toHaveLength(1);
  expect(found.checks.at(-2).note).toContain("data is now download");
});

test("a plan locks before its data exists, and the data is recorded later without an amendment", async () => {
  const trial = study({});
  const first = await trial.lock();
  expect(first).toMatchObject({
    action: "locked",
    warnings: [],
    lock: { entries: [{ inputs: [] }] },
  });
  cpSync(folder(DATA), join(trial.root, "data"), { recursive: true });
  const results = await trial.store();
  expect((await trial.audit()).checks.find(({ name }) => name.includes("data")).skipped).toMatch(
    /no data/,
  );
  const second = await trial.lock();
  expect(second).toMatchObject({ action: "data-recorded", planHash: first.planHash });
  expect(JSON.stringify(statementOf(second.lock))).toContain("Data recorded after the first lock");
  expect(await trial.labels()).toEqual(all("pre-specified"));
  expect(await trial.audit({ results })).toMatchObject({ passed: true, amendments: [] });
  trial.write("data/outcomes.csv", MORE);
  expect(await trial.labels()).toEqual(all("exploratory"));
});

test("data that is still being collected can be left unrecorded", async () => {
  const trial = study();
  await trial.lock({ data: false });
  trial.write("data/outcomes.csv", MORE);
  expect(await trial.labels()).toEqual(all("pre-specified"));
});

test("data that can't be read is not recorded, with a warning", async () => {
  const locked = await study({ "revisions.csv": DATA["revisions.csv"] }).lock();
  expect(warning(locked, "data-not-locked")).toMatch(/Lock again/);
  expect(locked.lock.entries[0].inputs).toEqual([]);
});

test("a change needs an amendment, which keeps the earlier version and labels what it touches", async () => {
  const trial = study();
  expect(await trial.labels()).toEqual(all("exploratory"));
  const first = await trial.lock();
  expect(await trial.labels()).toEqual(all("pre-specified"));

  trial.change((plan) => (plan.hypotheses[0].alternative = "less"));
  expect(await refusal(trial.lock())).toMatch(/side of hypothesis H1 changed.*--amend/);
  expect(warning(await trial.run(), "lock-differs")).toMatch(/side of hypothesis H1/);
  // H2's adjusted p depends on H1.
  expect(await trial.labels()).toEqual({
    ...all("pre-specified"),
    H1: "exploratory",
    H2: "exploratory",
  });

  const { lock } = await trial.lock({ amend: "Wrong side" });
  expect(lock.entries).toMatchObject([
    JSON.parse(JSON.stringify(first.lock.entries[0])),
    { reason: "Wrong side", previous: first.lock.entries[0].hash },
  ]);
  expect(await trial.labels()).toEqual({ ...all("pre-specified"), H1: "amended", H2: "amended" });
  expect(await trial.audit({ expect: first.planHash })).toMatchObject({
    passed: true,
    amendments: [
      { reason: "Wrong side", changes: [{ kind: "side", before: "greater", after: "less" }] },
    ],
  });
  expect(JSON.stringify(provenanceBlocks(await trial.run()))).toContain("Wrong side");
  expect(JSON.stringify(statementOf(lock))).toContain(`the hash before it was ${first.planHash}`);
});

test.each([
  ["the seed", (plan) => (plan.seed = 2), all("exploratory")],
  ["the title", (plan) => (plan.title = "Another"), all("pre-specified")],
  [
    "a new analysis",
    (plan) => plan.analyses.push({ id: "new", kind: "spread" }),
    { ...all("pre-specified"), new: "exploratory" },
  ],
  [
    "a smaller family",
    (plan) => plan.families[0].hypotheses.pop(),
    { ...all("pre-specified"), H1: "exploratory", H2: "exploratory" },
  ],
])("labels after %s", async (_, edit, labels) => {
  const trial = study();
  await trial.lock();
  trial.change(edit);
  expect(await trial.labels()).toEqual(labels);
});

test("changed data needs an amendment too", async () => {
  const trial = study();
  await trial.lock();
  trial.write("data/outcomes.csv", MORE);
  expect(await refusal(trial.lock())).toMatch(/outcomes\.csv/);
  await trial.lock({ amend: "A late result" });
  expect(await trial.labels()).toEqual(all("amended"));
});

test("a run records its provenance", async () => {
  const trial = study();
  const { planHash, lock } = await trial.lock();
  const [{ inputs, hash, tool }] = lock.entries;
  expect(await trial.run()).toMatchObject({
    tool: { version: tool },
    options: { seed: 1 },
    provenance: { planHash, inputs, node: process.version, lock: { hash, dataExisted: true } },
  });
});

test("what makes no sense is refused, and writes nothing", async () => {
  const trial = study();
  expect(await refusal(trial.lock({ amend: "Why" }))).toMatch(/not locked yet/);
  expect(await refusal(trial.lock({ inputs: [join(trial.root, "typo")] }))).toMatch(
    /typo.*--input/,
  );
  expect(existsSync(join(trial.root, "plan.lock.json"))).toBe(false);
  await trial.lock();
  const written = read(trial.root, "plan.lock.json");
  expect(await refusal(trial.lock({ amend: "Why" }))).toMatch(/nothing has changed/);
  expect(await refusal(trial.lock({ amend: " " }))).toMatch(/reason is empty/);
  expect(read(trial.root, "plan.lock.json")).toBe(written);
  trial.editJson("plan.lock.json", (lock) => (lock.lockVersion = 2));
  expect(await refusal(trial.lock())).toMatch(/Upgrade/);
});
