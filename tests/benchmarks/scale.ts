// Large inputs: five million outcomes, and an archive with gigabytes of transcripts.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { median } from "simple-statistics";
import { measureBoth, outputOf, simulateInput, type Bench } from "./measure.js";
import { printAimed, printComparison, printFigure } from "./print.js";
import { writeRunWithTranscripts } from "./transcripts.js";

const LARGE_BUDGET = { megabytesLimit: 1000 };

function simulateArchive(bench: Bench, revisions: number): string {
  const flags = ["--attempts", String(revisions), "--tasks", "500", "--viable-rate", "1"];
  return simulateInput(bench, `archive-${revisions}`, flags);
}

function benchTranscripts(bench: Bench): void {
  const run = writeRunWithTranscripts(bench.scratch);
  const scan = measureBoth(bench, { args: ["analyze", run, "--dynamics"], rounds: 6 });
  printComparison("A DGM run with 4 GB of transcripts", scan, { megabytes: 300 });
}

/** Returns the page of this build's report. */
function benchOutcomes(bench: Bench): string {
  const smallArchive = simulateArchive(bench, 1000);
  const largeArchive = simulateArchive(bench, 10_000);

  const small = measureBoth(bench, { args: ["analyze", smallArchive], rounds: 6 });
  printComparison("analyze on 1,000 revisions by 500 tasks", small);

  const large = measureBoth(bench, { args: ["analyze", largeArchive], rounds: 6 });
  const growth = median(large.current.seconds) / median(small.current.seconds);
  printComparison("analyze on 10,000 revisions by 500 tasks", large, LARGE_BUDGET);
  printAimed("  time over that of a tenth of the data", growth, "x", { most: 12 });

  const report = measureBoth(bench, { args: ["analyze", largeArchive], out: "large", rounds: 4 });
  printComparison("The same with --out", report, LARGE_BUDGET);
  return join(outputOf(bench, "current", "large"), "index.html");
}

async function secondsFor(action: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await action();
  return (performance.now() - start) / 1000;
}

async function benchPage(file: string): Promise<void> {
  printFigure("Its index.html", statSync(file).size / 1e6, "MB");
  const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
  if (!existsSync(executablePath)) {
    console.log("Skipped the browser: set CHROMIUM.");
    return;
  }
  // Playwright is loaded last, because a child's peak memory can count what its parent held.
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    // Each time runs until the browser has drawn the result.
    const secondsToDraw = (action: () => Promise<unknown>): Promise<number> =>
      secondsFor(async () => {
        await action();
        await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
      });
    const opening = await secondsToDraw(() => page.goto(`${pathToFileURL(file).href}#explorer`));
    printAimed("  opening it in Chromium", opening, "s", { most: 5 });
    const menu = page.locator("#explorer select").first();
    const filtering = await secondsToDraw(() => menu.selectOption("yes"));
    printAimed("  filtering by target repaired", filtering, "s", { most: 1 });
    const searching = await secondsToDraw(() => page.locator("#explorer-search").fill("agent-09"));
    printAimed("  searching its attempts", searching, "s", { most: 1 });
  } finally {
    await browser.close();
  }
}

export async function benchScale(bench: Bench): Promise<void> {
  benchTranscripts(bench);
  await benchPage(benchOutcomes(bench));
}
