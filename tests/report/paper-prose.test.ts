import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { presentationOf } from "../../src/analysis/presentation.view.js";
import { checkClaims, writeReport, type Results } from "../../src/index.js";
import { VERSION } from "../../src/model/version.js";
import { textOf } from "../../src/report/document.js";
import { methodsFiles } from "../../src/report/paper/methods-files.js";
import { SOFTWARE } from "../../src/report/paper/references.js";
import { lastingCellsOf, macroCellsOf } from "../../src/report/report-macros.js";
import { freshPath, read, ROOT } from "../support/files.js";
import { basePlan, DATA, study } from "../support/review.js";

const methodsOf = (results: Results) => methodsFiles(presentationOf(results));

describe("a lasting key", () => {
  test("gives the same number after a lock, and an amendment that puts an analysis first", async () => {
    const trial = study();
    const before = lastingCellsOf(presentationOf(await trial.run()));
    await trial.lock();
    trial.change((plan) => {
      plan.hypotheses[2].margin = 50;
      plan.analyses.unshift({ id: "net-change", kind: "net-change", split: "h" });
    });
    await trial.lock({ amend: "A margin, and a split" });
    const after = macroCellsOf(presentationOf(await trial.run()));

    const keys = [...before.keys()].filter((key) => /\/(?!status$|verdict$)[^/]+$/.test(key));
    expect(keys).toContain("hypotheses/H3/p");
    expect(keys.some((key) => key.startsWith("gain.net-change/"))).toBe(true);
    for (const key of keys) expect(after.get(key), key).toEqual(before.get(key));
    expect(after.get("hypotheses/H3/status")).toBe("amended");
    expect(after.get("table-6-hypotheses/h3-amended/p")).toEqual(before.get("hypotheses/H3/p"));
  });

  test("can be named by a claim", async () => {
    const trial = study();
    const cells = lastingCellsOf(presentationOf(await trial.run()));
    const number = (key: string, result: string) => ({ printed: textOf(cells.get(key)), result });
    const key = "hypotheses/H1/p";
    const dotted = [...cells.keys()].find((name) => /^gain\.net-change\/.*\/mean$/.test(name))!;
    const numbers = { p: number(key, `\\resultis{${key}}`), mean: number(dotted, dotted) };
    const claims = { version: 1, plan: "plan.yaml", claims: [{ id: "a", numbers }] };
    trial.write("claims.yaml", JSON.stringify(claims));
    const { totals } = await checkClaims(join(trial.root, "claims.yaml"));
    expect(totals.reproduced).toBe(2);
  });
});

describe("the methods", () => {
  test("state the plan's own options, and cite only what was used", async () => {
    const options = { seed: 77, alpha: 0.01, resamples: 1234, bootstrap: "bca", nonViable: "drop" };
    const plan = { ...basePlan(), ...options, analyses: undefined };
    const files = methodsOf(await study(DATA, plan).run());
    for (const words of ["was 77", "0.01 level", "BCa intervals from 1,234", "was left out"]) {
      expect(files["methods.tex"]).toContain(words);
      expect(files["methods.md"]).toContain(words);
    }
    expect(files["methods.tex"]).toContain("Holm's adjustment was made over H1 and H2");
    const keysIn = (text: string) => [...new Set(text.match(/(?<=directedness-)\w+/g))].sort();
    const expected = ["efron1987", "holm1979", "phipson2010", "software"];
    expect(keysIn(files["references.bib"])).toEqual(expected);
    expect(keysIn(files["methods.tex"])).toEqual(expected);
  });

  test("say nothing of a bootstrap or a family that the plan lacks", async () => {
    const plan = { ...basePlan(), families: undefined, analyses: undefined };
    const text = methodsOf(await study(DATA, plan).run())["methods.md"];
    expect(text).toContain("inverts the sign-flip test");
    expect(text).not.toMatch(/bootstrap|Holm/i);
  });

  test("tell what is exploratory and what is amended", async () => {
    const trial = study();
    const text = async () => methodsOf(await trial.run())["methods.tex"];
    expect(await text()).toContain("not run under a locked plan");
    await trial.lock();
    expect(await text()).toContain("Every analysis is pre-specified");
    trial.change((plan) => (plan.hypotheses[2].alternative = "less"));
    await trial.lock({ amend: "One side" });
    expect(await text()).toMatch(/has 1 amendment[^]*H3 is amended/);
  });

  test("of another release's results are not described as this one's", async () => {
    const results = await study().run();
    results.tool.version = "0.1.0";
    const text = methodsOf(results)["methods.md"];
    expect(text).toContain("run the plan again");
    expect(text).not.toContain("sign-flip");
  });
});

test("CITATION.cff names this version, as references.bib does", () => {
  expect(parse(read(ROOT, "CITATION.cff"))).toMatchObject({
    version: VERSION,
    title: SOFTWARE.title,
    authors: [{ name: SOFTWARE.author }],
  });
});

test("a rerun draws the PDFs again, unless it is given other formats", async () => {
  const trial = study(DATA, { ...basePlan(), analyses: undefined });
  const out = freshPath();
  const pdf = join(out, "figures/hypotheses.pdf");
  await writeReport(await trial.run(), out, { figureFormats: ["pdf"] });
  const first = readFileSync(pdf);
  trial.change((plan) => plan.hypotheses.pop());
  const results = await trial.run();
  await writeReport(results, out);
  expect(readFileSync(pdf).equals(first)).toBe(false);
  await writeReport(results, out, { figureFormats: ["svg"] });
  expect(existsSync(pdf)).toBe(false);
});
