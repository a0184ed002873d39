// An audit lists the values that release 0.1.0 got wrong, and excuses no other.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkClaims, loadPlan, runPlan } from "../../src/index.js";
import { hindsightOn } from "../../src/jobs/hindsight.js";
import { auditDocument } from "../../src/review/audit.view.js";
import { claimsDocument } from "../../src/review/claims/claims.view.js";
import { laterKeysIn } from "../../src/review/later-keys.js";
import { reproductionOf } from "../../src/review/reproduce.js";
import { read } from "../support/files.js";
import { DATA, discrepancies, study } from "../support/review.js";
import { outcomes } from "../support/tables.js";
import { copyOfFiles } from "./releases.js";

describe("the results that the release stored", async () => {
  const root = copyOfFiles("release-0.1.0");
  const storedText = read(root, "results.json");
  const plan = await loadPlan(join(root, "plan.yaml"));
  const rerun = await runPlan(plan);
  const hindsight = await hindsightOn(plan, rerun);

  function compared(edit: (stored) => unknown = () => {}) {
    const stored = JSON.parse(storedText);
    edit(stored);
    return reproductionOf(stored, rerun, hindsight);
  }

  test("have their bound in points corrected, with both values", () => {
    const { corrections, discrepancies } = compared();
    const { upperBound } = JSON.parse(storedText).pooled.directedness;
    expect(discrepancies).toEqual([]);
    expect(corrections).toContainEqual({
      path: "pooled.directedness.upperBound.points",
      release: "0.1.0",
      reason: expect.stringContaining("in points"),
      verified: false,
      changesSignificance: false,
      before: String(upperBound.points),
      after: String(rerun.pooled.directedness.upperBound.points),
    });
  });

  test.each([
    ["directedness.p", ({ pooled }) => (pooled.directedness.p = 0.01)],
    ["directedness.repaired", ({ pooled }) => pooled.directedness.repaired++],
    ["upperBound.oddsRatio", ({ pooled }) => (pooled.directedness.upperBound.oddsRatio = 2)],
    ["interpretation", ({ pooled }) => (pooled.directedness.interpretation = "descriptive")],
    ["spread.p", ({ pooled }) => (pooled.spread.p = 0.001)],
    ["netChange.meanPoints", ({ pooled }) => pooled.netChange.meanPoints++],
    ["hypotheses[H1].interval", ({ hypotheses }) => hypotheses[0].interval[0]++],
    ["hypotheses[H1].p", ({ hypotheses }) => delete hypotheses[0].p],
    ["hypotheses[H1].pAdjusted", ({ hypotheses }) => delete hypotheses[0].pAdjusted],
    // A result can't be hidden behind a reason.
    ["spread.reason", ({ pooled }) => (pooled.spread.reason = "No attempt has a target.")],
    ["noise.points", ({ analyses }) => analyses[8].runs[0].result.scoreChanges.noise.points++],
    ["sweep", ({ analyses }) => (analyses[9].runs[0].result.sweep[0].atMost += 0.01)],
    ["pooled.p", ({ analyses }) => (analyses[10].result.specifications[0].pooled.p = 0.01)],
  ])("can't have their %s edited unseen", (path, edit) => {
    expect(compared(edit).discrepancies).toMatchObject([{ what: expect.stringContaining(path) }]);
  });
});

const PLAN = {
  version: 1,
  inputs: ["data"],
  resamples: 200,
  bootstrap: "percentile",
  analyses: [{ id: "repair", kind: "directedness" }],
};

function dropLaterKeys(results): void {
  for (const way of [...laterKeysIn(results)]) {
    const { owner, key } = way.at(-1)!;
    Reflect.deleteProperty(owner, key);
  }
}

/** The audit of results that state this version, after an edit that stands for its fault. */
async function auditOfStored(trial, version: string, edit: (stored) => unknown) {
  await trial.lock();
  const results = await trial.store();
  trial.editJson("results.json", (stored) => {
    stored.tool.version = version;
    if (version === "0.1.0") dropLaterKeys(stored);
    edit(stored);
  });
  return trial.audit({ results });
}

const lowerBound = ({ pooled }) => (pooled.directedness.upperBound.points = 1.5);

test("an audit with corrections passes, and its page gives them", async () => {
  const audit = await auditOfStored(study(DATA, PLAN), "0.1.0", lowerBound);
  expect(audit.passed).toBe(true);
  expect(JSON.stringify(auditDocument(audit))).toContain("1 stored value could not be verified");
  expect(JSON.stringify(auditDocument(audit))).toMatch(
    /corrects 1 stored value.*upperBound\.points\. Stored: 1\.5\. Corrected: \d/,
  );
});

test.each([
  ["of a later release", "0.2.0", PLAN],
  ["with intervals that the release didn't have", "0.1.0", { ...PLAN, bootstrap: "none" }],
])("results %s get no corrections", async (_, version, plan) => {
  const audit = await auditOfStored(study(DATA, plan), version, lowerBound);
  expect(audit).toMatchObject({ passed: false, corrections: [] });
});

test("results that hold a later key are not the first release's", async () => {
  const audit = await auditOfStored(study(DATA, PLAN), "0.1.0", (stored) => {
    lowerBound(stored);
    stored.pooled.directedness.verdict = { answer: "yes" };
  });
  expect(audit.corrections).toEqual([]);
  expect(discrepancies(audit)[0].what).toContain("never wrote pooled.directedness.verdict");
});

test.each([
  [1, true],
  [2, false],
])(
  "a count of %i graded, where one score is full marks of 10, passes: %s",
  async (graded, passed) => {
    const data = { ...DATA, "outcomes.csv": DATA["outcomes.csv"].replace("a,t1,1", "a,t1,10") };
    const trial = study(data, { ...PLAN, inputs: [{ path: "data", passAt: 10 }] });
    const audit = await auditOfStored(
      trial,
      "0.1.0",
      ({ runs }) => (runs[0].contents.graded = graded),
    );
    expect(audit.passed).toBe(passed);
  },
);

test.each([
  ["retyped", "1.0", true],
  ["spelt alike", "1", false],
])("with ids %s, a count that differs is a correction: %s %s", async (_, child, passed) => {
  const data = {
    "revisions.csv": `parent,child,target\np,${child},t1\n`,
    "outcomes.csv": "agent,task,score\np,t1,0\np,t2,0\n1,t1,1\n1,t2,0\n",
  };
  const audit = await auditOfStored(study(data, PLAN), "0.1.0", (stored) => {
    stored.warnings = [];
    stored.pooled.directedness.repaired = 0;
  });
  expect(audit.passed).toBe(passed);
  expect(audit.corrections.map(({ verified }) => verified)).toEqual(passed ? [false] : []);
  expect(JSON.stringify(audit.checks).includes("leave no trace")).toBe(!passed);
});

test("every correction that changes significance is listed, and first", () => {
  const corrections = Array.from({ length: 20 }, (_, index) => ({
    path: `value${index}`,
    release: "0.1.0",
    reason: "A fault.",
    before: "1",
    after: "2",
    changesSignificance: index >= 10,
  }));
  const audit = {
    schemaVersion: 1 as const,
    passed: true,
    planHash: "",
    simulated: false,
    causes: [],
    concerns: [],
    flow: [],
    checks: [],
    amendments: [],
    results: [],
    corrections,
  };
  expect(JSON.stringify(auditDocument(audit))).toMatch(/value10\..*value19\..*value0\./);
});

function sharedDrawData(): Record<string, string> {
  const children = Array.from({ length: 12 }, (_, index) => `c${index}`);
  return {
    "revisions.csv": `parent,child,target\n${children.map((child) => `p,${child},t1\n`).join("")}`,
    "outcomes.csv": outcomes({
      p: "00000000",
      ...Object.fromEntries(
        children.map((child, index) => [child, index % 2 ? "11000000" : "00110000"]),
      ),
    }),
  };
}

// Six or more of twelve separate draws, each with the chance 1/4.
const P_OF_SEPARATE_DRAWS = 912_718 / 4 ** 12;

test("a p is corrected where revisions share their draws, but a count is not", async () => {
  const trial = study(sharedDrawData(), { ...PLAN, alpha: 0.1 });
  const audit = await auditOfStored(trial, "0.1.0", ({ pooled }) => {
    pooled.directedness.p = P_OF_SEPARATE_DRAWS;
    pooled.directedness.repaired = 7;
  });
  expect(audit.corrections).toMatchObject([
    {
      path: "pooled.directedness.p",
      reason: expect.stringContaining("share"),
      changesSignificance: true,
    },
  ]);
  expect(discrepancies(audit)).toMatchObject([{ what: expect.stringContaining("repaired") }]);
});

test("a pass by rounding corrects the values that its failure gives, and no others", async () => {
  const withScore = (score: string) => ({
    ...DATA,
    "outcomes.csv": DATA["outcomes.csv"].replace("a,t1,1", `a,t1,${score}`),
  });
  const failed = (await study(withScore("0"), PLAN).run()).pooled.directedness;
  const audit = await auditOfStored(
    study(withScore("0.9999999999999999"), PLAN),
    "0.1.0",
    ({ pooled }) => {
      pooled.directedness.repaired = failed.repaired;
      pooled.directedness.p = failed.p / 2;
    },
  );
  expect(audit.corrections).toMatchObject([
    { path: "pooled.directedness.repaired", before: "3", after: "4" },
  ]);
  expect(discrepancies(audit)).toMatchObject([{ what: expect.stringContaining("directedness.p") }]);
});

test("a claim of a corrected value is inconsistent, and comes with the reason", async () => {
  const trial = study(DATA, PLAN);
  const numbers = {
    bound: { printed: "1.5", result: "pooled.directedness.upperBound.points" },
    p: { printed: "0.001", result: "pooled.directedness.p" },
  };
  trial.write(
    "claims.json",
    JSON.stringify({ version: 1, plan: "plan.yaml", claims: [{ id: "a", numbers }] }),
  );
  const check = await checkClaims(join(trial.root, "claims.json"));
  expect(
    check.numbers.map(({ verdict, correction }) => [verdict, correction !== undefined]),
  ).toEqual([
    ["inconsistent", true],
    ["inconsistent", false],
  ]);
  expect(JSON.stringify(claimsDocument(check))).toMatch(
    /may come from release 0.1.0.*was not checked/,
  );
});

test("a p that separate draws don't give either is a discrepancy", async () => {
  const audit = await auditOfStored(study(sharedDrawData(), PLAN), "0.1.0", ({ pooled }) => {
    pooled.directedness.p = 0.001;
  });
  expect(discrepancies(audit)).toMatchObject([{ what: expect.stringContaining("directedness.p") }]);
});

test.each([
  [0, true],
  [1, false],
])(
  "a count of %i repaired, under a threshold that no score reached, passes: %s",
  async (repaired, passed) => {
    const [header, ...rows] = DATA["outcomes.csv"].trim().split("\n");
    const scored = [`${header},scoring`, ...rows.map((row) => `${row},binary`)].join("\n");
    const plan = { ...PLAN, inputs: [{ path: "data", passAt: 50 }], scorings: ["binary"] };
    const trial = study({ ...DATA, "outcomes.csv": scored }, plan);
    const audit = await auditOfStored(
      trial,
      "0.1.0",
      ({ pooled }) => (pooled.directedness.repaired = repaired),
    );
    expect(audit.passed).toBe(passed);
  },
);

test("a claim is not put down to the first release if a later one locked its plan", async () => {
  const trial = study(DATA, PLAN);
  await trial.lock();
  const numbers = { bound: { printed: "1.5", result: "pooled.directedness.upperBound.points" } };
  const claims = { version: 1, plan: "plan.yaml", claims: [{ id: "a", numbers }] };
  trial.write("claims.json", JSON.stringify(claims));
  const [number] = (await checkClaims(join(trial.root, "claims.json"))).numbers;
  expect([number.verdict, number.correction]).toEqual(["inconsistent", undefined]);
});
