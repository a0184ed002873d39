import { join } from "node:path";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { expect, test } from "vitest";
import * as inNode from "../../src/index.js";
import { tidy } from "../../src/tidy.js";
import { folder, ROOT } from "../support/files.js";
import { findProgram } from "../support/programs.js";
import { rowsIn, simulatedBothWays } from "../support/rows.js";
import { episodes } from "../support/streams.js";

const executablePath =
  process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");

/** Bundles the built package by its name, as a user would. esbuild refuses any import of Node's. */
async function bundle() {
  const { outputFiles } = await build({
    stdin: {
      contents: `export * from "directedness/browser";
        export * from "directedness/tidy";
        export * as stats from "directedness/stats";`,
      resolveDir: ROOT,
    },
    bundle: true,
    platform: "browser",
    globalName: "directedness",
    write: false,
    logLevel: "silent",
  });
  return outputFiles[0]!.text;
}

test("the entries for a browser bundle with nothing of Node's", async () => {
  expect(await bundle()).not.toMatch(/require\("(node:|fs")/);
});

/** Engines may differ in the last digits of Math.exp and Math.log. */
function rounded(value: unknown) {
  const json = JSON.stringify(value, (_, item) =>
    typeof item === "number" ? Number(item.toPrecision(10)) : item,
  );
  return JSON.parse(json);
}

test.skipIf(!executablePath)(
  "Chromium gets the same results from tables in memory as Node",
  async () => {
    const { tables: archive } = await simulatedBothWays({
      runs: 2,
      attempts: 30,
      tasks: 24,
      oddsRatio: 4,
    });
    const { tables: study } = await simulatedBothWays({ preset: "study-1" });
    const { "web.csv": csv } = episodes({ learner: ["1101", "0111"], none: ["1000", "0011"] });
    const studyPlan = await inNode.loadPlan(join(ROOT, "analyses/study-1.yaml"));
    const calls = [
      ["analyze", archive, { resamples: 500, seed: 7 }],
      ["sensitivity", archive, { resamples: 100 }],
      ["inspect", archive],
      ["streams", rowsIn(folder({ "episodes.csv": csv! })), { baseline: "none" }],
      ["runPlan", { ...studyPlan, origin: undefined, inputs: [{ tables: study }], resamples: 100 }],
      ["analyze", { ...archive, outcomes: [{ agent: "a", task: "t", score: "high" }] }],
    ];
    // The same function runs on both sides, so it takes the library from a global.
    const callAll = async (json: string) => {
      const library = globalThis.directedness;
      const results = [];
      for (const [name, ...args] of JSON.parse(json)) {
        results.push(await library[name](...args).catch((error: Error) => error.message));
      }
      return JSON.stringify([...results, library.tidy(results[0]).spread.objects()]);
    };

    globalThis.directedness = { ...inNode, tidy };
    const expected = JSON.parse(await callAll(JSON.stringify(calls)));
    delete globalThis.directedness;
    expect(expected.map((result: unknown) => typeof result)).toEqual([
      "object",
      "object",
      "object",
      "object",
      "object",
      "string",
      "object",
    ]);

    const browser = await chromium.launch({ executablePath });
    try {
      const page = await browser.newPage();
      await page.addScriptTag({ content: await bundle() });
      const found = JSON.parse(await page.evaluate(callAll, JSON.stringify(calls)));
      expect(rounded(found)).toEqual(rounded(expected));
      const refusal = await page.evaluate(() =>
        globalThis.directedness.analyze("a/folder").catch((error: Error) => error.message),
      );
      expect(refusal).toMatch(/a browser can't read a path/);
    } finally {
      await browser.close();
    }
  },
);
