import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { DrawnInterval, Table } from "../../src/report/document.js";
import { base64 } from "../../src/report/render/base64.js";
import { columnsOf, printedParts } from "../../src/report/render/html-columns.js";
import { positionsOf, renderInterval } from "../../src/report/render/html-interval.js";
import { MOST_BYTES_CARRIED, renderSaveLinks } from "../../src/report/render/html-save-links.js";

const SEEDED = { seed: 1, numRuns: 200 };

describe("a drawn interval", () => {
  const oddsRatio = (estimate: number, low: number | null, high: number | null): DrawnInterval => ({
    estimate,
    low,
    high,
    reference: 1,
    scale: "log",
    label: "",
  });

  test("has each value on its own side of no effect, and in order", () => {
    const value = fc.integer({ min: 1, max: 400 }).map((hundredths) => hundredths / 100);
    const scales = fc.constantFrom<DrawnInterval["scale"]>("linear", "log");
    fc.assert(
      fc.property(fc.tuple(value, value, value), scales, (values, scale) => {
        const [low, estimate, high] = values.toSorted((a, b) => a - b) as typeof values;
        const drawn = positionsOf({ ...oddsRatio(estimate, low, high), scale });
        const positions = [drawn.low, drawn.estimate!, drawn.high];
        expect(positions.map(Math.sign)).toEqual(
          [low, estimate, high].map((x) => Math.sign(x - 1)),
        );
        expect(positions).toEqual(positions.toSorted((a, b) => a - b));
      }),
      SEEDED,
    );
  });

  test("puts a half and a double equally far from 1", () => {
    const { low, high } = positionsOf(oddsRatio(1, 0.5, 2));
    expect(low).toBeCloseTo(-high);
  });

  test("draws an open end much longer than a bounded one", () => {
    const { low, high } = positionsOf(oddsRatio(0, 0, 1.23));
    expect(-low).toBeGreaterThan(2 * high);
  });

  test.each([
    ["an odds ratio of 0", oddsRatio(0, 0, 1.23), 0, 1],
    ["an unbounded odds ratio", oddsRatio(Infinity, 2, null), 0, 1],
    ["no bound at all", oddsRatio(1, null, null), 1, 2],
    ["no width", oddsRatio(1, 1, 1), 1, 0],
  ])("with %s has an arrow for each open end, and no false dot", (_, interval, dots, arrows) => {
    const svg = renderInterval(interval);
    expect(svg).not.toMatch(/NaN|Infinity/);
    expect(svg.split("<circle").length - 1).toBe(dots);
    expect(svg.match(/L[^L]+L/g) ?? []).toHaveLength(arrows);
  });
});

test("a table's printed parts hold every column in order, and each fits the page", () => {
  const text = fc.string({ maxLength: 60 });
  const pairs = fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(pairs, fc.nat(30), (headersAndCells, labelColumns) => {
      const table: Table = {
        type: "table",
        id: "wide",
        title: "Wide",
        headers: headersAndCells.map(([header]) => header),
        labelColumns,
        rows: [headersAndCells.map(([, cell]) => cell)],
        notes: [],
      };
      const columns = columnsOf(table);
      const parts = printedParts(columns, labelColumns);
      expect([...new Set(parts.flat())]).toEqual(columns);
      for (const part of parts) {
        expect(part.reduce((total, { width }) => total + width, 0)).toBeLessThanOrEqual(515);
        if (labelColumns > 0) expect(part[0]).toBe(columns[0]);
      }
    }),
    SEEDED,
  );
});

test("a large PNG is left in the folder, and says so, while an SVG of any size is carried", () => {
  const large = new Uint8Array(MOST_BYTES_CARRIED + 1);
  const files = new Map([
    ["figures/a.svg", large],
    ["figures/a.pdf", large.subarray(1)],
    ["figures/a.png", large],
  ]);
  const links = renderSaveLinks("figures/a", "A", files);
  expect(links.match(/download="[^"]+"/g)).toEqual(['download="a.svg"', 'download="a.pdf"']);
  expect(links).toContain('<a href="figures/a.png">PNG (in the folder)</a>');
});

test("base64 agrees with Node's, at any length", () => {
  for (const length of [0, 1, 8191, 8192, 8193, 300_000]) {
    const bytes = Uint8Array.from({ length }, (_, index) => index * 7);
    expect(base64(bytes)).toBe(Buffer.from(bytes).toString("base64"));
  }
});
