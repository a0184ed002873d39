import { join } from "node:path";
import { chromium, type Browser, type BrowserContextOptions, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { writeReport } from "../../src/index.js";
import { everything, HOSTILE, LONG } from "../support/archives.js";
import { executablePath, open, savedBy } from "../support/chromium.js";
import { folder, freshPath, read } from "../support/files.js";
import { withOnlyWideFont } from "./wide-font.js";

/** The names of each report's runs. */
const RUNS = {
  hostile: HOSTILE.slice(0, 3),
  one: ["run"],
  many: Array.from({ length: 20 }, (_, i) => `${LONG}-${i}`),
};

/** Each text that leaves its drawing or meets another text. */
async function clashesIn(page: Page): Promise<string[]> {
  await page.evaluate("document.fonts.ready");
  expect(await page.locator("svg text").count()).toBeGreaterThan(0);
  return page.locator(".drawing svg").evaluateAll((drawings) =>
    drawings.flatMap((svg) => {
      const frame = svg.getBoundingClientRect();
      const texts = [...svg.querySelectorAll("text")].filter(
        (text) => text.textContent && text.getAttribute("opacity") !== "0",
      );
      const boxes = texts.map((text) => text.getBoundingClientRect());
      // A line's box is taller than its letters.
      const meet = (a: DOMRect, b: DOMRect): boolean =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
      return boxes.flatMap((box, i) => {
        const outside =
          box.left < frame.left ||
          box.right > frame.right ||
          box.top < frame.top ||
          box.bottom > frame.bottom;
        const met = boxes.findIndex((later, j) => j > i && meet(box, later));
        if (!outside && met < 0) return [];
        return `${svg.closest("figure")?.id}: ${texts[i]!.textContent} / ${texts[met]?.textContent}`;
      });
    }),
  );
}

/** Where the fonts come from that Chromium really draws these elements' text with. */
async function fontSourcesOf(page: Page, selector: string): Promise<string[]> {
  await page.evaluate("document.fonts.ready");
  const session = await page.context().newCDPSession(page);
  await session.send("DOM.enable");
  await session.send("CSS.enable");
  const { root } = await session.send("DOM.getDocument");
  const { nodeIds } = await session.send("DOM.querySelectorAll", { nodeId: root.nodeId, selector });
  const sources = new Set<string>();
  for (const nodeId of nodeIds) {
    const { fonts } = await session.send("CSS.getPlatformFontsForNode", { nodeId });
    for (const font of fonts) sources.add(font.isCustomFont ? font.postScriptName : "the machine");
  }
  return [...sources].sort();
}

describe.skipIf(!executablePath)("in Chromium", () => {
  let browser: Browser;
  const reports: Record<string, string> = {};
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, env: withOnlyWideFont(1.2) });
    for (const [name, runs] of Object.entries(RUNS)) {
      reports[name] = freshPath();
      await writeReport(await everything(runs), reports[name]);
    }
  });
  afterAll(() => browser.close());

  const visit = (
    report: string,
    options: BrowserContextOptions,
    use: (page: Page) => Promise<void>,
  ): Promise<void> => open(browser, join(reports[report]!, "index.html"), options, use);

  describe.each([
    ["phone", { width: 375, height: 700 }],
    ["desktop", { width: 1280, height: 900 }],
  ])("on a %s", (_, viewport) => {
    test("a figure has tooltips, and the lineage leads to the explorer", () =>
      visit("one", { viewport }, async (page) => {
        await page.locator("#fig-figure-2 path[aria-label]").first().hover();
        expect(await page.locator("#tooltip").textContent()).toMatch(
          /^run \(simulated\), Target: \d/,
        );
        await page.locator('#fig-lineage path[aria-label^="7run of"]').click();
        expect(await page.locator("#explorer-agent h3").textContent()).toMatch(/^7run/);
      }));

    test("all of it works by keyboard", () =>
      visit("one", { viewport }, async (page) => {
        const press = async (...keys: string[]): Promise<void> => {
          for (const key of keys) await page.keyboard.press(key);
        };
        await page.locator("#fig-lineage .scroll").focus();
        await press("ArrowRight", "ArrowRight");
        expect(await page.locator("#tooltip").textContent()).toMatch(/^11run of run: score/);
        await press("Escape");
        expect(await page.locator("#tooltip").isVisible()).toBe(false);
        await Promise.all([page.waitForEvent("download"), press("Tab", "Enter")]);
        await press("Shift+Tab", "ArrowRight", "ArrowRight", "Enter");
        expect(await page.locator("#explorer-agent:focus h3").textContent()).toMatch(/^11run/);
      }));
  });

  test("without JavaScript it reads, and shows no dead control", () =>
    visit("one", { javaScriptEnabled: false }, async (page) => {
      expect(await page.locator("main").innerText()).toMatch(
        /Was the failure shown repaired more\?[^]*Figure 2\.[^]*Table 7\.[^]*Methods/,
      );
      expect(await page.locator("#fig-figure-2 svg").isVisible()).toBe(true);
      expect(await page.locator("button, input, #explorer:visible").count()).toBe(0);
    }));

  test.each(Object.keys(RUNS))(
    "no text of a figure is clipped or overlaps other text: %s",
    (report) => visit(report, {}, async (page) => expect(await clashesIn(page)).toEqual([])),
  );

  describe("the embedded font", () => {
    const fileOf = (name: string, content: string | Buffer): string =>
      join(folder({ [name]: content }), name);

    const pageWithoutFont = (): string =>
      fileOf("index.html", read(reports.hostile!, "index.html").replace(/@font-face{.*?}/g, ""));

    async function pngFrom(from: Browser, file: string): Promise<Buffer> {
      let saved!: Buffer;
      await open(from, file, {}, async (page) => {
        const button = page.locator("#fig-figure-2").getByRole("button", { name: "PNG" });
        saved = (await savedBy(page, () => button.click())).content;
      });
      return saved;
    }

    // Fontconfig chooses Chromium's fonts on Linux only.
    test.runIf(process.platform === "linux")("is what keeps text from being clipped", () =>
      open(browser, pageWithoutFont(), {}, async (page) => {
        expect(await clashesIn(page)).not.toEqual([]);
      }),
    );

    test("draws all the text of the figures, and of the panel that the script makes", async () => {
      reports.accented = freshPath();
      await writeReport(await everything(["αé≤Ж"]), reports.accented);
      await visit("accented", {}, async (page) => {
        for (const selector of ["#fig-figure-2 text", "#explorer-agent :is(h3, p)"]) {
          expect(await fontSourcesOf(page, selector)).toEqual(["Arimo-Bold", "Arimo-Regular"]);
        }
      });
    });

    test.runIf(process.platform === "linux")(
      "makes a PNG that the page draws the same whatever fonts the machine has",
      async () => {
        const page = join(reports.hostile!, "index.html");
        const png = await pngFrom(browser, page);
        const elsewhere = await chromium.launch({ executablePath, env: withOnlyWideFont(1.5) });
        try {
          expect(png.equals(await pngFrom(elsewhere, page))).toBe(true);
        } finally {
          await elsewhere.close();
        }
        expect(png.equals(await pngFrom(browser, pageWithoutFont()))).toBe(false);
      },
    );
  });
});
