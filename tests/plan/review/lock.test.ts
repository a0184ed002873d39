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
      '{"alpha":0.05,"analyses":[{"id":"s","kind":"spread"}],"bootstrap":"percentile",' +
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

const reversed = (value) =>
  Array.isArray(value)
    ? value.map(reversed)
    : typeof value === "object" && value !== null
      ? Object.fromEntries(
          Object.entries(value)
            .map(([key, own]) => [key, reversed(own)])
            .reverse(),
        )
      : value;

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
  const own = study();
  const { planHash } = await own.lock();
  const results = await own.store();
  own.write("plan.yaml", text);
  expect(await own.lock()).toMatchObject({ action: "unchanged", planHash });
  expect(discrepancies(await own.audit({ results, expect: planHash }))).toEqual([]);
});

test("nor does reordering the keys of the lock and of the results", async () => {
  const own = study();
  const { planHash } = await own.lock();
  const results = await own.store();
  for (const name of ["plan.lock.json", "results.json"])
    own.write(name, JSON.stringify(reversed(JSON.parse(read(own.root, name)))));
  expect(discrepancies(await own.audit({ results, expect: planHash }))).toEqual([]);
  expect(await own.labels()).toEqual(all("pre-specified"));
});

test("moving the folder, or the data, raises nothing", async () => {
  const own = study();
  const { planHash } = await own.lock();
  await own.store();
  const moved = freshPath("moved");
  const data = freshPath("download");
  renameSync(own.root, moved);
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
  const own = study({});
  const first = await own.lock();
  expect(first).toMatchObject({
    action: "locked",
    warnings: [],
    lock: { entries: [{ inputs: [] }] },
  });
  cpSync(folder(DATA), join(own.root, "data"), { recursive: true });
  const results = await own.store();
  expect((await own.audit()).checks.find(({ name }) => name.includes("data")).skipped).toMatch(
    /no data/,
  );
  const second = await own.lock();
  expect(second).toMatchObject({ action: "data-recorded", planHash: first.planHash });
  expect(JSON.stringify(statementOf(second.lock))).toContain("Data recorded after the first lock");
  expect(await own.labels()).toEqual(all("pre-specified"));
  expect(await own.audit({ results })).toMatchObject({ passed: true, amendments: [] });
  own.write("data/outcomes.csv", MORE);
  expect(await own.labels()).toEqual(all("exploratory"));
});

test("data that is still being collected can be left unrecorded", async () => {
  const own = study();
  await own.lock({ data: false });
  own.write("data/outcomes.csv", MORE);
  expect(await own.labels()).toEqual(all("pre-specified"));
});

test("data that can't be read is not recorded, with a warning", async () => {
  const locked = await study({ "revisions.csv": DATA["revisions.csv"] }).lock();
  expect(warning(locked, "data-not-locked")).toMatch(/Lock again/);
  expect(locked.lock.entries[0].inputs).toEqual([]);
});

test("a change needs an amendment, which keeps the earlier version and labels what it touches", async () => {
  const own = study();
  expect(await own.labels()).toEqual(all("exploratory"));
  const first = await own.lock();
  expect(await own.labels()).toEqual(all("pre-specified"));

  own.change((plan) => (plan.hypotheses[0].alternative = "less"));
  expect(await refusal(own.lock())).toMatch(/side of hypothesis H1 changed.*--amend/);
  expect(warning(await own.run(), "lock-differs")).toMatch(/side of hypothesis H1/);
  // H2's adjusted p depends on H1.
  expect(await own.labels()).toEqual({
    ...all("pre-specified"),
    H1: "exploratory",
    H2: "exploratory",
  });

  const { lock } = await own.lock({ amend: "Wrong side" });
  expect(lock.entries).toMatchObject([
    JSON.parse(JSON.stringify(first.lock.entries[0])),
    { reason: "Wrong side", previous: first.lock.entries[0].hash },
  ]);
  expect(await own.labels()).toEqual({ ...all("pre-specified"), H1: "amended", H2: "amended" });
  expect(await own.audit({ expect: first.planHash })).toMatchObject({
    passed: true,
    amendments: [
      { reason: "Wrong side", changes: [{ kind: "side", before: "greater", after: "less" }] },
    ],
  });
  expect(JSON.stringify(provenanceBlocks(await own.run()))).toContain("Wrong side");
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
  const own = study();
  await own.lock();
  own.change(edit);
  expect(await own.labels()).toEqual(labels);
});

test("changed data needs an amendment too", async () => {
  const own = study();
  await own.lock();
  own.write("data/outcomes.csv", MORE);
  expect(await refusal(own.lock())).toMatch(/outcomes\.csv/);
  await own.lock({ amend: "A late result" });
  expect(await own.labels()).toEqual(all("amended"));
});

test("a run records its provenance", async () => {
  const own = study();
  const { planHash, lock } = await own.lock();
  const [{ inputs, hash, tool }] = lock.entries;
  expect(await own.run()).toMatchObject({
    tool: { version: tool },
    options: { seed: 1 },
    provenance: { planHash, inputs, node: process.version, lock: { hash, dataExisted: true } },
  });
});

test("what makes no sense is refused, and writes nothing", async () => {
  const own = study();
  expect(await refusal(own.lock({ amend: "Why" }))).toMatch(/not locked yet/);
  expect(await refusal(own.lock({ inputs: [join(own.root, "typo")] }))).toMatch(/typo.*--input/);
  expect(existsSync(join(own.root, "plan.lock.json"))).toBe(false);
  await own.lock();
  const written = read(own.root, "plan.lock.json");
  expect(await refusal(own.lock({ amend: "Why" }))).toMatch(/nothing has changed/);
  expect(await refusal(own.lock({ amend: " " }))).toMatch(/reason is empty/);
  expect(read(own.root, "plan.lock.json")).toBe(written);
  own.editJson("plan.lock.json", (lock) => (lock.lockVersion = 2));
  expect(await refusal(own.lock())).toMatch(/Upgrade/);
});
