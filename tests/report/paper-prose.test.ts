import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { presentationOf } from "../../src/analysis/presentation.view.js";
import { checkClaims, writeReport, type Results } from "../../src/index.js";
import { VERSION } from "../../src/model/version.js";
import { textOf, type Table } from "../../src/report/document.js";
import { columnKeysOf, exactKey } from "../../src/report/paper/column-names.js";
import { methodsFiles } from "../../src/report/paper/methods-files.js";
import { SOFTWARE } from "../../src/report/paper/references.js";
import { lastingCellsOf, macroCellsOf } from "../../src/report/report-macros.js";
import { figuresIn } from "../../src/report/sections/analysis-sections.js";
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

  test.each([
    ["-1", "+1"],
    ["模型甲", "模型乙"],
    ["A", "a"],
    ["a_b", "a-b"],
  ])("of the level %s never passes to %s", async (first, second) => {
    const revisions = DATA["revisions.csv"]
      .replaceAll(",x,", `,${first},`)
      .replaceAll(",y,", `,${second},`);
    const cellsWhere = async (where?: object) => {
      const analyses = [
        { id: "c", kind: "cells", by: ["arm"], where, measures: [{ measure: "target-repair" }] },
      ];
      const plan = { version: 1, inputs: ["data"], analyses };
      const results = await study({ ...DATA, "revisions.csv": revisions }, plan).run();
      return lastingCellsOf(presentationOf(results));
    };
    const keys = [first, second].map((level) => `c.cells/${exactKey(level)}/target-repair`);
    const before = await cellsWhere();
    const after = await cellsWhere({ arm: second });
    expect(keys.map((key) => textOf(before.get(key)))).toEqual(["100.0", "33.3"]);
    expect(keys.map((key) => after.get(key))).toEqual([undefined, before.get(keys[1]!)]);
  });

  test("holds its row's labels whole, in characters that LaTeX leaves alone", () => {
    const unit = fc.constantFrom(..."aA1 ,@/%{\\~甲😀\n");
    const decode = (text: string) =>
      text.replace(/@(.{4})/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
    const property = fc.property(fc.array(fc.string({ unit }), { minLength: 1 }), (labels) => {
      const key = labels.map(exactKey).join(",");
      expect(key).not.toMatch(/[^\w ,@]| {2}|^ | $/);
      expect(key.split(/,(?! )/).map(decode)).toEqual(labels);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test("tells apart columns whose splits differ in any way", () => {
    const splits = ["test", "Test", "甲", "乙", "-1", "+1", "1", "a b", "a-b", "a_b"];
    const headers = splits.map((split) => `Net change on ${split} (points)`);
    const keys = columnKeysOf({ headers } as Table);
    expect(keys[0]).toBe("net-change-on-test-points");
    expect(new Set(keys).size).toBe(splits.length);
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

  test("state each difference the way that it was taken", async () => {
    const textWith = async (lowerIsBetter: boolean) => {
      const inputs = [{ path: "data", lowerIsBetter, passAt: lowerIsBetter ? 0 : 1 }];
      const analyses = ["net-change", "gain"].map((kind) => ({ id: kind, kind }));
      return methodsOf(await study(DATA, { version: 1, inputs, analyses }).run())["methods.tex"];
    };
    const higher = await textWith(false);
    const lower = await textWith(true);
    expect(higher).toContain("each working child's score minus its parent's score");
    expect(lower).toContain("its parent's score minus each working child's score");
    expect(lower).toContain("the seed's score minus the best agent's score");
  });

  test("and the flow figure use the system's words", async () => {
    const results = await study().run();
    results.runs[0]!.words = {
      attempt: ["proposal", "proposals"],
      child: ["candidate", "candidates"],
      working: "accepted",
    };
    const text = methodsOf(results)["methods.md"];
    expect(text).toContain("6 proposals that gave 6 accepted candidates");
    expect(text).not.toContain("working child");
    const flow = figuresIn(presentationOf(results)).find(({ id }) => id === "flow")!;
    expect(JSON.stringify([flow.title, flow.caption, flow.panels[0]!.plots])).not.toMatch(
      /attempt/i,
    );
  });

  test("and a caption call each factor by its label", async () => {
    const measures = [{ measure: "target-repair" }];
    const analyses = [{ id: "c", kind: "cells", by: ["arm"], pairedBy: ["pair"], measures }];
    const style = { labels: { arm: "Feedback", x: "Trace" } };
    const results = await study(DATA, { ...basePlan(), analyses, style }).run();
    const text = methodsOf(results)["methods.md"];
    expect(text).toMatch(/Feedback = Trace[^]*by Feedback/);
    expect(text).not.toMatch(/\barm\b/);
    const { caption } = figuresIn(presentationOf(results)).find(({ id }) => id === "figure-7")!;
    expect(caption).toContain("for each Feedback,");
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
