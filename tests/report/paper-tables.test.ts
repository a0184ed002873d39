import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { presentationOf } from "../../src/analysis/presentation.view.js";
import { loadPlan, rehearsePlan, type Results } from "../../src/index.js";
import { textOf, type Table } from "../../src/report/document.js";
import { COLUMN_PADDING, fitOf } from "../../src/report/paper/column-fit.js";
import { styledDocument, tablesIn } from "../../src/report/paper/styled-document.js";
import { arranged, arrangementOf } from "../../src/report/paper/table-arrangement.js";
import { ordered, relabel } from "../../src/report/paper/table-labels.js";
import { renderCsv } from "../../src/report/render/csv.js";
import { latexTable } from "../../src/report/render/latex.js";
import { macroCellsOf } from "../../src/report/report-macros.js";
import { sectionsOf } from "../../src/report/sections/analysis-sections.js";
import { markTables } from "../../src/report/simulated-mark.js";
import { refusal } from "../support/checks.js";
import { basePlan, DATA, discrepancies, study } from "../support/review.js";

const HYPOTHESES = "table-6-hypotheses";

const withLooks = (looks: object) => study(DATA, { ...basePlan(), ...looks });

function tableOf(results: Results, id: string): Table {
  const presentation = presentationOf(results);
  const document = styledDocument(presentation, sectionsOf(presentation));
  return tablesIn(document).find((table) => table.id === id)!;
}

const column = ({ headers, rows }: Table, header: string): string[] =>
  rows.map((row) => textOf(row[headers.indexOf(header)]));

const plain = await study().run();
const source = tableOf(plain, HYPOTHESES);

describe("a style", () => {
  const style = { labels: { H1: "Repair", Estimate: "Points" }, order: ["H3"] };

  test("relabels and orders rows, which keep their numbers", async () => {
    const table = tableOf(await withLooks({ style }).run(), HYPOTHESES);
    const [first, second, third] = column(source, "Estimate");
    expect(column(table, "Hypothesis")).toEqual(["H3", "Repair", "H2"]);
    expect(column(table, "Points")).toEqual([third, first, second]);
  });

  test("moves no CSV value, macro or hash", async () => {
    const styled = await withLooks({ style, tables: [{ id: HYPOTHESES, columns: ["p"] }] }).run();
    expect(renderCsv(tableOf(styled, HYPOTHESES))).toBe(renderCsv(source));
    expect(macroCellsOf(presentationOf(styled))).toEqual(macroCellsOf(presentationOf(plain)));
    expect(styled.provenance.planHash).toBe(plain.provenance.planHash);
  });

  test("never relabels a status or a verdict", () => {
    const verdicts = column(source, "Verdict");
    const labels = { exploratory: "pre-specified", [verdicts[0]]: "Proven" };
    const table = tableOf({ ...plain, style: { labels } }, HYPOTHESES);
    expect(table.rows).toEqual(source.rows);
  });

  test.each([
    ["H1, a (strict)", "H1, First (strict)"],
    ["from a", "from First"],
    ["scope = a or ab", "scope = First or ab"],
    ["a run", "a run"],
  ])("relabels only whole names in %s", (text, expected) => {
    expect(relabel(text, new Map([["a", "First"]]))).toBe(expected);
  });

  test("an order keeps every row, and the pooled row in its place", () => {
    const name = fc.constantFrom("a", "b", "c", "a, b", "b (c)");
    const labels = fc.array(fc.tuple(name, name), { minLength: 1 });
    fc.assert(
      fc.property(labels, fc.array(name), (pairs, order) => {
        const rows = [...pairs, ["Pooled", ""]].map((pair, index) => [...pair, String(index)]);
        const base = { ...source, headers: ["x", "y", "n"], labelColumns: 2, rows };
        const moved = ordered({ ...base, pooledRows: [pairs.length] }, ["Pooled", ...order]).rows;
        expect(moved.at(-1)).toBe(rows.at(-1));
        expect(moved.toSorted()).toEqual(rows.toSorted());
      }),
      { seed: 1 },
    );
  });
});

describe("a plan's tables", () => {
  const wide = {
    id: "wide",
    from: "hypotheses",
    columns: ["Estimate", "p"],
    across: "Hypothesis",
    order: ["H2"],
  };

  test("a factor goes across the top, and the source stays as it was", async () => {
    const results = await withLooks({ tables: [wide] }).run();
    const table = tableOf(results, "wide");
    expect(table.headers.slice(1, 4)).toEqual(["H2: Estimate", "H2: p", "H1: Estimate"]);
    for (const [index, id] of column(source, "Hypothesis").entries()) {
      expect(column(table, `${id}: p`)).toEqual([column(source, "p")[index]]);
    }
    expect(latexTable(table)).toMatch(/\\multicolumn\{2\}\{c\}\{H2\}[^]*\\cmidrule\(lr\)\{2-3\}/);
    expect(tableOf(results, HYPOTHESES).rows).toEqual(source.rows);
  });

  test("an interval joins its estimate", async () => {
    const tables = [{ id: HYPOTHESES, columns: ["Estimate"], intervals: "joined" }];
    const results = await withLooks({ tables, bootstrap: "percentile" }).run();
    const table = tableOf(results, HYPOTHESES);
    const estimates = column(table.source, "Estimate");
    const intervals = column(table.source, "95% interval");
    expect(intervals[0]).toMatch(/^\[/);
    expect(column(table, "Estimate [95% interval]")[0]).toBe(`${estimates[0]} ${intervals[0]}`);
  });

  test("a bare tabular still says what is amended, and that the data is simulated", async () => {
    const tables = [{ id: HYPOTHESES, columns: ["Hypothesis", "p"], bare: true }];
    const trial = withLooks({ tables });
    await trial.lock();
    trial.change((plan) => (plan.hypotheses[2].alternative = "less"));
    await trial.lock({ amend: "One side" });
    const results = await trial.run();
    results.pooled.simulated = true;
    const printed = latexTable(tableOf(results, HYPOTHESES)).replace(/^%.*\n/gm, "");
    expect(printed).toMatch(/imulated data[^]*H3 amended[^]*\\end\{tabular\}/);
    expect(printed).not.toMatch(/caption|begin\{table/);
  });

  test.each([
    [{ id: "table-6-hypothesis" }, /no table .* Did you mean "table-6-hypotheses"/],
    [{ id: "x", from: "hypothesis" }, /tables \(x\), from: .*Did you mean "hypotheses"/],
    [{ id: HYPOTHESES, from: "hypotheses" }, /already has a table/],
    [{ id: HYPOTHESES, columns: ["Estimat"] }, /columns: .*Did you mean "Estimate"/],
    [{ id: HYPOTHESES, columns: ["p", "p"] }, /listed twice/],
    [{ id: HYPOTHESES, columns: ["p", "Hypothesis"] }, /List it before the numbers/],
    [{ id: HYPOTHESES, columns: ["Status", "p"] }, /without "Hypothesis", some rows/],
    [{ id: HYPOTHESES, across: "p" }, /across: the table has no column of labels/],
    [{ id: HYPOTHESES, columns: ["p"], intervals: "joined" }, /intervals: no column/],
    [{ id: HYPOTHESES, labels: { H9: "x" } }, /labels: nothing in the table is called "H9"/],
    [{ id: HYPOTHESES, labels: { H1: "H2" } }, /two rows would have the same labels/],
    [{ id: HYPOTHESES, long: true, bare: true }, /Remove long or bare/],
  ])("%j is refused", async (settings, message) => {
    expect(await refusal(withLooks({ tables: [settings] }).run())).toMatch(message);
  });

  test("a style's misspelt name is refused", async () => {
    const said = await refusal(withLooks({ style: { order: ["Estimat"] } }).run());
    expect(said).toMatch(/style, order: .*Did you mean "Estimate"/);
  });

  test("every column is set once, in strips that fit, and in 8 points or more", () => {
    const text = fc.string({ unit: "grapheme", maxLength: 30 });
    const tables = fc.integer({ min: 1, max: 14 }).chain((size) => {
      const row = fc.array(text, { minLength: size, maxLength: size });
      const labelColumns = fc.integer({ min: 0, max: Math.min(size, 3) });
      return fc.record({ headers: row, rows: fc.array(row, { maxLength: 3 }), labelColumns });
    });
    fc.assert(
      fc.property(tables, fc.constantFrom(219, 345), (parts, width) => {
        const { fontSize, strips } = fitOf({ ...source, ...parts }, width);
        expect(fontSize).toBeGreaterThanOrEqual(8);
        const columns = strips.flat().map((one) => one.column);
        expect(new Set(columns).size).toBe(parts.headers.length);
        for (const strip of strips) {
          const total = strip.reduce((sum, one) => sum + one.width + 2 * COLUMN_PADDING, 0);
          expect(total - 2 * COLUMN_PADDING).toBeLessThanOrEqual(width);
        }
      }),
      { seed: 1 },
    );
  });
});

describe("an audit", () => {
  const concernsOf = async (looks: object) => {
    const trial = study();
    await trial.lock();
    trial.change((plan) => Object.assign(plan, looks));
    const audit = await trial.audit();
    expect(discrepancies(audit)).toEqual([]);
    return Object.fromEntries(audit.concerns.map(({ code, details }) => [code, details]));
  };

  test("sees two levels swapped, and a column under another's header", async () => {
    const tables = [{ id: HYPOTHESES, labels: { p: "Holm p" } }];
    const concerns = await concernsOf({ style: { labels: { H1: "H2", H2: "H1" } }, tables });
    expect(concerns["labels-swapped"]).toEqual([
      'The style shows "H1" as "H2".',
      'The style shows "H2" as "H1".',
      `${HYPOTHESES} shows "p" as "Holm p".`,
    ]);
  });

  test("sees notes that are dropped or replaced", async () => {
    const concerns = await concernsOf({ tables: [{ id: HYPOTHESES, notes: ["All well."] }] });
    expect(concerns["columns-hidden"]).toEqual([
      ...source.notes.map((note) => `${HYPOTHESES} leaves out the note: ${note}`),
      `${HYPOTHESES} has the author's note: All well.`,
    ]);
  });

  test("sees a hidden column and a caption", async () => {
    const tables = [{ id: "main", from: "hypotheses", caption: "All well", columns: ["p"] }];
    const concerns = await concernsOf({ tables });
    expect(concerns["columns-hidden"][0]).toMatch(/^main leaves out .*"Holm p", "Verdict"/);
    expect(concerns.relabelled).toEqual([`main has the author's caption "All well".`]);
  });

  test.each([
    [{ style: { labels: { H1: "H2" } } }, /the labels of the style/],
    [{ tables: [{ id: HYPOTHESES, columns: ["p"] }] }, /the columns of table-6-hypotheses/],
  ])("finds %j in results but not in the plan", async (looks, message) => {
    const trial = study();
    await trial.lock();
    const results = await trial.store();
    trial.editJson("results.json", (json) => Object.assign(json, looks));
    const found = discrepancies(await trial.audit({ results })).map(({ what }) => what);
    expect(found).toEqual([expect.stringMatching(message)]);
  });
});

test("a rehearsal finds each misspelt name in the style and the tables", async () => {
  const trial = withLooks({
    style: { labels: { Hypothesys: "Test" } },
    tables: [
      { id: "a", from: "hypothesis" },
      { id: "b", from: "hypotheses", columns: ["Holm q"] },
      { id: "c", from: "hypotheses", columns: ["p"] },
    ],
  });
  const { mistakes, rehearsed } = await rehearsePlan(await loadPlan(trial.file));
  expect(mistakes).toEqual([
    expect.stringMatching(/line \d+ \(style\).*Did you mean "Hypothesis"/),
    expect.stringMatching(/line \d+ \(a\), from.*Did you mean "hypotheses"/),
    expect.stringMatching(/line \d+ \(b\), columns.*Did you mean "Holm p"/),
  ]);
  expect(rehearsed).toContain("c");
});

test("a note explains only the columns that are shown, and a question keeps its mark", () => {
  const table: Table = {
    ...source,
    headers: ["Run", "M", "OR", "p", "Holm p"],
    labelColumns: 1,
    rows: [["a", "9", "2.0", "0.01", "0.02"]],
    notes: [
      "M: revisions. OR: odds ratio. p: one-sided.",
      "OR: at 0.5 or less, harm.",
      "A caution.",
    ],
  };
  const arrangement = arrangementOf(table, { id: "t", columns: ["M", "Holm p"] }, "here");
  expect(arranged(table, arrangement, []).notes).toEqual([
    "M: revisions. p: one-sided.",
    "A caution.",
  ]);

  const simulated = { ...plain, pooled: { ...plain.pooled, simulated: true as const } };
  expect(markTables([{ ...table, title: "Why?" }], simulated)[0]!.title).toMatch(
    /^Why\? \(.*data\)$/,
  );
});

test("a plan's notes replace a table's, but not its marks", async () => {
  const inputs = [{ path: "data", simulated: true }];
  const tables = [
    { id: "own", from: "hypotheses", notes: ["Ours."] },
    { id: "none", from: "hypotheses", notes: [] },
  ];
  const trial = withLooks({ inputs, tables });
  await trial.lock();
  trial.change((plan) => (plan.hypotheses[2].margin = 50));
  await trial.lock({ amend: "A margin" });
  const results = await trial.run();
  expect(tableOf(results, "own").notes).toEqual(["Status: H3 amended.", "Ours."]);
  expect(tableOf(results, "none").notes).toEqual(["Status: H3 amended."]);
  expect(latexTable(tableOf(results, "none"))).toMatch(/simulated/i);
});

test("the parts of a split table have one width, and set their intervals alike", () => {
  const headers = ["Arm", ...Array.from("abcde", () => "Estimate")];
  const rows = [["x", ...Array.from("abcde", () => "+46.4 [+31.2, +63.3]")]];
  const table: Table = { ...source, headers, rows, labelColumns: 1, layout: { width: "single" } };
  const { strips } = fitOf(table, 219);
  expect(strips.length).toBeGreaterThan(1);
  expect(new Set(strips.flatMap((strip) => strip.slice(1).map(({ width }) => width))).size).toBe(1);
  const widths = latexTable(table).match(/(?<=begin\{tabular\*\}\{)\d+/g)!;
  expect(widths).toEqual(strips.map(() => widths[0]));
});
