// How the page behaves on a screen. Its figures' drawing is in browser.test.ts.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium, type Browser, type Locator, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { writeReport } from "../../src/index.js";
import { everything, HOSTILE, LONG } from "../support/archives.js";
import { executablePath, open, savedBy, seriousFindingsIn } from "../support/chromium.js";
import { folder, freshPath, read } from "../support/files.js";
import { ACTIVE_TEXT, LONG_TABLE_ROWS, strainedPage } from "../support/strained-page.js";

const PHONE = { width: 360, height: 700 };
const DESKTOP = { width: 1280, height: 900 };

const HANDS: [string, (control: Locator) => Promise<void>][] = [
  ["pointer", (control) => control.click()],
  ["keyboard", (control) => control.press("Enter")],
];

async function isDark(page: Page): Promise<boolean> {
  const colour = await page.evaluate(
    () => getComputedStyle(document.documentElement).backgroundColor,
  );
  return Number(/\d+/.exec(colour)![0]) < 128;
}

describe.skipIf(!executablePath)("the page", () => {
  let browser: Browser;
  let report: string;
  const pages = { strained: "", mailed: "" };
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
    report = freshPath();
    const results = await everything([HOSTILE[0]!, LONG]);
    await writeReport(results, report, { figureFormats: ["pdf", "png"] });
    pages.mailed = join(folder({ "index.html": read(report, "index.html") }), "index.html");
    pages.strained = await strainedPage();
  });
  afterAll(() => browser.close());

  describe.each(HANDS)("by %s", (_, use) => {
    test("a verdict leads to its section, which the contents then mark", () =>
      open(browser, pages.strained, { viewport: DESKTOP }, async (page) => {
        await use(page.locator(".verdicts .ruled-out a"));
        expect((await page.locator("#ruled-out").boundingBox())!.y).toBeLessThan(50);
        await page.locator('nav [href="#ruled-out"][aria-current]').waitFor();
        expect(await page.locator("nav [aria-current]").count()).toBe(1);
      }));

    test("the contents lead to a table", () =>
      open(browser, pages.strained, { viewport: PHONE }, async (page) => {
        await use(page.getByText("Tables (3)"));
        await use(page.locator("nav").getByText("long title"));
        expect((await page.locator("#tab-long").boundingBox())!.y).toBeLessThan(50);
      }));

    test("a method unfolds", () =>
      open(browser, pages.strained, {}, async (page) => {
        expect(await page.getByText("folded harm").isVisible()).toBe(false);
        await use(page.getByText("Method of harm"));
        expect(await page.getByText("folded harm").isVisible()).toBe(true);
      }));

    test("a long table unfolds and folds, and always shows its pooled row", () =>
      open(browser, pages.strained, {}, async (page) => {
        const rows = page.locator("#tab-long tbody tr:visible");
        const toggle = page.locator("#tab-long button");
        expect(await toggle.textContent()).toBe(`Show ${LONG_TABLE_ROWS - 11} more rows`);
        for (const count of [11, LONG_TABLE_ROWS, 11]) {
          expect(await rows.count()).toBe(count);
          expect(await rows.last().getAttribute("class")).toBe("pooled");
          await use(toggle);
        }
      }));

    test.each(["light", "dark"] as const)(
      "the switch leaves a %s system's colours",
      (colorScheme) =>
        open(browser, pages.strained, { colorScheme }, async (page) => {
          const themeSwitch = page.getByRole("button", { name: "Dark mode" });
          const startsDark = colorScheme === "dark";
          for (const dark of [startsDark, !startsDark, startsDark]) {
            expect(await isDark(page)).toBe(dark);
            expect(await themeSwitch.getAttribute("aria-pressed")).toBe(String(dark));
            await use(themeSwitch);
          }
          await page.emulateMedia({ media: "print" });
          expect(await isDark(page)).toBe(false);
        }),
    );

    test("mailed alone and in the dark, it saves each format with the folder's bytes", () =>
      open(browser, pages.mailed, { colorScheme: "dark" }, async (page) => {
        const exhibits = { figures: ".figure", tables: ".table" };
        const extensions = new Set<string>();
        for (const [place, selector] of Object.entries(exhibits)) {
          for (const link of await page.locator(selector).first().locator(".save a").all()) {
            const { name, content } = await savedBy(page, () => use(link));
            expect(content.equals(readFileSync(join(report, place, name))), name).toBe(true);
            extensions.add(name.split(".").at(-1)!);
          }
        }
        expect([...extensions].sort()).toEqual(["csv", "json", "md", "pdf", "png", "svg", "tex"]);
      }));
  });

  test("it carries every file of every figure and table", () =>
    open(browser, pages.mailed, {}, async (page) => {
      const links = await page
        .locator(".save a")
        .evaluateAll((anchors: HTMLAnchorElement[]) =>
          anchors.map((anchor): [string, string] => [
            `${anchor.closest(".figure") ? "figures" : "tables"}/${anchor.download}`,
            anchor.href.split(",")[1]!,
          ]),
        );
      const carried = new Map(links);
      const pathsIn = (place: string): string[] =>
        readdirSync(join(report, place)).map((name) => `${place}/${name}`);
      // A CSV file with no Markdown beside it is a listing, which the page doesn't show.
      const tables = pathsIn("tables")
        .filter((path) => path.endsWith(".md"))
        .flatMap((path) => ["csv", "md", "tex"].map((format) => path.replace(/md$/, format)));
      for (const path of [...pathsIn("figures"), ...tables]) {
        expect(carried.get(path) === readFileSync(join(report, path), "base64"), path).toBe(true);
      }
    }));

  test("without its script it follows the system, shows whole tables, and still saves", async () => {
    const options = { javaScriptEnabled: false, colorScheme: "dark" } as const;
    await open(browser, pages.strained, options, async (page) => {
      expect(await isDark(page)).toBe(true);
      expect(await page.locator("#tab-long tbody tr:visible").count()).toBe(LONG_TABLE_ROWS);
    });
    await open(browser, pages.mailed, options, async (page) => {
      const link = page.getByRole("link", { name: "CSV", exact: true }).first();
      const { name, content } = await savedBy(page, () => link.click());
      expect(content.toString()).toBe(read(report, "tables", name));
      expect(await page.locator("button, input, select").count()).toBe(0);
    });
  });

  test("text that could act stays text, in every kind of block", () =>
    open(browser, pages.strained, {}, async (page) => {
      const text = await page.locator("main").textContent();
      const places =
        "title subject question words sentence label step command heading lead paragraph caution " +
        "yes item code toned header cell footnote";
      for (const place of places.split(" ")) expect(text).toContain(`${place} ${ACTIVE_TEXT}`);
      expect(await page.title()).toBe(`title ${ACTIVE_TEXT}`);
      expect(await page.locator("img").count()).toBe(0);
      expect(await page.locator("script").count()).toBe(1);
    }));

  describe.each(["strained", "mailed"] as const)("%s", (name) => {
    test("has no id twice, and no link to a place that isn't there", () =>
      open(browser, pages[name], {}, async (page) => {
        const ids = await page.locator("[id]").evaluateAll((nodes) => nodes.map(({ id }) => id));
        const targets = await page
          .locator('a[href^="#"]')
          .evaluateAll((links: HTMLAnchorElement[]) => links.map(({ hash }) => hash.slice(1)));
        expect(ids).toEqual([...new Set(ids)]);
        expect(targets.length).toBeGreaterThan(5);
        expect(targets.filter((target) => !ids.includes(target))).toEqual([]);
      }));

    test.each([
      ["light", PHONE],
      ["dark", PHONE],
      ["light", DESKTOP],
      ["dark", DESKTOP],
    ] as const)("in the %s at %j, fits and has no serious finding", (colorScheme, viewport) =>
      open(browser, pages[name], { colorScheme, viewport }, async (page) => {
        await page.locator("details").evaluateAll((folds: HTMLDetailsElement[]) => {
          for (const fold of folds) fold.open = true;
        });
        expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(viewport.width);
        expect(await seriousFindingsIn(page)).toEqual([]);
      }),
    );
  });
});
