import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkClaims, initClaims } from "../../../src/index.js";
import { cli } from "../../support/cli.js";
import { folder, read } from "../../support/files.js";
import { basePlan, DATA, study } from "../../support/review.js";

test("a starter passes as it stands, from another folder, and fails once a number is changed", () => {
  const trial = study();
  const file = "paper/claims.yaml";
  expect(cli(["check", file, "--init", "plan.yaml"], trial.root).status).toBe(0);
  const check = () => JSON.parse(cli(["check", file, "--json"], trial.root).stdout);
  const { numbers, totals, draws } = check();
  expect(draws.resamples).toBe("same");
  expect(totals.reproduced).toBe(numbers.length);
  expect(numbers.map(({ claim, name }) => `${claim}.${name}`)).toEqual(
    expect.arrayContaining(["H1.estimate", "H1.pAdjusted", "repair.p", "gain.low"]),
  );

  trial.write(file, read(trial.root, file).replace(/(pAdjusted: \{ printed: )[\d.]+/, "$10.048"));
  expect(check().totals.inconsistent).toBe(1);
});

test("a starter passes whatever the groups are called", async () => {
  const levels = ['"a, ""b"" [c]: #d"', "007", "été"];
  const revisions = DATA["revisions.csv"].replace(
    /,(\d)\n/g,
    (_, pair) => `,${levels[pair - 1]}\n`,
  );
  const plan = { ...basePlan(), title: 'A "title": #1', by: ["pair"] };
  const trial = study({ ...DATA, "revisions.csv": revisions }, plan);
  const file = join(trial.root, "claims.yaml");
  await initClaims(trial.file, file);
  const { numbers, totals } = await checkClaims(file);
  expect(totals.reproduced).toBe(numbers.length);
  for (const level of ['a, "b" [c]: #d', "007", "été"]) {
    expect(
      numbers.some(({ about }) => about.includes(level)),
      level,
    ).toBe(true);
  }
});

test("a starter of several simulated runs passes, with the gain and each Holm p", async () => {
  const root = folder({
    "plan.yaml": `version: 1
resamples: 200
inputs: [{ simulate: { preset: archive, runs: 2, attempts: 40 } }]
analyses: [{ id: gain, kind: gain }, { id: spread, kind: spread }]`,
  });
  await initClaims(join(root, "plan.yaml"), join(root, "claims.yaml"));
  const { numbers, totals } = await checkClaims(join(root, "claims.yaml"));
  expect(totals.reproduced).toBe(numbers.length);
  expect(numbers.filter(({ name }) => name === "pAdjusted")).toHaveLength(4);
  expect(read(root, "claims.yaml")).toContain("# The data is simulated.");
});

test.each([
  [["plan.yaml", "--init", "plan.yaml"], /already exists/],
  [["new.json", "--init", "plan.yaml"], /\.yaml/],
  [["new.yaml", "--init", "absent.yaml"], /absent.yaml/],
  [["new.yaml", "--init", "plan.yaml", "--out", "page"], /--out/],
  [["new.yaml", "--plan", "plan.yaml"], /--plan.*manuscript/],
])("check %j is refused, and writes nothing", (args, message) => {
  const { root, file } = study();
  const plan = read(file);
  const { status, stderr } = cli(["check", ...args], root);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(read(file)).toBe(plan);
  expect(existsSync(join(root, "new.yaml"))).toBe(false);
});
