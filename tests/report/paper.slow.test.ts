// Compiles what a report writes, and reads the PDF.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { presentationOf } from "../../src/analysis/presentation.view.js";
import {
  auditPlan,
  bundlePlan,
  checkManuscript,
  loadPlan,
  lockPlan,
  runPlan,
  writeReport,
} from "../../src/index.js";
import type { Table } from "../../src/report/document.js";
import { macrosFile } from "../../src/report/paper/macros-file.js";
import { latexTable } from "../../src/report/render/latex.js";
import { latexFilesOf } from "../../src/report/report-macros.js";
import { HOSTILE, LONG } from "../support/archives.js";
import { folder, read, ROOT } from "../support/files.js";
import { findProgram } from "../support/programs.js";
import { discrepancies } from "../support/review.js";

const hasTools = ["pdflatex", "bibtex", "pdftohtml"].every((name) => findProgram(name));

/** Poppler gives sizes as whole numbers, and zooms no further than this. */
const ZOOM = 3;

function run(cwd: string, program: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

const pdflatex = (cwd: string): string =>
  run(cwd, "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "paper");

/** The text of paper.pdf, in which nothing may overflow or be under 7 points. */
function readablePaper(root: string): string {
  expect(read(root, "paper.log")).not.toMatch(/Overfull|too large|invalid in math|undefined/);
  const xml = run(root, "pdftohtml", "-xml", "-stdout", "-i", "-zoom", `${ZOOM}`, "paper.pdf");
  // Poppler calls a bitmap font Times, and only guesses its size. LaTeX has one for the dollar sign.
  const fonts = xml.matchAll(/<fontspec [^>]*size="(\d+)" family="(?!Times")/g);
  const sizes = [...fonts].map(([, size]) => Number(size) / ZOOM);
  expect(sizes.length).toBeGreaterThan(0);
  expect(Math.min(...sizes)).toBeGreaterThanOrEqual(7);
  return run(root, "pdftotext", "-layout", "paper.pdf", "-");
}

function compiled(columns: string, body: string, preamble = ""): string {
  const root = folder({
    "paper.tex": `\\documentclass[${columns}]{article}\\usepackage{booktabs}\n${preamble}\n\\begin{document}Text.\n\n${body}\n\\end{document}`,
  });
  pdflatex(root);
  return readablePaper(root);
}

describe.skipIf(!hasTools)("with pdflatex and Poppler", () => {
  test("the example paper compiles, and again after a lock and an amendment", async () => {
    const planText = read(ROOT, "examples/paper/plan.yaml");
    const root = folder({
      "plan.yaml": planText,
      "paper.tex": read(ROOT, "examples/paper/paper.tex"),
    });
    const plan = join(root, "plan.yaml");
    const report = join(root, "report");
    const paper = async (figureFormats?: ["pdf"]) => {
      await writeReport(await runPlan(await loadPlan(plan)), report, { figureFormats });
      pdflatex(root);
      expect(run(root, "bibtex", "paper")).not.toContain("Warning");
      pdflatex(root);
      pdflatex(root);
      expect(readablePaper(root)).toMatch(/simulated data/);
      return run(root, "pdftotext", "-raw", "paper.pdf", "-")
        .replace(/-\n/g, "")
        .replace(/\s+/g, " ");
    };

    expect(await paper(["pdf"])).toContain("That test is exploratory");
    await lockPlan(plan);
    expect(await paper()).toMatch(/That test is pre-?speci/);
    writeFileSync(plan, planText.replace("alternative: greater", "alternative: two-sided"));
    await lockPlan(plan, { amend: "A reviewer asked for both sides" });
    expect(await paper()).toContain("That test is amended");

    expect(discrepancies(await auditPlan(plan, { results: report }))).toEqual([]);
    const check = await checkManuscript(join(root, "paper.tex"), { results: report });
    expect(check.statistics).toEqual([]);
    expect(check.generated).toContainEqual({ file: "report/methods.tex", differs: false });
    expect(check.passed).toBe(true);

    const bundled = await bundlePlan(plan, join(root, "bundle.zip"), { results: report });
    for (const name of ["methods.tex", "methods.md", "references.bib"]) {
      expect(JSON.stringify(bundled.files)).toContain(`report/${name}`);
    }

    writeFileSync(join(report, "references.bib"), "");
    const found = discrepancies(await auditPlan(plan, { results: report }));
    expect(found.map(({ what }) => what)).toEqual([expect.stringContaining("references.bib")]);
  }, 300_000);

  test("a macro reads the same in text and in maths, and can carry its relation", () => {
    const cells = new Map(
      Object.entries({ "t/a/p": "<0.0001", "t/b/p": "0.03", "t/a/i": "[-1.0, +2.5]" }),
    );
    const macros = macrosFile({ SpreadP: "<0.0001" }, cells);
    const uses = [
      "\\resultis{t/a/p}",
      "\\resultis{t/b/p}",
      "\\resultis{SpreadP}",
      "\\result{t/a/i}",
    ];
    const body = uses.map((use) => `$p ${use}$; p ${use}.`).join("\n\n");
    expect(compiled("onecolumn", body, macros).replace(/ /g, "")).toContain(
      "p<0.0001;p<0.0001.\np=0.03;p=0.03.\np<0.0001;p<0.0001.\np[−1.0,+2.5];p[−1.0,+2.5].",
    );
  });

  test("small text is seen", () => {
    expect(() => compiled("onecolumn", "{\\fontsize{6}{7}\\selectfont small}")).toThrow(/6 to be/);
  });

  describe.each(["onecolumn", "twocolumn"])("in %s", (columns) => {
    test("every table of 300 runs fits, and keeps its pooled row", async () => {
      const inputs = [
        { simulate: { preset: "archive" as const, runs: 300, attempts: 6, tasks: 16 } },
      ];
      const results = await runPlan({ version: 1, inputs, resamples: 100 });
      const tables = latexFilesOf(presentationOf(results)).slice(1, -1);
      const text = compiled(columns, tables.join("\n"));
      const { eligible, repaired } = results.pooled.directedness;
      expect(text).toMatch(new RegExp(`Pooled \\(simulated\\) +${eligible} +${repaired} `));
      expect(text).toContain("(continued)");
    }, 300_000);

    test.each([{}, { long: true }, { width: "single" as const }, { fontSize: 12 }])(
      "a long, wide table of awkward names keeps every number, with %j",
      (layout) => {
        const names = [...HOSTILE, LONG, "x".repeat(150), "W_".repeat(40)];
        const numbers = (row: number) =>
          Array.from({ length: 14 }, (_, at) => `${row}.${at + 10}9`);
        const rows = Array.from({ length: 60 }, (_, row) => [names[row] ?? "run", ...numbers(row)]);
        const table: Table = {
          type: "table",
          id: "t",
          title: names.slice(0, 3).join(" "),
          headers: ["Run", ...numbers(0).map((_, at) => `A header of several words ${at}`)],
          labelColumns: 1,
          rows,
          pooledRows: [59],
          notes: names,
          layout,
        };
        const text = compiled(columns, latexTable(table), "\\usepackage{longtable}");
        const printed = new Set(text.match(/\d+\.\d+/g));
        expect(rows.flatMap((row) => row.slice(1)).filter((one) => !printed.has(one))).toEqual([]);
      },
      120_000,
    );

    test("a bare tabular goes into the author's own float", () => {
      const table: Table = {
        type: "table",
        id: "t",
        title: "Title",
        headers: ["Run", "p"],
        labelColumns: 1,
        rows: [["a", "0.25"]],
        notes: ["A note."],
        layout: { bare: true, marks: ["Simulated data."] },
      };
      const text = compiled(
        columns,
        `\\begin{table}\\caption{Mine}${latexTable(table)}\\end{table}`,
      );
      expect(text).toMatch(/Mine[^]*0\.25[^]*Simulated\s+data/);
      expect(text).not.toMatch(/Title|A note/);
    });
  });
});
