import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Ajv } from "ajv";
import { create, type Font } from "fontkit";
import type { TopLevelSpec } from "vega-lite";
import { describe, expect, test } from "vitest";
import { writeReport } from "../../src/index.js";
import type { FigureSettings } from "../../src/model/figure-settings.js";
import { readFontFile } from "../../src/node/fonts.js";
import { inPoints, sizeOf } from "../../src/report/figures/drawing.js";
import { toSvg } from "../../src/report/figures/svg.js";
import { Typeface } from "../../src/report/figures/typeface.js";
import { everything, HOSTILE } from "../support/archives.js";
import { refusal, warning } from "../support/checks.js";
import { cli } from "../support/cli.js";
import { freshPath, read, readTree } from "../support/files.js";
import { findProgram } from "../support/programs.js";
import { analyzeTree, planOn, STUDY } from "../support/tables.js";

const typeface = new Typeface(readFontFile);

interface View {
  layer: { data: { values: { tip?: string }[] } }[];
}

/** Every value that a figure's layers hold. */
const valuesIn = (spec: { vconcat: (View | { hconcat: View[] })[] }) =>
  spec.vconcat
    .flatMap((row) => ("hconcat" in row ? row.hconcat : [row]))
    .flatMap((view) => view.layer.flatMap(({ data }) => data.values));

describe("a report whose names could act", async () => {
  const results = await everything(HOSTILE, { description: "1. # x" });
  const out = freshPath();
  const { files: paths } = await writeReport(results, out, { figureFormats: ["pdf", "png"] });
  const files = readTree(out);
  const figures = paths
    .filter((path) => path.endsWith(".vl.json"))
    .map((path) => path.replace(".vl.json", ""));

  test("has all eight figures, each valid Vega-Lite that draws its SVG, at a column's width", async () => {
    const schema = createRequire(import.meta.url)("vega-lite/vega-lite-schema.json");
    const valid = new Ajv({ strict: false, validateFormats: false }).compile(schema);
    for (let n = 1; n <= 8; n++) expect(figures.join()).toContain(`figures/figure-${n}`);
    for (const path of figures) {
      const spec = JSON.parse(files[`${path}.vl.json`]!);
      expect(valid(spec), path).toBe(true);
      expect(inPoints(await toSvg(spec, typeface))).toBe(files[`${path}.svg`]);
      expect([240, 496], path).toContain(sizeOf(files[`${path}.svg`]!)[0]);
      expect(files["report.md"]).toContain(`](${path}.svg)`);
    }
  });

  test("plots the numbers of the results", () => {
    const values = (id: string) => valuesIn(JSON.parse(files[`figures/${id}.vl.json`]!));
    const { directedness, spread } = results.pooled;
    for (const expected of [
      { value: 100 * directedness.targetRate! },
      { low: 100 * directedness.otherInterval![0], high: 100 * directedness.otherInterval![1] },
      { value: 100 * spread.difference! },
      { low: 100 * spread.nullBand![0], high: 100 * spread.nullBand![1] },
    ]) {
      expect(values("figure-2")).toContainEqual(expect.objectContaining(expected));
    }
    expect(values("running-evidence")).toContainEqual(
      expect.objectContaining({ y: results.runs[1]!.directedness.eValue }),
    );
    const { change } = results.grids[0]!.revisions[0]!;
    const marks = (state: string) =>
      values("figure-1").filter(({ tip }) => tip?.endsWith(`child: ${state}`)).length;
    expect([marks("repaired"), marks("broken")]).toEqual([change!.repaired, change!.broken]);
  });

  test("is the same to the byte from another process, PDF and PNG included", () => {
    const again = freshPath();
    expect(cli(["report", out, "--out", again, "--figure-formats", "svg,pdf,png"]).status).toBe(0);
    for (const path of paths) {
      const isSame = readFileSync(join(again, path)).equals(readFileSync(join(out, path)));
      expect(isSame, path).toBe(true);
    }
  });

  test("embeds a small part of each face in its page, with the font's licence", () => {
    const embedded = [...files["index.html"]!.matchAll(/data:font\/ttf;base64,([^)]+)/g)];
    const faces = embedded.map(([, data]) => create(Buffer.from(data!, "base64")) as Font);
    expect(faces.map((face) => face.postscriptName)).toEqual(["Arimo-Regular", "Arimo-Bold"]);
    for (const face of faces) {
      expect(face.copyright).toMatch(/The Arimo Project Authors/);
      expect(face.getName("license", "en")).toMatch(/SIL Open Font License/);
      expect(face.hasGlyphForCodePoint("−".codePointAt(0)!)).toBe(true);
      expect(face.hasGlyphForCodePoint("Ж".codePointAt(0)!)).toBe(false);
    }
  });

  test("has no ids in its drawings, which Vega would number from a global counter", () => {
    for (const path of figures) expect(files[`${path}.svg`], path).not.toMatch(/ id="/);
  });

  test("has PNGs at 300 dots an inch", () => {
    const png = readFileSync(join(out, "figures/figure-2.png"));
    expect([png.readUInt32BE(16), png.toString("latin1", 37, 41), png.readUInt32BE(41)]).toEqual([
      2067,
      "pHYs",
      11811,
    ]);
  });

  test("keeps them as text, and out of every file's name", () => {
    expect(
      paths.filter((name) => !/^(figures\/|tables\/)?[a-z0-9][a-z0-9.-]+$/.test(name)),
    ).toEqual([]);
    for (const [name, text] of Object.entries(files)) {
      if (/\.(html|svg|md)$/.test(name)) expect(text, name).not.toContain("<img");
      if (/\.(html|svg|md|tex)$/.test(name)) expect(text, name).not.toContain("\x1b");
      if (name.endsWith(".tex")) expect(text, name).not.toContain("\\input");
      if (name.endsWith(".csv")) expect(text, name).not.toMatch(/(^|,)"?=/m);
    }
    for (const text of [
      "| a\\|b\\*c\\*\\_% ",
      "| \\_\\_proto\\_\\_ ",
      "| [x]\\(y) ",
      "\n1\\. \\# x\n",
    ]) {
      expect(files["report.md"]).toContain(text);
    }
  });

  describe.skipIf(!findProgram("pdflatex") || !findProgram("pdftotext"))(
    "with pdflatex and Poppler",
    () => {
      const run = (program: string, ...args: string[]) =>
        execFileSync(program, args, { cwd: out, encoding: "utf8", stdio: "pipe" });
      const compile = (body: string) => {
        writeFileSync(
          join(out, "paper.tex"),
          `\\documentclass{article}\\usepackage{booktabs,graphicx}\\input{macros}\\begin{document}${body}\\end{document}`,
        );
        run(
          "pdflatex",
          "-halt-on-error",
          "-interaction=nonstopmode",
          "-no-shell-escape",
          "paper.tex",
        );
        return run("pdftotext", "paper.pdf", "-");
      };

      test("every table, figure and macro compiles", () => {
        const parts = paths
          .filter((path) => /\/.*\.tex$/.test(path))
          .map((path) => `\\input{${path}}\\clearpage`);
        const text = compile(
          `M is \\DirectednessEligible{} or \\result{table-7-directedness/pooled-simulated/m}.${parts.join("\n")}`,
        );
        const { eligible } = results.pooled.directedness;
        expect(text).toContain(`M is ${eligible} or ${eligible}.`);
        expect(text).toContain("\\input{/x}$");
        expect(() => compile("\\result{no/such/result}")).toThrow();
      });

      test("a PDF is vector, with its one font embedded", () => {
        const fonts = run("pdffonts", "figures/figure-2.pdf").trim().split("\n").slice(2);
        expect(fonts.map((line) => /Arimo.* yes +yes +yes/.test(line))).toEqual([true, true]);
        expect(run("pdfimages", "-list", "figures/figure-2.pdf").trim().split("\n")).toHaveLength(
          2,
        );
        expect(run("pdftotext", "figures/figure-2.pdf", "-")).toMatch(/Simulated data[^]*−\d/);
      });
    },
  );
});

describe("a plan's figures", () => {
  const figure = async (settings: FigureSettings) => {
    const out = freshPath();
    await writeReport(await planOn(STUDY, { figures: [settings] }), out);
    return read(out, `figures/${settings.id}.svg`);
  };

  test("set the panels, size, title, labels, order and colours", async () => {
    const settings = { id: "mine", panels: ["directedness/rates"], width: 127, height: 50 };
    const svg = await figure({
      ...settings,
      title: "Ours",
      labels: { study: "Our run" },
      order: ["Other failures"],
      colours: { Target: "#123456" },
    });
    expect(svg).toMatch(/>Ours<[^]*>Our run<[^]*>Other failures<[^]*>Target</);
    expect(svg).toMatch(/aria-label="Our run, Target[^>]*fill="#123456"/);
    expect(sizeOf(svg)[0]).toBe(360);
    expect(
      sizeOf(await figure({ ...settings, height: 100.8 }))[1] - sizeOf(await figure(settings))[1],
    ).toBe(144);
  });

  test.each([
    [{ id: "figure-9" }, /no such figure/],
    [{ id: "../x" }, /lower-case letters/],
    [{ id: "x", panels: ["spread/bnad"] }, /Did you mean "spread\/band"/],
    [{ id: "figure-2", labels: { stdy: "x" } }, /Did you mean "study"/],
    [{ id: "figure-2", colours: { Target: "url(x)" } }, /Give a colour/],
    [{ id: "figure-1", revision: "z" }, /no evaluated child "z"/],
  ])("a mistake is an error: %#", async (settings, message) => {
    expect(await refusal(figure(settings))).toMatch(message);
  });
});

test("text that the font lacks gives a warning, and Greek doesn't", async () => {
  const named = async (run: string) =>
    writeReport(await analyzeTree({ ...STUDY, "runs.csv": `run\n${run}\n` }), freshPath());
  expect(warning(await named("模型"), "missing-glyph")).toMatch(
    /figure-2 \(模, 型\).*The bundled font lacks/,
  );
  expect((await named("α≤é")).warnings).toEqual([]);
});

test("a complaint from Vega-Lite stops the drawing", async () => {
  const spec = { data: { values: [{ a: 1 }] }, mark: "bar", encoding: { shape: { field: "a" } } };
  await expect(toSvg(spec as TopLevelSpec, typeface)).rejects.toThrow(/shape/);
});
