import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import { refusal, warning } from "../support/checks.js";
import { SHARED } from "../support/files.js";

const CASES = join(SHARED, "../cases/tables");
const analyzeCase = (path: string) =>
  analyze(join(CASES, path), { resamples: 100, draw: "random" });

describe.skipIf(!existsSync(CASES))("the shared cases of table files", () => {
  test.each([
    ["clean"],
    ["merged-targets"],
    ["category-named-na"],
    ["gzipped"],
    ["partitioned-parquet"],
    ["r-row-names"],
    ["pandas-pivot-json"],
    ["range-index"],
    ["unused-long-number", "unused-column"],
    ["side-note/study.xlsx", "unused-column"],
    ["german-booleans"],
    ["chart-sheet/study.xlsx"],
  ])("%s gives the clean result", async (path, ...codes) => {
    const { pooled, warnings } = await analyzeCase(path);
    expect(pooled).toMatchObject({
      directedness: { eligible: 11, p: expect.closeTo(0.00984, 5) },
      spread: { eligible: 7 },
      netChange: { repaired: 17, broken: 7 },
    });
    expect(warnings.map(({ code }) => code)).toEqual(codes);
  });

  test("cut-after-comma is warned of", async () => {
    const results = await analyzeCase("cut-after-comma");
    expect(warning(results, "incomplete-record")).toMatch(/row 145.*may be cut off/);
  });

  test("infinite-score is refused", async () => {
    expect(await refusal(analyzeCase("infinite-score"))).toMatch(/"Infinity" can't be read/);
  });

  test("unknown-compression is named", async () => {
    const results = await analyzeCase("unknown-compression");
    expect(warning(results, "unused-file")).toMatch(/tasks.csv.bz2.*Unpack it/);
  });
});
