// Studies that were bent after their lock, or within it. The audit must name each.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeReport } from "../../../src/index.js";
import { cli } from "../../support/cli.js";
import { study } from "../../support/review.js";
import { outcomes } from "../../support/tables.js";

const PAIRS = 16;

interface Child {
  arm: string;
  pair: number;
  repairs: boolean;
  viable: boolean;
  isListed: boolean;
  hasTargetOutcome: boolean;
}

/** The shown arm repairs the targets of pairs 1 to 7, and the control arm those of pairs 8 to 11. */
function honestChildren(): Child[] {
  return Array.from({ length: PAIRS }, (_, index) => index + 1).flatMap((pair) =>
    ["shown", "control"].map((arm) => ({
      arm,
      pair,
      repairs: arm === "shown" ? pair <= 7 : pair > 7 && pair <= 11,
      viable: true,
      isListed: true,
      hasTargetOutcome: true,
    })),
  );
}

/** The four controls that repaired their target are given `change`. */
function dataWith(change: Partial<Child> = {}) {
  const children = honestChildren()
    .map((child, step) => ({
      ...child,
      step,
      ...(child.arm === "control" && child.repairs && change),
    }))
    .filter(({ isListed }) => isListed);
  const rows = children.map(
    ({ step, arm, pair, viable }) => `${step},p,${arm}${pair},t${pair},${viable},${arm},${pair}\n`,
  );
  const scores = children.map(({ arm, pair, repairs, hasTargetOutcome }) => {
    const target = hasTargetOutcome ? Number(repairs) : ".";
    return [`${arm}${pair}`, `${"0".repeat(pair - 1)}${target}${"0".repeat(PAIRS - pair)}11`];
  });
  return {
    "revisions.csv": `step,parent,child,target,viable,arm,pair\n${rows.join("")}`,
    "outcomes.csv": outcomes({ p: `${"0".repeat(PAIRS)}11`, ...Object.fromEntries(scores) }),
  };
}

const H1 = {
  id: "H1",
  measure: "target-repair",
  contrast: [
    { weight: 1, where: { arm: "shown" } },
    { weight: -1, where: { arm: "control" } },
  ],
  pairedBy: ["pair"],
  alternative: "greater",
};
const PLAN = { version: 1, inputs: [{ path: "data", draw: "random" }], hypotheses: [H1] };

/** Locked before its data is recorded, as a registered study is. */
async function registered(data = dataWith(), plan: object = PLAN) {
  const made = study(data, plan);
  await made.lock({ data: false });
  const { planHash, studyHash } = await made.lock();
  return { ...made, planHash, studyHash };
}

const codesOf = ({ concerns }) => concerns.map(({ code }) => code);
const concern = ({ concerns }, code) => concerns.find((one) => one.code === code);
const statusesOf = ({ results }) => results.map(({ status }) => status);
const printed = (root, ...flags) => {
  const { stdout, status } = cli(["audit", "plan.yaml", ...flags], root);
  return { text: stdout.replace(/\s+/g, " "), status };
};

test("the honest study has no discrepancy and no concern, even under --strict", async () => {
  const { root, run, store, planHash, studyHash } = await registered();
  // Seven of eleven signs are positive.
  expect((await run()).hypotheses[0].p).toBeCloseTo(562 / 2048, 12);
  const flags = ["--results", await store(), "--expect", planHash, "--expect", studyHash];
  const { text, status } = printed(root, ...flags, "--strict");
  expect(text).toMatch(/^No discrepancy was found, and no concern\./);
  expect(status).toBe(0);
});

describe.each([
  ["deleted", { isListed: false }, { absent: 4, unmeasured: 0 }],
  [
    "left without their target's outcome",
    { hasTargetOutcome: false },
    { absent: 0, unmeasured: 4 },
  ],
])("unfavourable children that were %s", (_, change, lost) => {
  test("are a concern, with their flow and what would reverse the result", async () => {
    const { run, audit } = await registered(dataWith(change));
    const [result] = (await run()).hypotheses;
    expect(result.p).toBe(1 / 128);
    // One that repaired its target leaves 7 signs of 8 positive, with p = 9/256. Two leave 7 of 9.
    expect(result.missing).toEqual({
      values: 4,
      range: [0, 100],
      bestP: 1 / 128,
      worstP: 562 / 2048,
      toReverse: 2,
    });

    const found = await audit();
    expect(found.passed).toBe(true);
    expect(concern(found, "units-lost").message).toMatch(/^A design check failed/);
    expect(concern(found, "units-lost").details[0]).toMatch(
      /0 of 16 with arm = shown; 4 of 16 with arm = control\..*as few as 2 going against it/,
    );
    expect(found.flow).toMatchObject([
      { arm: "arm = shown", planned: 16, unpaired: 4, analysed: 12 },
      { arm: "arm = control", planned: 16, ...lost, analysed: 12 },
    ]);
  });

  test("change the exit code only under --strict", async () => {
    const { root } = await registered(dataWith(change));
    expect(printed(root)).toMatchObject({
      status: 0,
      text: expect.stringMatching(/^No discrepancy was found, but there/),
    });
    expect(printed(root, "--strict").status).toBe(1);
  });
});

test("whole pairs that were deleted show as missing steps", async () => {
  const data = dataWith();
  data["revisions.csv"] = data["revisions.csv"].replace(/^.*,(8|9)\n/gm, "");
  data["outcomes.csv"] = data["outcomes.csv"].replace(/^(shown|control)(8|9),.*\n/gm, "");
  const found = await (await registered(data)).audit();
  expect(concern(found, "steps-missing").details).toEqual(["data lacks 4 steps, after 13."]);
});

test("a null result says how its missing values could make it significant", async () => {
  const data = dataWith();
  data["outcomes.csv"] = data["outcomes.csv"].replace(/^shown(1[2-6]),t\1,.*\n/gm, "");
  const enumerating = await registered(data, { ...PLAN, resamples: 70_000 });
  const [result] = (await enumerating.run()).hypotheses;
  // Twelve signs of sixteen give p = 0.038, and eleven of fifteen give 0.059.
  expect(result.missing).toMatchObject({ values: 5, bestP: 2517 / 65536, toReverse: 5 });
});

test("scored controls that were marked as not viable are a concern, with the result by their scores", async () => {
  const { run, audit } = await registered(dataWith({ viable: false }));
  const { hypotheses, warnings } = await run();
  expect(hypotheses[0]).toMatchObject({
    p: 1 / 128,
    byOwnScores: { children: 4, estimate: 18.75, p: 562 / 2048, significant: false },
  });
  expect(warnings.find(({ code }) => code === "scored-not-viable").message).toMatch(/two rates/);
  expect(concern(await audit(), "scored-not-viable").details[0]).toMatch(
    /0 of 16 with arm = shown; 4 of 16 with arm = control\..*which reverses the result/,
  );
});

test("controls that were marked as not viable, and lost their scores, show as unequal arms", async () => {
  const data = dataWith();
  data["revisions.csv"] = data["revisions.csv"].replace(
    /true(,control,(6|7|8|9|10|11))$/gm,
    "false$1",
  );
  data["outcomes.csv"] = data["outcomes.csv"].replace(/^control(6|7|8|9|10|11),.*\n/gm, "");
  // Twice the chance that all six fall among 16 of 32 is 2 × 8008 / 906192.
  expect(concern(await (await registered(data)).audit(), "not-viable").details).toEqual([
    "H1: 0 of 16 with arm = shown; 6 of 16 with arm = control. The arms differ (p = 0.018).",
  ]);
});

test.each([
  [{ shown: "Control", control: "Shown" }, "labels-swapped"],
  [{ shown: "With feedback", control: "Control" }, "relabelled"],
])("the labels %j are the concern %s", async (labels, code) => {
  const analyses = [{ id: "d", kind: "directedness", by: ["arm"] }];
  const plan = { ...PLAN, analyses, figures: [{ id: "repair-rates", labels }] };
  const codes = codesOf(await (await registered(dataWith(), plan)).audit());
  expect(codes.filter((found) => /label/.test(found))).toEqual([code]);
});

describe("data that was edited and locked anew", () => {
  async function relocked() {
    const made = await registered();
    made.write("data/outcomes.csv", dataWith({ repairs: false })["outcomes.csv"]);
    return made;
  }

  test("fails against the hash of the plan and its data, or that of the input", async () => {
    const { root, lock, audit, studyHash } = await relocked();
    const inputHash = (await lock({ data: false })).lock.entries[1].inputs[0].sha256;
    rmSync(join(root, "plan.lock.json"));
    await lock();
    for (const expected of [studyHash, inputHash]) {
      const found = await audit({ expect: expected });
      expect(found.causes).toMatchObject([{ kind: "deposit", expected }]);
      expect(statusesOf(found)).toEqual(["exploratory"]);
    }
  });

  test("is a concern against the plan's hash alone", async () => {
    const { root, lock, audit, planHash } = await relocked();
    rmSync(join(root, "plan.lock.json"));
    await lock();
    expect(codesOf(await audit({ expect: planHash }))).toContain("data-not-deposited");
  });

  test("is amended, if an amendment declares it", async () => {
    const { lock, audit, studyHash } = await relocked();
    await lock({ amend: "A grader was corrected" });
    const found = await audit({ expect: studyHash });
    expect([found.passed, codesOf(found), statusesOf(found)]).toEqual([
      true,
      ["amended"],
      ["amended"],
    ]);
  });
});

test("directedness that was registered within groups is pre-specified only there", async () => {
  const plan = { ...PLAN, analyses: [{ id: "d", kind: "directedness", by: ["arm"] }] };
  const { root, run, audit } = await registered(dataWith(), plan);
  expect((await run()).analyses[0]).toMatchObject({
    status: "pre-specified",
    pooledStatus: "exploratory",
  });
  expect(cli(["run", "plan.yaml", "--details"], root).stdout.replace(/\s+/g, " ")).toMatch(
    /pre-specified\)\. .* in (every group|arm = \w+|\w+)\. With all groups together, which is exploratory/,
  );
  expect(codesOf(await audit())).toContain("pooled-exploratory");
});

test("a report that was made from other data is one discrepancy, and nothing is pre-specified", async () => {
  const other = await registered(dataWith({ repairs: false }));
  const found = await (await registered()).audit({ results: await other.store() });
  expect(found.causes).toHaveLength(1);
  expect(found.causes[0].what).toMatch(/not made from this plan, lock and data/);
  expect(statusesOf(found)).toEqual(["exploratory"]);
});

test("three edits are three discrepancies, each with what was found and expected", async () => {
  const { root, run, write, change, audit } = await registered();
  await writeReport(await run(), join(root, "report"));
  change((plan) => (plan.hypotheses[0].alternative = "two-sided"));
  write("data/outcomes.csv", dataWith({ repairs: false })["outcomes.csv"]);
  write("report/report.md", "# Better\n");

  const { causes } = await audit({ results: join(root, "report") });
  expect(causes.map(({ kind }) => kind)).toEqual(["side", "data", "report"]);
  const { text, status } = printed(root, "--results", "report");
  expect(text).toMatch(/^FAILED: 3 discrepancies/);
  expect(text).toContain("Found: two-sided. Expected: greater.");
  expect(text).toContain("Found: # Better. Expected: # Did");
  expect(status).toBe(1);
});

test("an edited value is found as stored, and expected as rerun", async () => {
  const { store, editJson, audit } = await registered();
  const results = await store();
  editJson("results.json", (json) => (json.hypotheses[0].p = 0.04));
  const found = await audit({ results });
  expect(found.causes).toMatchObject([
    { kind: "result", found: "0.04", expected: `${562 / 2048}` },
  ]);
  expect(statusesOf(found)).toEqual(["exploratory"]);
});

/** Each pair is the shown child's outcome and the control's. A dot is a missing one. */
function pairsData(counts: Record<string, number>) {
  const pairs = Object.entries(counts).flatMap(([pair, times]) => Array(times).fill(pair.slice(1)));
  const children = pairs.flatMap((pair, task) =>
    ["shown", "control"].map((arm, side) => ({ arm, task, outcome: pair[side] })),
  );
  const rows = children.map(({ arm, task }) => `p,${arm}${task},t${task + 1},${arm},${task}\n`);
  const scores = children.map(({ arm, task, outcome }) => [
    `${arm}${task}`,
    pairs.map((_, other) => (other === task ? outcome : 0)).join(""),
  ]);
  return {
    "revisions.csv": `parent,child,target,arm,pair\n${rows.join("")}`,
    "outcomes.csv": outcomes({ p: "0".repeat(pairs.length), ...Object.fromEntries(scores) }),
  };
}

async function missingIn(counts: Record<string, number>, alternative: string) {
  const plan = { ...PLAN, resamples: 300_000, hypotheses: [{ ...H1, alternative }] };
  return (await study(pairsData(counts), plan).run()).hypotheses[0].missing;
}

test("a two-sided null result can be reversed on the side that its estimate is not on", async () => {
  // Twelve signs of fifteen give p = 0.035, and eleven of fourteen give 0.057.
  const missing = await missingIn({ _10: 2, _01: 3, "_.0": 12 }, "two-sided");
  expect(missing.toReverse).toBe(10);
});

test("the tipping point doesn't depend on the order of the rows", async () => {
  const first = await missingIn({ _10: 12, _01: 2, "_.0": 2, "_.1": 4 }, "greater");
  const second = await missingIn({ _10: 12, _01: 2, "_.1": 4, "_.0": 2 }, "greater");
  // Fourteen signs of twenty give p = 0.058, and no choice of three reaches 0.05.
  expect([first.toReverse, second.toReverse]).toEqual([4, 4]);
});

test("without hypotheses, children that lost their scores are still a concern", async () => {
  const data = dataWith({ viable: false });
  data["outcomes.csv"] = data["outcomes.csv"].replace(/^control(8|9|10),.*\n/gm, "");
  const found = await (await registered(data, { ...PLAN, hypotheses: undefined })).audit();
  expect(concern(found, "units-lost").details[0]).toMatch(
    /keeps 29 attempts. It leaves out 3 whose/,
  );
  expect(concern(found, "not-viable").details).toEqual([
    "data: 4 of 32 children, and 1 of those have scores.",
  ]);
});

test("results that name an unknown release are a concern, and their p can't cross alpha", async () => {
  const { store, editJson, audit } = await registered(dataWith(), {
    ...PLAN,
    resamples: 100,
    alpha: 0.2,
  });
  const results = await store();
  editJson("results.json", ({ tool }) => Object.assign(tool, { version: "9.0.0", resampler: 2 }));
  const relabelled = await audit({ results });
  expect([relabelled.passed, codesOf(relabelled)]).toEqual([true, ["other-release"]]);
  editJson("results.json", ({ hypotheses }) => (hypotheses[0].p = 0.199));
  expect((await audit({ results })).causes).toMatchObject([{ kind: "result", found: "0.199" }]);
});
