import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { presentationOf } from "../../src/analysis/presentation.view.js";
import type { AnyEntry } from "../../src/engine/core-results.js";
import { analyze, loadResults, simulate, writeReport } from "../../src/index.js";
import type { AnalyzeOptions, Results } from "../../src/index.js";
import { nodePlatform } from "../../src/node/report-platform.js";
import { cell } from "../../src/report/number-text.js";
import type { Presentation } from "../../src/report/presentation.js";
import { renderTerminal } from "../../src/report/render/terminal.js";
import { reportFiles } from "../../src/report/report-files.js";
import { resultsSummary } from "../../src/report/sections/results-summary.js";
import type { Presenter } from "../../src/report/view.js";
import { refusal } from "../support/checks.js";
import { cli } from "../support/cli.js";
import { folder, freshPath, read, readTree, type Tree } from "../support/files.js";
import { analyzeTree, countsFile, STUDY, tasks } from "../support/tables.js";

async function reportOf(results: Results) {
  const out = freshPath();
  await writeReport(results, out);
  return { out, files: readTree(out) };
}

async function markdownOf(tree: Tree, options: AnalyzeOptions = {}) {
  const { out } = await reportOf(await analyzeTree(tree, options));
  return read(out, "report.md");
}

describe("the report of a simulated archive", async () => {
  const archive = freshPath();
  await simulate(archive, { oddsRatio: 4, runs: 2, attempts: 30 });
  const results = await analyze(archive, { dynamics: true });
  const { out, files } = await reportOf(results);

  test("can be rebuilt from results.json, to the byte", async () => {
    expect(await loadResults(out)).toEqual(results);
    const again = freshPath();
    expect(cli(["report", join(out, "results.json"), "--out", again]).status).toBe(0);
    expect(readTree(again)).toEqual(files);
  });

  test("is redrawn in place, with the revision that the user picks", () => {
    const { child } = results.grids[1]!.revisions.findLast(({ viable }) => viable)!;
    expect(cli(["report", out, "--revision", "agent-00"]).stderr).toMatch(
      /no evaluated child "agent-00". Did you mean/,
    );
    expect(cli(["report", out, "--revision", child!, "--run", "simulated-2"]).status).toBe(0);
    expect(read(out, "report.md")).toContain(`its child ${child}, of the run simulated-2`);
  });

  test("says that it is simulated in every file, and on the face of every figure", async () => {
    for (const [path, text] of Object.entries(files)) {
      if (path.endsWith(".svg")) expect(text, path).toContain(">Simulated data</text>");
      else if (!path.startsWith(".")) expect(text, path).toMatch(/simulated/i);
    }
    expect((await analyze(join(out, "counts.csv"))).pooled.simulated).toBe(true);
  });

  test("opens with its verdicts, has a section a question, and says how targets were drawn", () => {
    expect(files["report.md"]!.match(/^## .*/gm)!.slice(0, 4)).toEqual([
      "## Was the failure shown repaired more?",
      "## Did repair spread to its category?",
      "## Does an average edit help?",
      "## Is the best better than the seed?",
    ]);
    expect(files["report.md"]!.split("\n## ")[0]).toMatch(/Question \| Verdict[^]*\*\*Next\*\*/);
    expect(files["report.md"]).toMatch(
      /In every run, targets were drawn at random from the parent's failures/,
    );
  });

  test("results that were damaged are refused, and decide no file's name", async () => {
    const stored = (change: object) =>
      loadResults(folder({ "results.json": JSON.stringify({ ...results, ...change }) }));
    expect(await refusal(stored({ options: { ...results.options, alpha: "x" } }))).toMatch(
      /at .options.alpha: it must be number/,
    );
    expect(await refusal(stored({ schemaVersion: 2 }))).toMatch(/version 2.*Upgrade/);
    const figures = [{ id: "../../up", panels: ["spread/band"] }];
    expect(await refusal(writeReport(await stored({ figures }), freshPath()))).toMatch(
      /no file of a report can have this name/,
    );
  });
});

test.each([
  [
    "nothing eligible or viable",
    { ...STUDY, "revisions.csv": "parent,child\np,\n" },
    /Can't tell\*\* \| No attempt has a target/,
  ],
  [
    "one revision",
    countsFile([[1, 1, 3, 0]]),
    /Can't tell. With so little data, no outcome could have been significant/,
  ],
  [
    "no informative revision",
    countsFile([
      [1, 0, 3, 0],
      [1, 0, 4, 0],
    ]),
    /Can't tell.*all of its parent's failures or none/,
  ],
  [
    "overwhelming evidence",
    countsFile([...Array(700).fill([1, 1, 50, 0]), ...Array(300).fill([1, 0, 50, 1])]),
    /holds even if the data was looked at.*does not establish/,
  ],
  [
    "borderline evidence",
    countsFile([
      [1, 1, 49, 0],
      [1, 0, 49, 1],
    ]),
    /the two-sided interval includes 1. That holds only if/,
  ],
  ["targets repaired less often", countsFile(Array(30).fill([1, 0, 4, 2])), /repaired less often/],
  [
    "splits",
    { ...STUDY, "tasks.csv": tasks("split", "ddddhhhh") },
    /split "d", which the editor saw.*"h", of which no task was shown/,
  ],
])("with %s, the answer says so and prints no NaN", async (_, tree, answer) => {
  const { files } = await reportOf(await analyzeTree(tree));
  expect(files["report.md"]).toMatch(answer);
  for (const [name, text] of Object.entries(files)) {
    expect(text.replace(/<script>[^]*|base64,[\w+/=]+/g, ""), name).not.toMatch(
      /NaN|undefined|Infinity/,
    );
  }
});

test("an assumed draw is said in the verdict's row, and warned of in its section", async () => {
  expect(await markdownOf(STUDY)).toMatch(
    /This assumes targets picked at random[^]*## Was the[^]*- study: The input doesn't say how targets were drawn[^]*## Did repair/,
  );
});

test("a draw that is not random gets no verdict, and its rows say so", async () => {
  const text = await markdownOf(STUDY, { draw: "not-random" });
  expect(text).toMatch(/## Was the failure[^]*Can't tell. Targets were not drawn at random/);
  expect(text).toContain("| study (descriptive) |");
});

test("R is offered only where it gives the same p", async () => {
  expect(await markdownOf(STUDY)).toContain("mantelhaen.test");
  const weighted = {
    "counts.csv":
      "targets,targets_repaired,others,others_repaired,target_weight\n1,1,5,1,2\n1,0,5,1,1\n",
  };
  expect(await markdownOf(weighted)).not.toContain("mantelhaen.test");
});

test("tables keep every digit in CSV", async () => {
  const results = await analyzeTree(STUDY);
  const { out } = await reportOf(results);
  expect(read(out, "tables/table-7-directedness.csv")).toContain(
    `,${results.pooled.directedness.p}\n`,
  );
});

test("a new kind of analysis shows everywhere with only a title and a view", async () => {
  const presenter: Presenter<AnyEntry> = {
    title: "Census",
    view: (_entry, { pooled }) => ({
      answer: "Every attempt was counted.",
      tables: [
        {
          type: "table",
          id: "census",
          title: "Attempts counted",
          headers: ["Scope", "Attempts"],
          labelColumns: 1,
          rows: [["all", cell(pooled.attempts)]],
          notes: [],
        },
      ],
      panels: [],
    }),
  };
  const results = await analyzeTree(STUDY);
  const builtIn = presentationOf(results);
  const presentation: Presentation = {
    ...builtIn,
    results: { ...results, analyses: [...results.analyses, { id: "census", kind: "census" }] },
    presenters: new Map(builtIn.presenters).set("census", presenter),
  };

  const files = await reportFiles(presentation, [], () => {}, nodePlatform);
  const terminal = renderTerminal(resultsSummary(presentation), { width: 100, bold: String });
  for (const text of [terminal, files.get("report.md"), files.get("index.html")]) {
    expect(text).toMatch(/Census\.[^]*Every attempt was counted\./);
    expect(text).toContain("Attempts counted");
  }
  const { attempts } = results.pooled;
  expect(files.get("tables/census.csv")).toContain(`all,${attempts}`);
  expect(files.get("tables/census.md")).toContain(`| all | ${attempts} |`);
  expect(files.get("tables/census.tex")).toContain(`all & ${attempts}`);
  expect(files.get("macros.tex")).toContain(`{census/all/attempts}{${attempts}}`);
});
