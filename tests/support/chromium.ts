// Pages in a real browser.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { expect } from "vitest";
import { findProgram } from "./programs.js";

export const executablePath =
  process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");

/** Opens a file from the disk, and fails on any error, dialog or request. */
export async function open(
  browser: Browser,
  file: string,
  options: BrowserContextOptions,
  use: (page: Page) => Promise<void>,
): Promise<void> {
  const page = await browser.newPage(options);
  const url = pathToFileURL(file).href;
  const trouble: string[] = [];
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) trouble.push(message.text());
  });
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("dialog", (dialog) => trouble.push(dialog.message()));
  page.on("request", (request) => {
    // The explorer keeps its choice in the query.
    const [file] = request.url().split("?");
    if (file !== url && !/^(blob|data):/.test(file!)) trouble.push(request.url());
  });
  await page.goto(url);
  await use(page);
  await page.close();
  expect(trouble).toEqual([]);
}

/** The file that the browser saves upon an action. */
export async function savedBy(
  page: Page,
  action: () => Promise<void>,
): Promise<{ name: string; content: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
}

/** Each serious or critical finding of axe, with the first element that has it. */
export async function seriousFindingsIn(page: Page): Promise<string[][]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    "axe.run({ resultTypes: ['violations'], preload: false })",
  );
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact!))
    .map(({ id, nodes }) => [id, nodes[0]!.html.slice(0, 200)]);
}
