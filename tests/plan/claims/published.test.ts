// The claims files that ship, and what happens when any of their numbers is wrong.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkClaims, loadPlan, runPlan } from "../../../src/index.js";
import { verdictsOn as compare } from "../../../src/review/claims/check.js";
import { parseClaims } from "../../../src/review/claims/claims-file.js";
import { claimsDocument } from "../../../src/review/claims/claims.view.js";
import { folder, hasShared, read, ROOT } from "../../support/files.js";

const fileOf = (name: string) => join(ROOT, `analyses/${name}.claims.yaml`);
const named = ({ numbers }, verdict: string) =>
  numbers
    .filter((number) => number.verdict === verdict)
    .map(({ claim, name }) => `${claim}.${name}`);
const product = (claims: string[], names: string[]) =>
  claims.flatMap((claim) => names.map((name) => `${claim}.${name}`));

test("EvoArena's misprint is caught, and the row that differs by rounding is not", async () => {
  const found = await checkClaims(fileOf("evoarena"));
  expect(found.passed).toBe(false);
  expect(named(found, "inconsistent")).toEqual(["swe-qwen.difference"]);
  expect(named(found, "consistent")).toContain("persona-glm.difference");
  expect(JSON.stringify(claimsDocument(found))).toContain("gives -2.2 to -2.0.");
  expect(claimsDocument(found).blocks[0]).toMatchObject({ tone: "failure" });
});

test("Table 6 follows from Table 8, and its p-values are not passed", async () => {
  const found = await checkClaims(fileOf("he-2026-studies"));
  const tables = ["qwen-contrasts", "phi-contrasts", "tool-contrasts"];
  expect(found.totals).toEqual({
    reproduced: 0,
    consistent: 47,
    inconsistent: 0,
    "not checkable": 104,
  });
  expect(named(found, "consistent")).toEqual(
    expect.arrayContaining([
      ...product(tables, ["H1", "H2", "H3", "companion"]),
      ...product(["clean", "planted", "rule-caused", "natural"], ["target", "difference", "p"]),
    ]),
  );
  expect(named(found, "not checkable")).toEqual(
    expect.arrayContaining(product(tables, ["H1-p", "H2-p", "H3-p", "H1-low"])),
  );
  const rows = claimsDocument(found).blocks.flatMap((block) => block.rows ?? []);
  expect(Math.max(...rows.map((row) => row.at(-1).length))).toBeLessThanOrEqual(44);
});

test("a file of which nothing can be checked says so", async () => {
  const found = await checkClaims(fileOf("awm"));
  expect(named(found, "not checkable")).toHaveLength(7);
  expect(claimsDocument(found).blocks[0]).toMatchObject({
    lead: "No number could be checked.",
    tone: "caution",
  });
});

test("without the logs, nothing is reproduced", async () => {
  const root = folder({
    "dgm.yaml": read(ROOT, "analyses/dgm.yaml"),
    "claims.yaml": read(fileOf("he-2026-dgm")),
  });
  const found = await checkClaims(join(root, "claims.yaml"));
  expect(found.totals).toMatchObject({ reproduced: 0, inconsistent: 0 });
  expect(found.numbers[0]).toMatchObject({
    verdict: "not checkable",
    basis: expect.stringContaining("--input"),
  });
});

describe.skipIf(!hasShared)("with the real data", () => {
  test("Table 7's SWE-bench rows and the counts of Table 2's first row are reproduced", async () => {
    const found = await checkClaims(fileOf("he-2026-dgm"));
    const counts = ["reduced", "working", "attempts"].flatMap((name) => [name, `${name}-without`]);
    expect(named(found, "reproduced").sort()).toEqual(
      [
        ...product(
          ["swe-dgm", "swe-fixed", "swe-no-archive"],
          ["M", "repaired", "expected", "target", "other", "OR", "p"],
        ),
        ...product(["empty-patch"], [...counts, "fisher-p", "survival", "survival-without"]),
        "figure-4.best",
      ].sort(),
    );
    expect(named(found, "not checkable")).toEqual(
      expect.arrayContaining([...product(["context-length"], [...counts, "p"]), "polyglot-dgm.OR"]),
    );
    expect(found.passed).toBe(true);
  });

  test("the four sites of the fragility table are reproduced", async () => {
    const { totals } = await checkClaims(fileOf("fragility"));
    expect(totals).toEqual({
      reproduced: 4 * 7,
      consistent: 50,
      inconsistent: 0,
      "not checkable": 10,
    });
  });
});

/** The nearest numbers, printed to the same digits, that lie wholly beyond what was possible. */
function corruptions(printed: string, [low, high]: (number | null)[], isCount: boolean) {
  const decimals = /\.(\d+)/.exec(printed)?.[1].length ?? 0;
  const unit = 10 ** -decimals;
  const half = isCount ? 0 : 0.5;
  const steps = [
    Math.ceil(low / unit - half - 1e-6) - 1,
    Math.floor(high / unit + half + 1e-6) + 1,
  ];
  return steps.map(
    (step) => `${(step * unit).toFixed(decimals)}${printed.endsWith("%") ? "%" : ""}`,
  );
}

for (const [name, withData] of [
  ...["evoarena", "he-2026-studies", "he-2026-dgm", "fragility"].map(
    (name) => [name, false] as const,
  ),
  ...["he-2026-dgm", "fragility"].map((name) => [name, true] as const),
]) {
  test.skipIf(withData && !hasShared)(
    `each checkable number of ${name} is caught when corrupted, ${withData ? "with" : "without"} data`,
    async () => {
      const { claims, locate } = parseClaims(read(fileOf(name)), fileOf(name));
      const rerun = withData
        ? await runPlan({ ...(await loadPlan(claims.plan)), resamples: 100 })
        : "No data.";
      const { numbers } = compare(claims, locate, rerun);
      const checkable = numbers.filter(({ verdict }) =>
        ["reproduced", "consistent"].includes(verdict),
      );
      expect(checkable.length).toBeGreaterThan(3);
      for (const number of checkable) {
        const claim = claims.claims.find(({ id }) => id === number.claim);
        const list = claim.counts?.[number.name] === undefined ? claim.numbers : claim.counts;
        const given = list[number.name];
        const sound = typeof given === "string" ? { printed: given } : given;
        // A share that is off by a digit may be another share, so those go beyond the whole.
        const onlyShare = number.basis.startsWith("a whole number");
        const range = onlyShare ? [0, Number(sound.per ?? 1)] : number.possible;
        for (const printed of corruptions(number.printed, range, list === claim.counts)) {
          list[number.name] = { ...sound, printed };
          const { verdict } = compare(claims, () => "", rerun).numbers[numbers.indexOf(number)];
          expect(verdict, `${number.claim}.${number.name} as ${printed}`).toBe("inconsistent");
        }
        list[number.name] = sound;
      }
    },
  );
}
