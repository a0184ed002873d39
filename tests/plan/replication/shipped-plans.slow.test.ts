import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { folder, hasShared, ROOT } from "../../support/files.js";
import { GEPA_RUN } from "../../support/held-out.js";
import {
  replicate,
  replicateWith,
  replicateWithResults,
  RSCRIPT,
  unpacked,
} from "../../support/replication.js";

const shipped = (name: string): Promise<string> => unpacked(join(ROOT, "analyses", `${name}.yaml`));

function expectPass(bundle: string): string {
  const { status, stdout, stderr } = replicate(bundle);
  expect({ status, stderr }, stdout).toEqual({ status: 0, stderr: "" });
  return stdout;
}

function expectFailure({ status, stdout }: ReturnType<typeof replicate>, ...named: RegExp[]): void {
  expect(status).toBe(1);
  for (const difference of named) expect(stdout).toMatch(difference);
}

describe.skipIf(!RSCRIPT)("replicate.R", () => {
  test.skipIf(!hasShared)("recomputes the real DGM logs, and sees a changed result", async () => {
    const bundle = await shipped("dgm");
    const stdout = expectPass(bundle);
    expect(stdout).toContain("run = swe_dgm: eligible 23, repaired 0, expected 2.806006, p 1");
    expect(stdout).toContain("run = swe_dgm: revisions 40, repaired 278, broken 246");
    expect(stdout).toMatch(/Not covered:[^]*selection: [^]*anytimeP/);
    expectFailure(
      replicateWithResults(bundle, ({ analyses }) => (analyses[2].pooled.testInterval[0] = 0.01)),
      /net-change, pooled: testInterval is stored as 0.01 /,
    );
  });

  test("recomputes Study 1 under each scoring, and sees a changed result", async () => {
    const bundle = await shipped("study-1");
    expect(expectPass(bundle)).toMatch(/^same .*scoring = continued, cause = rule-caused: /m);
    const corrupted = replicateWithResults(bundle, ({ analyses }) => {
      analyses[0].groups.at(-1).result.byCause[0].p *= 0.9;
      analyses[2].groups.pop();
    });
    expectFailure(corrupted, /cause = \S+: p is stored as/, /by-evidence, .* has 0 such results/);
  });

  test("recomputes Study 2, and sees a sampled p that is too far off", async () => {
    const bundle = await shipped("study-2");
    expect(expectPass(bundle).match(/within Monte Carlo error/g)).toHaveLength(9);
    const corrupted = replicateWithResults(bundle, ({ hypotheses }) => {
      hypotheses[0].p = 0.001;
      hypotheses[6].pAdjusted = 0.048;
    });
    expectFailure(
      corrupted,
      /H1, setting = A1: p is stored as 0.001, .* beyond Monte Carlo error/,
      /H3, setting = A1: pAdjusted is stored as 0.048/,
    );
  }, 300_000);

  test("recomputes the test from counts", async () => {
    const bundle = await shipped("dgm-counts");
    expect(expectPass(bundle)).toContain("pooled: eligible 57, repaired 3");
  });

  test("names a screened run as not covered, and compares its net change", async () => {
    const stdout = expectPass(await unpacked({ version: 1, inputs: [folder(GEPA_RUN)] }));
    expect(stdout).toMatch(/^same +net-change, pooled/m);
    expect(stdout).not.toMatch(/^same +directedness/m);
    expect(stdout).toMatch(/Not covered:[^]*directedness, pooled: it rests on a screen/);
  });
});

describe.skipIf(!RSCRIPT)("replicate.R on the example", () => {
  const hypothesis = {
    id: "H1",
    measure: "net-change" as const,
    contrast: [
      { weight: 1, where: { feedback: "shown" } },
      { weight: -1, where: { feedback: "control" } },
    ],
    pairedBy: ["pair"],
  };
  const plan = {
    version: 1 as const,
    inputs: [join(ROOT, "data/example")],
    analyses: [
      { id: "d", kind: "directedness" as const },
      { id: "n", kind: "net-change" as const },
    ],
    hypotheses: [hypothesis],
  };
  let bundle: string;
  beforeAll(async () => {
    bundle = await unpacked(plan);
  });

  test("passes", () => {
    const stdout = expectPass(bundle);
    expect(stdout).toMatch(/^same +d, run = example: [^]*All \d\d recomputed values agree/);
    expect(stdout).not.toContain("its interval and p");
  });

  test.each<[string, (results) => unknown, RegExp]>([
    ["a p", (r) => (r.analyses[0].pooled.p *= 1.0001), /d, pooled: p is stored/],
    ["a missing p", (r) => delete r.analyses[0].pooled.p, /p is stored as nothing/],
    ["a count as text", (r) => (r.analyses[0].pooled.eligible += ""), /eligible is stored/],
    ["an odds ratio", (r) => (r.analyses[0].pooled.oddsRatio = 99), /oddsRatio is stored as 99/],
    ["a run's copy", (r) => r.runs[0].netChange.broken++, /netChange, run = example: this copy/],
    ["an estimate", (r) => (r.hypotheses[0].estimate += 0.01), /H1: estimate is stored/],
    ["an exact p", (r) => (r.hypotheses[0].p *= 0.999), /H1: p is stored/],
    ["a missing hypothesis", (r) => delete r.hypotheses, /H1: results.json has 0 such/],
    ["a missing analysis", (r) => r.analyses.shift(), /d: results.json has 0 such/],
    ["an added result", (r) => r.hypotheses.push({ id: "H2" }), /hypotheses: results.json has 2/],
  ])("fails on %s", (_name, corrupt, difference) => {
    expectFailure(replicateWithResults(bundle, corrupt), difference);
  });

  test("fails on one changed outcome", () => {
    const flip = (text: string): string => text.replace(/^(example,shown-1,[^,]+),0/m, "$1,1");
    expectFailure(
      replicateWith(bundle, "replication/outcomes.csv", flip),
      /n, pooled: meanPoints is stored/,
      /H1: estimate is stored/,
    );
  });

  test("refuses results that are cut short", () => {
    const cut = replicateWith(bundle, "report/results.json", (text) => text.slice(0, -20));
    expect(cut.status).toBe(1);
    expect(cut.stderr).toContain("results.json is not valid JSON");
  });

  test("fails on a sampled p that is near, but across alpha", async () => {
    // The exact p is about 0.13, which 100 resamples can't tell from 0.09.
    const sampled = await unpacked({ ...plan, resamples: 100, alpha: 0.1 });
    const storing = (p: number) =>
      replicateWithResults(sampled, ({ hypotheses }) =>
        Object.assign(hypotheses[0], { p, significant: p <= 0.1 }),
      );
    expect(storing(0.11).status).toBe(0);
    expectFailure(storing(0.09), /within Monte Carlo error/, /H1: p is stored .* ACROSS ALPHA/);
  });
});
