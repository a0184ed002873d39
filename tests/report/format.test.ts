import { expect, test } from "vitest";
import { readFontFile } from "../../src/node/fonts.js";
import { Typeface } from "../../src/report/figures/typeface.js";
import {
  fixed,
  pStatement,
  pValue,
  ratio,
  signed,
  scoreText,
} from "../../src/report/number-text.js";

test("numbers round as R's sprintf rounds them", () => {
  expect([0.0625, 0.1875, 0.1245, -0.0625].map((x) => fixed(x, 3))).toEqual([
    "0.062",
    "0.188",
    "0.124",
    "-0.062",
  ]);
  expect([0.5, 1.5, 2.5].map((x) => fixed(x, 0))).toEqual(["0", "2", "2"]);
});

test("nothing prints as a signed or false zero", () => {
  expect([-0.01, 0.01, 0.26].map((x) => signed(x, 1))).toEqual(["0.0", "0.0", "+0.3"]);
  expect([0, 0.001, 1.596, 1234.5, 1e300, null].map(ratio)).toEqual([
    "0.00",
    "1.0e-3",
    "1.60",
    "1234",
    "1.0e+300",
    "Inf",
  ]);
  expect([1, 0.4017, 0.0417, 0.0004, 1e-300].map(pValue)).toEqual([
    "1.00",
    "0.40",
    "0.042",
    "0.0004",
    "<0.0001",
  ]);
  expect(pStatement(1e-9)).toBe("p < 0.0001");
});

test("long text wraps, and then loses its middle", () => {
  const typeface = new Typeface(readFontFile);
  const font = { fontSize: 10 };
  const lines = typeface.wrap(`start ${"x".repeat(500)} end`, 100, font);
  expect(lines.length).toBeLessThanOrEqual(3);
  expect(lines.join("")).toMatch(/^start ?x+…x+ ?end$/);
  for (const line of lines) expect(typeface.widthOf(line, font)).toBeLessThanOrEqual(100);
});

test("a score that rounds up to a power of ten keeps three digits", () => {
  expect([0.2 - 0.3, 9.999, 99.96].map(scoreText)).toEqual(["-0.100", "10.0", "100"]);
});
