// How near to the rerun a printed number must be, and how a claim names its result.
import fc from "fast-check";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { presentationOf } from "../../../src/analysis/presentation.view.js";
import { checkClaims, loadPlan, runPlan } from "../../../src/index.js";
import { latexFilesOf, macroCellsOf } from "../../../src/report/report-macros.js";
import { verdictsOn } from "../../../src/review/claims/check.js";
import { claimsDocument } from "../../../src/review/claims/claims.view.js";
import { headlineResults } from "../../../src/review/claims/headline-results.js";
import { lookUpResult } from "../../../src/review/claims/lookup.js";
import { refusal } from "../../support/checks.js";
import { cli } from "../../support/cli.js";
import { folder, read, ROOT } from "../../support/files.js";
import { basePlan, study } from "../../support/review.js";

/** Arm x alone repairs its target in 15 of 21 pairs, and arm y in the rest. Twice the sign test's p is 0.078. */
function borderlineStudy() {
  const revisions = ["parent,child,target,arm,pair"];
  const outcomes = ["agent,task,score"];
  for (let pair = 0; pair < 21; pair++) {
    outcomes.push(`p,t${pair},0`);
    for (const arm of ["x", "y"]) {
      revisions.push(`p,${arm}${pair},t${pair},${arm},${pair}`);
      outcomes.push(`${arm}${pair},t${pair},${Number(pair < 15 === (arm === "x"))}`);
    }
  }
  const [first] = basePlan().hypotheses;
  return study(
    { "revisions.csv": revisions.join("\n"), "outcomes.csv": outcomes.join("\n") },
    {
      version: 1,
      inputs: ["data"],
      resamples: 2000,
      hypotheses: [first, { ...first, id: "H2", alternative: "less" }],
      families: [{ hypotheses: ["H1", "H2"] }],
    },
  );
}

function claimsText(printed: string, result: string, head = "") {
  return `version: 1\nplan: plan.yaml\n${head}\nclaims:\n  - id: a\n    numbers:\n      x: { printed: "${printed}", result: ${result} }\n`;
}

const verdictOn = (results, printed: string, result: string, macros?, resampler?: string) =>
  verdictsOn(
    { version: 1, resampler, claims: [{ id: "a", numbers: { x: { printed, result } } }] },
    () => "",
    results,
    undefined,
    macros,
  ).numbers[0];

describe("a Holm p of about 0.080", async () => {
  const HOLM_P = "hypotheses[H1].pAdjusted";
  const results = await borderlineStudy().run();
  const { pAdjusted } = results.hypotheses[0];

  function check(printed: string, head = "", trial = borderlineStudy()) {
    trial.write("claims.yaml", claimsText(printed, `"${HOLM_P}"`, head));
    return checkClaims(join(trial.root, "claims.yaml"));
  }

  test.each(["0.048", "0.05", "<0.05", "4.8%"])("is not reproduced by %s", async (printed) => {
    const exactly = { ...results, hypotheses: [{ ...results.hypotheses[0], pAdjusted: 0.08 }] };
    expect(verdictOn(exactly, printed, HOLM_P)).toMatchObject({
      verdict: "inconsistent",
      rerun: printed.endsWith("%") ? 8 : 0.08,
      across: "alpha (0.05)",
    });
    const { passed, numbers } = await check(printed);
    expect(passed).toBe(false);
    expect(numbers[0]).toMatchObject({ verdict: "inconsistent", across: "alpha (0.05)" });
  });

  test("is shown in the terminal, the page and the JSON", () => {
    const trial = borderlineStudy();
    trial.write("claims.yaml", claimsText("0.048", `"${HOLM_P}"`));
    const { status, stdout } = cli(["check", "claims.yaml", "--out", "page"], trial.root);
    const shown = /x +0\.048 +([\d.]+) +INCONSISTENT/.exec(stdout)[1];
    expect(status).toBe(1);
    expect(Number(shown)).toBeCloseTo(pAdjusted, 4);
    expect(read(trial.root, "page/index.html")).toContain(`the rerun gives ${shown}`);
    expect(JSON.parse(read(trial.root, "page/check.json")).numbers[0].rerun).toBe(pAdjusted);
  });

  test.each([
    ["", false, "unknown", "reproduced"],
    ["resampler: 1", false, "same", "inconsistent"],
    ["", true, "same", "inconsistent"],
    ["resampler: other", true, "other", "reproduced"],
    ["resampler: 2", false, "other", "reproduced"],
  ])("printed as 0.060, under %j, locked: %s", async (head, isLocked, resamples, verdict) => {
    const trial = borderlineStudy();
    if (isLocked) await trial.lock();
    const found = await check("0.060", head, trial);
    expect(found.draws.resamples).toBe(resamples);
    expect(found.numbers[0]).toMatchObject({ verdict, rerun: pAdjusted });
    expect(JSON.stringify(claimsDocument(found))).toContain(found.draws.because);
    expect((await check(pAdjusted.toFixed(3), head, trial)).totals.reproduced).toBe(1);
  });

  test("is read against the plan's own alpha", () => {
    const lenient = { ...results, options: { ...results.options, alpha: 0.1 } };
    expect(verdictOn(lenient, "0.048", HOLM_P).verdict).toBe("reproduced");
    expect(verdictOn(lenient, "0.104", HOLM_P).verdict).toBe("inconsistent");
  });

  test("no p across alpha, and no end across zero, ever passes", () => {
    const thousandths = (min: number, max: number) => fc.integer({ min, max }).map((n) => n / 1000);
    fc.assert(
      fc.property(thousandths(1, 49), thousandths(51, 120), fc.boolean(), (below, above, swap) => {
        const [found, printed] = swap ? [above, below] : [below, above];
        const hypothesis = {
          ...results.hypotheses[0],
          pAdjusted: found,
          interval: [found - 0.05, 40],
        };
        const rerun = { ...results, hypotheses: [hypothesis] };
        const end = (value: number) =>
          verdictOn(rerun, value.toFixed(3), "hypotheses[H1].interval[0]");
        expect(verdictOn(rerun, printed.toFixed(3), HOLM_P).verdict).toBe("inconsistent");
        expect(end(printed - 0.05)).toMatchObject({ verdict: "inconsistent", across: "zero" });
        expect(end(3 * (found - 0.05)).verdict).toBe("reproduced");
      }),
      { seed: 1 },
    );
  });

  test("a resampler that is no version is refused", async () => {
    expect(await refusal(check("0.08", "resampler: mine"))).toMatch(/line 3.*"other"/);
  });
});

test("what another seed gives lies within the allowance, for the gain and every Holm p", async () => {
  const plan = {
    version: 1 as const,
    inputs: [{ simulate: { preset: "archive", runs: 2, attempts: 40 } }],
    resamples: 2000,
    analyses: [
      { id: "gain", kind: "gain" },
      { id: "spread", kind: "spread" },
    ],
  };
  const [one, other] = await Promise.all([1, 2].map((seed) => runPlan({ ...plan, seed })));
  const values = headlineResults(other).flatMap((result) => result.values);
  const moved = values.filter(({ path, value }) => lookUpResult(one, path, "").value !== value);
  expect(moved.map(({ key }) => key)).toEqual(
    expect.arrayContaining(["estimate", "interval", "p", "pAdjusted"]),
  );
  for (const { path, value } of moved) {
    const [low, high] = lookUpResult(one, path, "").withSlack;
    expect(low <= value && value <= high, path).toBe(true);
  }
  // The posterior's draws don't follow resamples, and nor does their allowance.
  const withMore = { ...one, options: { ...one.options, resamples: 1e6 } };
  const path = "runs[#0].gain.interval[0]";
  expect(lookUpResult(withMore, path, "")).toEqual(lookUpResult(one, path, ""));
  expect(
    verdictOn(one, (one.runs[0].gain.estimate + 0.05).toFixed(3), "runs[#0].gain.estimate").verdict,
  ).toBe("inconsistent");
});

describe("a key of macros.tex", async () => {
  const PLAN = `version: 1\ninputs: [${JSON.stringify(join(ROOT, "data/counts.csv"))}]\nanalyses: [{ id: d, kind: directedness }]`;
  const FIXED_P = "table-7-directedness/swe-dgm-noselfimprove/p";
  function check(printed: string, result: string, head = "") {
    const root = folder({ "plan.yaml": PLAN, "claims.yaml": claimsText(printed, result, head) });
    return checkClaims(join(root, "claims.yaml"));
  }
  const results = await runPlan(await loadPlan(join(folder({ "plan.yaml": PLAN }), "plan.yaml")));
  const { targets, expected, oddsRatioInterval } = results.pooled.directedness;

  test.each([
    [`${targets}`, "'\\DirectednessTargets'", "reproduced"],
    [`${targets}`, "DirectednessTargets", "reproduced"],
    [`${targets + 1}`, "'\\DirectednessTargets{}'", "inconsistent"],
    ["0.40", `'\\result{${FIXED_P}}'`, "reproduced"],
    ["0.4", FIXED_P, "reproduced"],
    ["0.41", FIXED_P, "inconsistent"],
    // A cell keeps its full value, and a headline only its digits.
    ["0.4049", FIXED_P, "inconsistent"],
    [expected.toFixed(3), "DirectednessExpected", "not checkable"],
    [(expected + 0.1).toFixed(1), "DirectednessExpected", "inconsistent"],
    [oddsRatioInterval[1].toFixed(2), "'\\DirectednessInterval[1]'", "reproduced"],
    [oddsRatioInterval[1].toFixed(2), "'\\DirectednessInterval[0]'", "inconsistent"],
  ])("%s at %s is %s", async (printed, result, verdict) => {
    const [number] = (await check(printed, result)).numbers;
    expect(number).toMatchObject({ verdict, rerun: expect.any(Number) });
  });

  test("can't fault a number from other resamples", async () => {
    expect((await check("0.41", FIXED_P, "resampler: other")).totals["not checkable"]).toBe(1);
  });

  test.each([
    ["'\\DirectednesTargets'", /no \\DirectednesTargets.*Did you mean "DirectednessTargets"/],
    ["table-7-directednes/pooled/p", /no table.*Did you mean "table-7-directedness"/],
    ["table-7-directedness/poled/p", /no row "poled".*Did you mean "pooled"/],
    ["table-7-directedness/pooled/expectd", /no column.*Did you mean "expected"/],
    ["DirectednessInterval", /\[0\] or \[1\]/],
    ["DirectednessVerdict", /no number/],
    [`"\\result{${FIXED_P}}"`, /single quotes/],
  ])("%s is refused", async (result, message) => {
    const said = await refusal(check("1", result));
    expect(said).toMatch(/claims.yaml, line 7/);
    expect(said).toMatch(message);
  });

  test("every number that a report's macros.tex prints is reproduced by its key", async () => {
    const plan = await loadPlan(join(ROOT, "analyses/study-1.yaml"));
    const simulated = await runPlan({ ...plan, resamples: 100, figures: undefined });
    const macros = macroCellsOf(presentationOf(simulated));
    const text = latexFilesOf(presentationOf(simulated))[0]
      .replaceAll("\\ensuremath{-}", "-")
      .replace(/\\resulttext\{\\ensuremath\{<\}([\d.]+)\}/g, "<$1");
    const definitions = [
      ...text.matchAll(/^\\(?:gdef\\(\w+)|defineresult\{(.+?)\})\{([<+-]?[\d.]+)\}$/gm),
    ];
    expect(definitions.length).toBeGreaterThan(300);
    for (const [, name, key = name, printed] of definitions) {
      expect(verdictOn(simulated, printed, key, macros).verdict, key).toBe("reproduced");
    }
  });
});
