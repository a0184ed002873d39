// The explorer in a real browser.
import { join } from "node:path";
import { chromium, type Browser, type BrowserContextOptions, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { analyze, loadResults, runPlan, writeReport, type Results } from "../../src/index.js";
import { csvLine } from "../../src/io/write-csv.js";
import { HOSTILE } from "../support/archives.js";
import { executablePath, open, seriousFindingsIn } from "../support/chromium.js";
import { folder, freshPath, ROOT } from "../support/files.js";
import { logFiles, proposal } from "../support/gepa.js";
import { outcomes } from "../support/tables.js";

const [MARKUP] = HOSTILE as [string];
const QUICK = { resamples: 100 };

/** In "first", c is the best on dev, by way of a, and is worse than a on test. "second" has 25 attempts. */
function study() {
  const many = Array.from({ length: 25 }, (_, step) => step + 1);
  const ofRun = (run: string, agents: Record<string, string>) =>
    outcomes(agents)
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => `${run},${row}\n`)
      .join("");
  return {
    "revisions.csv":
      "run,step,parent,child,target,viable,arm\n" +
      "first,1,p,a,t1,true,x\nfirst,2,p,b,t2,false,y\nfirst,3,p,,t3,false,x\n" +
      "first,4,a,c,t2,true,y\nfirst,5,a,d,t3,true,x\n" +
      many.map((step) => `second,${step},q,q${step},t1,true,x\n`).join(""),
    "outcomes.csv":
      "run,agent,task,score\n" +
      ofRun("first", {
        p: "00010011",
        a: "10010111",
        b: "00000000",
        c: "11110001",
        d: "10000111",
      }) +
      ofRun("second", {
        q: "00010011",
        ...Object.fromEntries(many.map((n) => [`q${n}`, "01010011"])),
      }),
    "tasks.csv": `task,split\n${[1, 2, 3, 4, 5, 6, 7, 8].map((n) => `t${n},${n <= 4 ? "dev" : "test"}\n`).join("")}`,
  };
}

/** A cost, with markup in the name of a task. */
const COSTS = {
  "revisions.csv": `parent,child,target\n${csvLine(["p", "a", MARKUP])}${csvLine(["p", "b", "u"])}`,
  "outcomes.csv": `agent,task,score\n${[
    ["p", MARKUP, 5],
    ["p", "u", 5],
    ["a", MARKUP, 1],
    ["a", "u", 6],
    ["b", MARKUP, 9],
    ["b", "u", 7],
  ]
    .map(csvLine)
    .join("")}`,
};

const GEPA = logFiles(
  {
    trace: [{ ...proposal(0, [0, 1], "00", "10"), new_program_idx: 1 }, proposal(1, [2], "0", "0")],
    parents: [[0]],
    validation: ["000", "100"],
  },
  { candidates: [{ [MARKUP]: "Be brief." }, { [MARKUP]: `Be brief. ${MARKUP}` }] },
);

/** A plan with one small analysis draws few figures, which are not the subject here. */
const planFor = (tree, input = {}) => ({
  version: 1 as const,
  inputs: [{ path: folder(tree), ...input }],
  analyses: [{ id: "growth", kind: "growth" as const }],
  ...QUICK,
});

/** The same agents, from a system that logs one number for each. */
function withoutTasks(results: Results): Results {
  const grids = results.grids.map((grid) => ({
    ...grid,
    tasks: [],
    agents: [],
    scores: grid.scores!.map(({ id, score }) => ({ id, score })),
    revisions: grid.revisions.map(({ parent, child, viable }) => ({
      parent,
      child,
      viable,
      targets: [],
    })),
  }));
  return { ...results, analyses: [], grids };
}

const chosen = (page: Page) => page.locator("#explorer-agent-name").textContent();
const panel = (page: Page) => page.locator("#explorer-agent").innerText();
const listed = (page: Page) =>
  page.locator("#explorer-list tbody td:first-child").allTextContents();
const menu = (page: Page, name: string) =>
  page.locator("#explorer").getByLabel(name, { exact: true });
const readout = (page: Page, chart: string) =>
  page.locator(`#explorer-${chart} .readout`).textContent();
const queryOf = (page: Page) => Object.fromEntries(new URL(page.url()).searchParams);

/** How many marks of a kind a chart draws. */
async function drawn(page: Page, chart: string, kind: string) {
  const outline = await page.locator(`#explorer-${chart} .surface ${kind}`).getAttribute("d");
  return outline!.split("M").length - 1;
}

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

async function clickMark(page: Page, selector: string) {
  const mark = page.locator(selector);
  await mark.scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await mark.boundingBox())!;
  await page.mouse.click(x + width / 2, y + height / 2);
}

describe.skipIf(!executablePath)("the explorer", () => {
  let browser: Browser;
  const pages: Record<string, string> = {};
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
    const costs = await runPlan(planFor(COSTS, { lowerIsBetter: true, passAt: 2 }));
    const stored = await loadResults(join(ROOT, "tests/fixtures/release-0.1.0/files/results.json"));
    const reports = {
      study: await runPlan(planFor(study())),
      costs,
      scoresOnly: withoutTasks(costs),
      gepa: await analyze(folder(GEPA), { ...QUICK, includeText: true }),
      stored,
    };
    for (const [name, results] of Object.entries(reports)) {
      const out = freshPath();
      await writeReport(results, out);
      pages[name] = join(out, "index.html");
    }
  });
  afterAll(() => browser.close());

  const visit = (
    name: string,
    use: (page: Page) => Promise<void>,
    options: BrowserContextOptions = {},
  ) => open(browser, pages[name]!, options, use);

  test("opens on the best, with its path, and its tasks and change in each split", () =>
    visit("study", async (page) => {
      expect(await chosen(page)).toBe("c");
      expect(await drawn(page, "lineage", ".best-path")).toBe(2);
      expect(await drawn(page, "lineage", ".dot.rejected")).toBe(2);
      const splits = await page.locator("#explorer-agent .split").allInnerTexts();
      expect(splits.map((text) => text.replace(/\s+/g, " "))).toEqual([
        "dev +50.0 points, from 50.0% to 100.0%, on 4 tasks shared with its parent. " +
          "Shown (1) t2 (target, repaired) Repaired (2) t2 t3",
        "test (held out) -50.0 points, from 75.0% to 25.0%, on 4 tasks shared with its parent. " +
          "Broken (2) t6 t7",
      ]);
      const row = await page.locator("#explorer-list [aria-current] td").allTextContents();
      expect(row.slice(4, 7)).toEqual(["100.0%", "+50.0 points", "-50.0 points"]);
      // Of a, b, c and d.
      expect(await drawn(page, "tasks", ".repaired")).toBe(2 + 0 + 2 + 0);
      expect(await drawn(page, "tasks", ".broken")).toBe(0 + 3 + 2 + 1);
      expect(await page.locator("#explorer-edit").textContent()).toContain("--include-text");
    }));

  test("draws the scores of another split, where the best is not the highest", () =>
    visit("study", async (page) => {
      const topOf = async (role: string) =>
        (await page.locator(`#explorer-lineage .surface .${role}`).boundingBox())!.y;
      expect(await topOf("best")).toBeLessThan(await topOf("seed"));
      await menu(page, "Score on").selectOption("test");
      expect(await topOf("best")).toBeGreaterThan(await topOf("seed"));
      expect(await readout(page, "lineage")).toBe("c: best, attempt 4, working, score 25.0%");
      expect(queryOf(page)).toEqual({ split: "test" });
    }));

  test("filters by run, condition, target and outcome, in every view", () =>
    visit("study", async (page) => {
      await menu(page, "Run").selectOption("first");
      expect(await listed(page)).toEqual(["a", "b", "#3", "c", "d"]);
      await menu(page, "Outcome").selectOption({ label: "Working" });
      expect(await listed(page)).toEqual(["a", "c", "d"]);
      expect(await drawn(page, "lineage", ".filtered-out")).toBe(2);
      expect(await drawn(page, "tasks", ".broken")).toBe(3);
      await menu(page, "Arm").selectOption("x");
      expect(await listed(page)).toEqual(["a", "d"]);
      await menu(page, "Target repaired").selectOption("no");
      expect(await listed(page)).toEqual(["d"]);
      await menu(page, "Run").selectOption("second");
      await menu(page, "Target repaired").selectOption("yes");
      expect(await page.locator("#explorer-list .range").textContent()).toBe("None matches");
      expect(await page.locator("#explorer-lineage h3").textContent()).toBe("Lineage of second");
      await page.getByRole("button", { name: "Clear filters" }).click();
      expect(await page.locator("#explorer-list .range").textContent()).toBe("1 to 20 of 30");
    }));

  test.each([
    ["viable first", ["a", "c", "d"]],
    ["FIRST working", ["a", "c", "d"]],
    ["not viable", ["b", "#3"]],
    ["not working t2", ["b"]],
  ])("searches for %s", (search, expected) =>
    visit("study", async (page) => {
      await page.getByRole("searchbox").fill(search);
      expect(await listed(page)).toEqual(expected);
    }),
  );

  test("links its views to each other, and to the figure of the lineage", () =>
    visit("study", async (page) => {
      await clickMark(page, "#explorer-lineage .surface .seed");
      expect(await chosen(page)).toBe("p");
      await page.locator("#explorer-agent").getByRole("button", { name: "a", exact: true }).click();
      expect(await page.locator("#explorer-list [aria-current] button").textContent()).toBe("a");
      await page.locator("#explorer-agent").getByRole("button", { name: "t6" }).click();
      expect(await readout(page, "tasks")).toBe("a, on t6 (test): repaired");

      // The heat map's top right cell is the last agent's easiest task.
      const surface = page.locator("#explorer-tasks .surface");
      await surface.scrollIntoViewIfNeeded();
      const row = (await surface.locator(".chosen").boundingBox())!;
      await page.mouse.click(row.x + row.width - 8, row.y + 8);
      expect(await readout(page, "tasks")).toBe("d, on t1 (dev): passed");

      await page.locator("#explorer-list").getByRole("button", { name: "q3" }).click();
      expect(await readout(page, "lineage")).toMatch(/^q3: attempt 3, working, score 50.0%/);
      await page.locator('.figure path[aria-label^="d of first"]').click();
      expect(await chosen(page)).toBe("d");
    }));

  test("works by keyboard alone", () =>
    visit("study", async (page) => {
      await menu(page, "Run").focus();
      await press(page, "ArrowDown");
      expect(await listed(page)).toHaveLength(5);
      // Past the three other menus, the search box, the button that clears them and the menu of splits.
      await press(page, "Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Tab");
      const visited: (string | null)[] = [];
      for (const key of [
        "ArrowUp",
        "Home",
        "ArrowDown",
        "ArrowRight",
        "ArrowRight",
        "End",
        "ArrowLeft",
      ]) {
        await press(page, key);
        visited.push(await chosen(page));
      }
      expect(visited).toEqual(["a", "p", "a", "b", "#3", "c", "#3"]);

      await press(page, "Tab", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowUp");
      expect(await readout(page, "tasks")).toBe("c, best, on t1 (dev): passed");
      await press(page, "Tab", "Tab", "Enter");
      expect(await page.locator("#explorer-agent:focus #explorer-agent-name").textContent()).toBe(
        "a",
      );

      await page.getByRole("button", { name: "Clear filters" }).press("Enter");
      await page.getByRole("button", { name: "Next", exact: true }).press("Enter");
      await press(page, "Enter");
      expect(await page.locator("#explorer-list .range").textContent()).toBe("21 to 30 of 30");
      await page.getByRole("button", { name: "Change on test" }).press("Enter");
      expect((await listed(page)).slice(0, 2)).toEqual(["b", "c"]);
      // Past the four other headers to the first row.
      await press(page, "Enter", "Tab", "Tab", "Tab", "Tab", "Tab", "Enter");
      expect(await page.locator("[aria-sort=descending]").textContent()).toBe("Change on test");
      expect(await page.locator("#explorer-agent:focus #explorer-agent-name").textContent()).toBe(
        "a",
      );
    }));

  test("keeps the choice in the address, through back, reload and links to sections", () =>
    visit("study", async (page) => {
      await menu(page, "Arm").selectOption("x");
      await page.getByRole("searchbox").pressSequentially("first");
      await page.locator("#explorer-list").getByRole("button", { name: "#3" }).click();
      const choice = { "where.arm": "x", search: "first", of: "first", attempt: "3" };
      expect(queryOf(page)).toEqual(choice);

      await page.locator('nav a[href="#methods"]').click();
      expect([new URL(page.url()).hash, queryOf(page)]).toEqual(["#methods", choice]);
      await page.goBack();
      await page.reload();
      expect([await chosen(page), await listed(page)]).toEqual(["#3", ["a", "#3", "d"]]);
      expect(await menu(page, "Arm").inputValue()).toBe("x");

      await page.goBack();
      expect(await chosen(page)).toBe("c");
      // The five keys that were typed are one step.
      await page.goBack();
      expect(queryOf(page)).toEqual({ "where.arm": "x" });
      expect(await page.getByRole("searchbox").inputValue()).toBe("");
    }));

  test("opens an address at its agent, and says so if the report lacks it", () =>
    visit("study", async (page) => {
      const file = page.url();
      await page.goto(`${file}?of=second&agent=q25#explorer`);
      expect(await page.locator("#explorer-list [aria-current] button").textContent()).toBe("q25");
      expect((await page.locator("#explorer h2").boundingBox())!.y).toBeLessThan(200);
      await page.goto(`${file}?agent=${encodeURIComponent(MARKUP)}&outcome=odd`);
      expect(await page.locator("#explorer > [role=status]").textContent()).toMatch(
        /^0 of 30 attempts \(Outcome: odd\).*names "<\/script>.*not in this report/,
      );
    }));

  test("draws a cost as logged, with the lowest as the best, and a task's name as text", () =>
    visit("costs", async (page) => {
      expect(await page.locator("#explorer-lineage svg text").allTextContents()).toContain(
        "Score (lower is better)",
      );
      const topOf = async (role: string) =>
        (await page.locator(`#explorer-lineage .surface .${role}`).boundingBox())!.y;
      expect(await topOf("best")).toBeGreaterThan(await topOf("seed"));
      expect((await panel(page)).replace(/\s+/g, " ")).toContain(
        "-1.50 (better), from 5.00 to 3.50, on 2 tasks shared with its parent. " +
          `Shown (1) ${MARKUP} (target, better, 5.00 to 1.00) ` +
          `Better (1) ${MARKUP} (5.00 to 1.00) Worse (1) u (5.00 to 6.00)`,
      );
      expect(await page.locator("#explorer-tasks .ramp").textContent()).toBe(
        "Worst, 9.00Best, 1.00",
      );
      expect(await page.locator("img").count()).toBe(0);
    }));

  test("has no heat map where agents have a score and no tasks", () =>
    visit("scoresOnly", async (page) => {
      expect(await page.locator("#explorer-tasks").isVisible()).toBe(false);
      expect(await panel(page)).toContain("Score: 3.50.");
      expect(await drawn(page, "lineage", ".dot.kept")).toBe(3);
      expect(await listed(page)).toEqual(["a", "b"]);
    }));

  test("speaks of GEPA in its words, with its minibatch and its diff as text", () =>
    visit("gepa", async (page) => {
      expect(await panel(page)).toMatch(/Proposal 1 of .*Accepted/s);
      expect(await panel(page)).toContain("train/0 (target, repaired in the minibatch)");
      expect(await page.locator("#explorer-edit h4").textContent()).toBe(MARKUP);
      expect(await page.locator("#explorer-edit .added").textContent()).toBe(`+ ${MARKUP}`);
      expect(await page.locator("img").count()).toBe(0);
      await menu(page, "Outcome").selectOption({ label: "Not accepted" });
      expect(await listed(page)).toEqual(["proposal-1"]);
    }));

  test("draws results stored by 0.1.0, and says that their change is over all tasks", () =>
    visit("stored", async (page) => {
      expect(await page.locator("#explorer-list th").allTextContents()).toContain(
        "Change on all tasks",
      );
      await page.locator("#explorer-list tbody button").first().click();
      expect(await panel(page)).toMatch(/all tasks\s+\S+ points on \d+ tasks/);
      expect(await drawn(page, "tasks", ".repaired")).toBeGreaterThan(0);
    }));

  test.each([
    ["study", "light", 1280],
    ["study", "dark", 375],
    ["gepa", "dark", 1280],
    ["costs", "light", 375],
  ] as const)(
    "fits, and has no serious accessibility finding: %s, %s, %i wide",
    (name, colorScheme, width) =>
      visit(
        name,
        async (page) => {
          expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
          expect(await seriousFindingsIn(page)).toEqual([]);
        },
        { colorScheme, viewport: { width, height: 800 } },
      ),
  );

  test("prints the chosen view with every column, and without its controls", () =>
    visit(
      "study",
      async (page) => {
        await page.emulateMedia({ media: "print" });
        expect(await page.getByRole("searchbox").isVisible()).toBe(false);
        expect(await page.locator("#explorer-agent").isVisible()).toBe(true);
        const table = (await page.locator("#explorer-list table").boundingBox())!;
        expect(table.x + table.width).toBeLessThanOrEqual(690);
      },
      // The width of A4 within its margins.
      { viewport: { width: 690, height: 900 } },
    ));
});
