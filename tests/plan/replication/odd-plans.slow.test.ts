import { describe, expect, test } from "vitest";
import { MEASURES } from "../../../src/engine/measures.js";
import { folder, read } from "../../support/files.js";
import { fileWith, heldOutTable, RUN, SCORES } from "../../support/held-out.js";
import { replicate, replicateWithResults, RSCRIPT, unpacked } from "../../support/replication.js";
import { countsFile, outcomes } from "../../support/tables.js";
import { ARMS, CODE, FACTOR, messyStudy } from "./messy-study.js";

const ALTERNATIVES = ["greater", "less", "two-sided", "none"];

const HYPOTHESES = MEASURES.map((measure, index) => ({
  id: `H${index}`,
  measure,
  split: !measure.startsWith("target-") && index % 3 === 0 ? "test" : undefined,
  cause: measure === "neutralized" ? ["bug", "überlauf"] : undefined,
  contrast: [
    { weight: 1, where: { arm: ARMS[1] } },
    { weight: index === 1 ? -0.5 : -1, where: { arm: ARMS[0] } },
  ],
  pairedBy: ["run", "pair"],
  clusterBy: index % 2 === 0 ? ["pair"] : undefined,
  alternative: ALTERNATIVES[index % 4],
}));

/** Every test of it is enumerated, so that no p can fall across alpha by chance. */
const planOf = (seed: number, rules: object, rest: object = {}) =>
  JSON.parse(
    JSON.stringify({
      version: 1,
      title: CODE,
      inputs: [{ path: folder(messyStudy(seed, 6)), ...rules }],
      analyses: [
        { id: CODE, kind: "directedness", causes: { known: ["bug", "rule"] } },
        { id: "by arm", kind: "directedness", by: ["arm"], where: { viable: true, dose: 1 } },
        { id: "change", kind: "net-change" },
        { id: "on test", kind: "net-change", split: "test", by: [FACTOR] },
      ],
      hypotheses: HYPOTHESES,
      families: [{ hypotheses: ["H0", "H1", "H2", "H4"], adjust: "holm" }],
      ...rest,
    }),
  );

function expectAgreement(bundle: string, locale?: string): string {
  const { status, stdout, stderr } = replicate(bundle, locale);
  expect(stdout.match(/^DIFFERS.*/gm) ?? []).toEqual([]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}

const CHOICES: [rules: object, rest: object][] = [
  [{ scoring: "strict" }, {}],
  [{ scoring: "strict", repeats: "any", errors: "fail" }, { nonViable: "drop" }],
  [{ scoring: "strict", repeats: "all", pool: "with-empty" }, { by: [FACTOR] }],
  [{ repeats: "first", pool: "without-empty" }, { scorings: ["strict", "graded"] }],
  [{ scoring: "graded", passAt: 0.5, errors: "fail" }, { where: { [FACTOR]: [CODE, "FALSE"] } }],
  [{ scoring: "graded", passAt: 0.25, lowerIsBetter: true, errors: "fail" }, { alpha: 0.3 }],
  [
    { minimize: "strict", passAt: 0.5 },
    { scorings: ["graded", "strict"], by: ["run"] },
  ],
  [{ scoring: "strict", draw: "not-random" }, { bootstrap: "bca" }],
];

describe.skipIf(!RSCRIPT)("replicate.R", () => {
  test.each(CHOICES.map((choice, index) => [...choice, index + 1] as const))(
    "agrees on a messy study under %j and %j",
    async (rules, rest, seed) => {
      const stdout = expectAgreement(await unpacked(planOf(seed, rules, rest)));
      for (const { id } of HYPOTHESES)
        expect(stdout).toMatch(new RegExp(`^same +${id}.*estimate`, "m"));
      expect(stdout).toMatch(/^same .*cause = \S+: eligible [1-9]/m);
    },
  );

  test("keeps users' text as text, in an ASCII locale too", async () => {
    const bundle = await unpacked(planOf(9, { scoring: "strict" }, { by: [FACTOR] }));
    expect(read(bundle, "replicate.R")).toMatch(/^[ -~\n]*$/);
    expect(expectAgreement(bundle, "C")).toMatch(/run = 007[^]*cause = known: eligible [1-9]/);
  });

  test("takes counts beside outcomes, and pools no unlike draws", async () => {
    const counts = folder(
      countsFile([
        [1, 1, 5, 2],
        [2, 1, 6, 1],
      ]),
      "counted",
    );
    const analyses = [
      { id: "d", kind: "directedness" },
      { id: "n", kind: "net-change" },
    ];
    for (const draw of ["random", "not-random", "none"]) {
      const inputs = [
        { path: folder(messyStudy(10)), scoring: "strict" },
        { path: counts, draw },
      ];
      const stdout = expectAgreement(await unpacked({ version: 1, inputs, analyses } as never));
      expect(/^same +d, pooled.* p /m.test(stdout)).toBe(draw !== "not-random");
    }
  });

  test("leaves out scores from after the run, unless their split is asked for", async () => {
    const stdout = expectAgreement(
      await unpacked({
        version: 1,
        inputs: [{ path: folder(RUN), heldOutScores: fileWith(SCORES) }],
        analyses: [
          { id: "during", kind: "net-change" },
          { id: "after", kind: "net-change", split: "test" },
        ],
      }),
    );
    expect(stdout).toMatch(/^same +after, pooled/m);
  });

  test("takes scores from after the run for a net change, where every child has them", async () => {
    const scores = heldOutTable({ p: "0001", a: "1101", b: "1110", c: "0000" });
    const inputs = [{ path: folder(RUN), heldOutScores: fileWith(scores) }];
    const analyses = [{ id: "all", kind: "net-change" as const }];
    const stdout = expectAgreement(await unpacked({ version: 1, inputs, analyses }));
    expect(stdout).toMatch(/^same +all, pooled/m);
  });

  test("compares the counts of shared draws, and names the test that it leaves out", async () => {
    const children = Array.from({ length: 12 }, (_, index) => `c${index}`);
    const scores = children.map((child, index) => [child, index % 3 ? "10000001" : "01100001"]);
    const study = folder({
      "revisions.csv": `parent,child,target\n${children.map((child) => `p,${child},t1\n`).join("")}`,
      "outcomes.csv": outcomes({ p: "00000001", ...Object.fromEntries(scores) }),
    });
    const bundle = await unpacked({ version: 1, inputs: [study] });
    expect(expectAgreement(bundle)).toMatch(/Not covered:[^]*pooled: its test, .* shared a draw/);
    const corrupted = replicateWithResults(bundle, ({ analyses }) => analyses[0].pooled.repaired++);
    expect(corrupted.status).toBe(1);
  });

  test("fails where it covers nothing", async () => {
    const analyses = [{ id: "reach", kind: "spread" as const }];
    const bundle = await unpacked({ version: 1, inputs: [folder(RUN)], analyses });
    const { status, output } = replicate(bundle);
    expect(status).toBe(1);
    expect(output).toMatch(/reach: this script has no spread analysis[^]*NOTHING WAS COMPARED/);
  });
});
