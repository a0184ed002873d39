// What is left of a page once Chromium has printed it.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { chromium, type Browser, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import {
  analyze,
  loadPlan,
  runPlan,
  simulate,
  writeReport,
  type Results,
} from "../../src/index.js";
import { executablePath, open } from "../support/chromium.js";
import { freshPath, ROOT } from "../support/files.js";
import { findProgram } from "../support/programs.js";
import { strainedPage } from "../support/strained-page.js";

const LEAST_POINTS = 7;

async function pageOf(results: Results): Promise<string> {
  const out = freshPath();
  await writeReport(results, out);
  return join(out, "index.html");
}

const PAGES: Record<string, () => Promise<string>> = {
  "Study 2": async () => pageOf(await runPlan(await loadPlan(join(ROOT, "analyses/study-2.yaml")))),
  "300 runs": async () => {
    const archive = freshPath();
    await simulate(archive, { runs: 300, attempts: 6, tasks: 16 });
    return pageOf(await analyze(archive, { resamples: 200 }));
  },
  "a table of 26 columns": strainedPage,
};

const poppler = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { encoding: "utf8", maxBuffer: 1e9 });

/** Lines break at spaces, and pdftotext drops a hyphen that ends a line. */
const squeezed = (text: string): string => text.normalize("NFKC").replace(/[\s-]/g, "");

/** Each table of the screen, with its folded rows, and each part in which it is to be printed. */
function tablesOn(page: Page): Promise<{ title: string; rows: string[][]; parts: string[][][] }[]> {
  return page.locator("figure.table").evaluateAll((figures) =>
    figures.map((figure) => {
      const [rows, ...parts] = [...figure.querySelectorAll("table")].map((table) =>
        [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent)),
      );
      const title = figure.querySelector(".title")!.textContent;
      return { title, rows: rows!, parts: parts.length > 0 ? parts : [rows!] };
    }),
  );
}

const columnsOf = (rows: string[][]): string[] =>
  rows[0]!.map((_, column) => rows.map((row) => row[column]).join("\n"));

describe.skipIf(!executablePath || !findProgram("pdftotext"))("in print", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser.close());

  describe.each(Object.keys(PAGES))("%s", (name) => {
    let file: string;
    beforeAll(async () => {
      file = await PAGES[name]!();
    }, 300_000);

    // Letter is printed without the script, which the style sheet must be able to do alone.
    test.each([
      ["A4", true],
      ["Letter", false],
    ])("on %s keeps every cell and folded note, and is not shrunk", (format, javaScriptEnabled) =>
      open(browser, file, { javaScriptEnabled, colorScheme: "dark" }, async (page) => {
        const pdf = freshPath("page.pdf");
        await page.pdf({ path: pdf, format });
        const printed = squeezed(poppler("pdftotext", "-raw", pdf, "-"));

        const tables = await tablesOn(page);
        expect(tables.length).toBeGreaterThan(2);
        // Each row is sought after the one before, so that one table's row can't stand for another's.
        let place = 0;
        for (const { title, rows, parts } of tables) {
          expect(new Set(parts.flatMap(columnsOf)), title).toEqual(new Set(columnsOf(rows)));
          for (const row of [[title], ...parts.flat()]) {
            const text = squeezed(row.join(""));
            const found = printed.indexOf(text, place);
            expect(found, `${title}: ${row.join(" | ")}`).toBeGreaterThanOrEqual(place);
            place = found + text.length;
          }
        }

        // A note's last words may be parted from its first by a page's number.
        for (const note of await page.locator("details.note p").allTextContents()) {
          expect(printed.includes(squeezed(note).slice(0, 30)), note).toBe(true);
        }

        // Poppler gives sizes as whole numbers, which at its greatest zoom are thirds of a point.
        const xml = poppler("pdftohtml", "-xml", "-i", "-stdout", "-zoom", "3", pdf);
        const sizes = [...xml.matchAll(/<fontspec [^>]*size="(\d+)"/g)].map(
          ([, size]) => Number(size) / 3,
        );
        expect(sizes.length).toBeGreaterThan(0);
        expect(Math.min(...sizes)).toBeGreaterThanOrEqual(LEAST_POINTS);
      }),
    );
  });
});
