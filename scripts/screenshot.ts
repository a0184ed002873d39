// Writes docs/report.png, the first screen of the page for the DGM runs. It needs ../shared/data,
// a build, and Chromium, whose path is in CHROMIUM if it isn't the usual one.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { analyze, writeReport } from "../src/index.js";

const RUN = "../shared/data/dgm-swe/swe_dgm";
/** The narrowest window that has the contents beside the text. */
const WINDOW = { width: 1200, height: 760 };

async function photograph(file: string, picture: string): Promise<void> {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    // Grey edges to the letters suit any screen, and take fewer bytes than coloured ones.
    args: ["--disable-lcd-text"],
  });
  try {
    const page = await browser.newPage({ viewport: WINDOW, colorScheme: "light" });
    await page.goto(pathToFileURL(file).href);
    await page.evaluate("document.fonts.ready");
    await page.screenshot({ path: picture });
  } finally {
    await browser.close();
  }
}

const scratch = mkdtempSync(join(tmpdir(), "directedness-"));
try {
  const report = join(scratch, "report");
  await writeReport(await analyze(RUN), report);
  await photograph(join(report, "index.html"), "docs/report.png");
} finally {
  rmSync(scratch, { recursive: true });
}
