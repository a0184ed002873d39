import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import * as stats from "../../src/stats/index.js";
import r from "../oracles/r.json" with { type: "json" };
import scipy from "../oracles/scipy.json" with { type: "json" };
import study from "../oracles/study.json" with { type: "json" };
import { expectClose } from "../support/checks.js";
import { read, ROOT } from "../support/files.js";

const revisionsOf = (tables: number[][]) =>
  tables.map(([targets, targetsRepaired, others, othersRepaired]) => ({
    targets,
    targetsRepaired,
    others,
    othersRepaired,
  }));

test.each(r.exact)("directednessTest agrees with R on $name", (oracle) => {
  const found = stats.directednessTest(revisionsOf(oracle.tables));
  expectClose(found.p, oracle.p);
  expectClose(found.oddsRatio, oracle.mantelHaenszel);
});

test.each(scipy.sequential)("anytimeTest agrees with SciPy on $name", (oracle) => {
  const found = stats.anytimeTest(revisionsOf(oracle.tables));
  expectClose([found.anytimeP, found.eValues.at(-1)], [oracle.anytimeP, oracle.eValue]);
});

test("the others agree with R", () => {
  for (const { up, down, p } of r.mcnemar) expectClose(stats.mcnemarTest(up, down), p);
  for (const { p, adjusted } of study.holm) expectClose(stats.holm(p), adjusted);
  for (const { k, n, interval } of r.binomial)
    expectClose(stats.clopperPearson(k, n), interval, 1e-6);
});

test("the tests of revisions give what analyze gives for the same counts", async () => {
  const table = fc
    .tuple(fc.integer({ min: 1, max: 3 }), fc.nat(), fc.integer({ min: 1, max: 20 }), fc.nat())
    .map(([targets, a, others, b]) => [targets, a % (targets + 1), others, b % (others + 1)]);
  const property = fc.asyncProperty(
    fc.array(table, { minLength: 1, maxLength: 8 }),
    async (tables) => {
      const counts = tables.map(([targets, targets_repaired, others, others_repaired], step) => ({
        step,
        targets,
        targets_repaired,
        others,
        others_repaired,
      }));
      const { directedness } = (await analyze({ counts }, { resamples: 100 })).pooled;
      const found = {
        ...stats.directednessTest(revisionsOf(tables)),
        ...stats.anytimeTest(revisionsOf(tables)),
      };
      for (const key of [
        "repaired",
        "expected",
        "p",
        "anytimeP",
        "oddsRatio",
        "conditionalOddsRatio",
        "oddsRatioInterval",
      ]) {
        if (directedness[key] === undefined) expect(found[key]).toBeUndefined();
        else expectClose(found[key], directedness[key], 1e-7, key);
      }
      expectClose(found.eValues.at(-1), directedness.eValue);
    },
  );
  await fc.assert(property, { numRuns: 25 });
});

test("signFlipTest enumerates where it can, and otherwise samples by its seed", () => {
  // Of the 16 patterns, only all-plus and the one that flips the 1 reach a sum of 8.
  expect(stats.signFlipTest(Float64Array.of(-1, 2, 3, 4), { alternative: "greater" })).toEqual({
    p: 2 / 16,
    monteCarloError: 0,
    enumerated: true,
  });
  const differences = Array.from({ length: 30 }, (_, i) => Math.sin(i) + 0.1);
  const withSeed = (seed: number) => stats.signFlipTest(differences, { seed }).p;
  expect(withSeed(1)).toBe(stats.signFlipTest(differences).p);
  // Two seeds can give the same count by chance, so several are tried.
  expect(new Set([1, 2, 3, 4, 5, 6].map(withSeed)).size).toBeGreaterThan(3);
});

describe("an argument that would give a wrong number is refused by name", () => {
  const sound = { targets: 1, targetsRepaired: 1, others: 4, othersRepaired: 1 };
  test.each([
    [() => stats.directednessTest([]), /revisions is empty/],
    [
      () => stats.directednessTest([sound, { ...sound, othersRepaired: 5 }]),
      /revisions\[1\]\.othersRepaired is 5/,
    ],
    [() => stats.directednessTest([{ ...sound, others: "4" }]), /others is "4"/],
    [() => stats.directednessTest([{ ...sound, targetWeight: 2 }]), /weight/],
    [() => stats.anytimeTest([{ ...sound, passes: 3 }]), /screened/],
    [() => stats.anytimeTest([undefined]), /revisions\[0\] is undefined/],
    [() => stats.signFlipTest([1, NaN]), /differences\[1\] is NaN/],
    [() => stats.signFlipTest([1], { alternative: "two.sided" }), /alternative/],
    [() => stats.signFlipTest([1], { alternatve: "less" }), /"alternatve"/],
    [() => stats.signFlipTest([1], "less"), /options/],
    [() => stats.signFlipTest([1], null), /options is null/],
    [() => stats.signFlipTest([1e308, 1e308]), /differences\[0\]/],
    [() => stats.clopperPearson(3, 10, 0.9), /more arguments/],
    [() => stats.directednessTest([sound], { alternative: "less" }), /more arguments/],
    [() => stats.mcnemarTest(1.5, 2), /repaired is 1.5/],
    [() => stats.clopperPearson(5, 4), /successes is 5/],
    [() => stats.holm([0.1, 1.2]), /pValues\[1\]/],
  ])("%#", (call, message) => {
    expect(call).toThrow(RangeError);
    expect(call).toThrow(message);
  });
});

test("every procedure has a dated reference, and an example that gives what it says", () => {
  const source = ["revision-tests", "general-tests"]
    .map((name) => read(ROOT, `src/stats/public/${name}.ts`))
    .join("");
  const documented = [...source.matchAll(/\/\*\*\n((?: \*.*\n)+?) \*\/\nexport function (\w+)/g)];
  expect(documented.map(([, , name]) => name).sort()).toEqual(Object.keys(stats).sort());
  for (const [, comment, name] of documented) {
    const [prose, example] = comment.replaceAll(/^ \* ?/gm, "").split("@example\n");
    expect(prose, name).toMatch(/\b(19|20)\d\d\b/);
    const [code, stated] = example.split("; // ");
    const value = new Function(...Object.keys(stats), "code", "return eval(code)")(
      ...Object.values(stats),
      code,
    );
    if (typeof value === "boolean") expect(value, name).toBe(JSON.parse(stated));
    else expectClose(value, JSON.parse(stated), 2e-3, name);
  }
});
