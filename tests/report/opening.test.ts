import fc from "fast-check";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { presentationOf } from "../../src/analysis/presentation.view.js";
import { QUESTIONS, unmetRequirements } from "../../src/analysis/requirements.js";
import { findingOver } from "../../src/analysis/shared/findings.view.js";
import { FLAWS } from "../../src/analysis/shared/flaws.js";
import type { Answer } from "../../src/analysis/shared/verdict.js";
import { ANSWER_WORDS } from "../../src/analysis/shared/verdict.view.js";
import { analyze, loadPlan, runPlan, writeReport, type Results } from "../../src/index.js";
import type { Block } from "../../src/report/document.js";
import { renderTerminal } from "../../src/report/render/terminal.js";
import { reportDocument } from "../../src/report/report-document.js";
import { sectionsOf } from "../../src/report/sections/analysis-sections.js";
import { resultsSummary } from "../../src/report/sections/results-summary.js";
import { cli } from "../support/cli.js";
import { folder, freshPath, hasShared, read, ROOT, SHARED, under } from "../support/files.js";
import { proposal, stateFiles } from "../support/gepa.js";
import { analyzeTree, countsFile, STUDY } from "../support/tables.js";

const QUICK = { resamples: 200 };

function blocksOf(results: Results): Block[] {
  const presentation = presentationOf(results);
  return reportDocument(presentation, sectionsOf(presentation)).blocks;
}

const rowsOf = (results: Results) => blocksOf(results).find((b) => b.type === "verdicts")!.rows;
const stepsOf = (results: Results) => blocksOf(results).find((b) => b.type === "next")!.items;
const terminalOf = (results: Results, width = 100) =>
  renderTerminal(resultsSummary(presentationOf(results)), { width, bold: (text) => text });

function simulated(...flags: string[]): string {
  const out = freshPath();
  expect(cli(["simulate", ...flags, "--out", out]).status).toBe(0);
  return out;
}

/** The first four rows say a plain yes exactly where `--require` is met. */
function expectRequireToAgree(results: Results): void {
  const isMet = QUESTIONS.map((question) => unmetRequirements(results, [question]).length === 0);
  expect(rowsOf(results).map(({ words }) => words === "Yes")).toEqual(isMet);
}

const gepaRun = (seed: string) =>
  stateFiles({
    trace: [{ i: 0, ...proposal(0, [0, 1], "00", "11"), new_program_idx: 1 }],
    parents: [[0]],
    validation: [seed, "1".repeat(seed.length)],
  });

describe("runs of GEPA, whose tasks have the same ids", () => {
  const seed = "110000".repeat(5);
  const twoRuns = (other: string) =>
    folder({ ...under("a", gepaRun(seed)), ...under("b", gepaRun(other)) });

  test.each([
    ["as many tasks, and seeds that fail others", "001100".repeat(5)],
    ["more tasks", "110000".repeat(6)],
    ["a seed that fails everything", "0".repeat(30)],
  ])("are judged apart with %s", async (_, other) => {
    const results = await analyze([twoRuns(other)], QUICK);
    expect(results.pooled.benchmarks).toEqual([["a"], ["b"]]);
    expect(results.pooled.netChange.revisions).toBe(2);
    expect(terminalOf(results)).not.toContain("Pooled");
    expectRequireToAgree(results);
  });

  test("are pooled where their seeds fail much the same tasks", async () => {
    const results = await analyze([twoRuns(`0${seed.slice(1)}`)], QUICK);
    expect(results.pooled.benchmarks).toBeUndefined();
    expect(terminalOf(results)).toMatch(/^Pooled /m);
  });

  test("are pooled on the user's word, and by a plan, which says so", async () => {
    const path = twoRuns("001100".repeat(5));
    expect(terminalOf(await analyze([path], { ...QUICK, sameBenchmark: true }))).toMatch(
      /^Pooled /m,
    );
    const planned = terminalOf(await runPlan({ version: 1, inputs: [{ path }], ...QUICK }), 200);
    expect(planned).toMatch(/^Pooled /m);
    expect(planned).toContain("aren't shown to be of one benchmark");
  });

  test("are told of in GEPA's words, and spread gets one line and no section", async () => {
    const results = await analyze([folder(gepaRun(seed), "run")], QUICK);
    expect(terminalOf(results)).toMatch(/^run: 1 proposal, 1 accepted candidate\.\n/);
    expect(rowsOf(results)[1]).toMatchObject({ words: "Can't tell", section: undefined });
    const headings = blocksOf(results).filter((block) => block.type === "heading");
    expect(headings.map(({ id }) => id)).not.toContain("about-spread");
  });
});

test.skipIf(!hasShared)(
  "the real runs of GEPA are three benchmarks, and DGM's are one",
  async () => {
    const gepa = await analyze([join(SHARED, "gepa")], QUICK);
    expect(gepa.pooled.benchmarks).toEqual([["aime"], ["bleve"], ["hover"]]);
    expect(rowsOf(gepa)[3]!.words).toBe("Yes in 1 of 3");
    expectRequireToAgree(gepa);
    expect((await analyze([join(SHARED, "dgm-swe")], QUICK)).pooled.benchmarks).toBeUndefined();
  },
);

test("an effect that the data already excludes is not one to size a study for", async () => {
  const tables = Array.from({ length: 60 }, () => [1, 0, 10, 1]);
  const [step] = stepsOf(await analyzeTree(countsFile(tables), QUICK));
  expect(step).toEqual({ text: expect.stringContaining("--margin") });
  const withMargin = await analyzeTree(countsFile(tables), { ...QUICK, margin: 5 });
  expect(rowsOf(withMargin)[0]!.words).toBe("Ruled out");
});

describe("a report on one simulated run", async () => {
  const results = await analyze([simulated("--odds-ratio", "1")], QUICK);

  test("links each row to a section, and agrees with --require", () => {
    const ids = blocksOf(results).flatMap((block) => (block.type === "heading" ? block.id : []));
    expect(ids.slice(0, 4)).toEqual(rowsOf(results).map(({ section }) => section));
    expect(new Set(ids).size).toBe(ids.length);
    expectRequireToAgree(results);
  });

  test("calls the seed the seed, and its run what the style does", () => {
    const { run } = results.runs[0]!;
    const { seed } = results.pooled.gain;
    expect(stepsOf(results).find(({ text }) => text.includes("--held-out"))!.text).toContain(
      `the seed (${seed})`,
    );
    expect(terminalOf({ ...results, style: { labels: { [run]: "Ours" } } })).toMatch(/^Ours: /);
  });

  test("has no column of Holm's p, and explains each term of art in its table", () => {
    const tables = blocksOf(results).filter((block) => block.type === "table");
    const { headers, notes } = tables.find(({ id }) => id === "directedness-verdicts")!;
    expect([...headers, ...notes].join()).not.toContain("Holm");
    const unexplained = tables.flatMap((table) =>
      table.headers
        .flatMap((header) => /^(M|Eligible|Viable|Draw)\b/.exec(header)?.[0] ?? [])
        .filter((term) => !table.notes.join(" ").includes(`${term}: `)),
    );
    expect(unexplained).toEqual([]);
    expect(tables.filter(({ title }) => /eligible|viable|\?,/i.test(title))).toEqual([]);
  });

  test("offers a command that runs as it stands", () => {
    const [, ...args] = stepsOf(results)
      .find(({ command }) => command)!
      .command!.split(" ");
    const { status, stdout } = cli([...args, "--json"]);
    expect(status).toBe(0);
    const { expected, targets } = results.pooled.directedness;
    expect(JSON.parse(stdout).baseRate).toBeCloseTo(expected! / targets!, 2);
  });

  test.each(["table", "figure"] as const)("numbers each %s as it appears", (type) => {
    const numbers = blocksOf(results).flatMap((block) =>
      block.type === type ? Number(/^\w+ (\d+)\. (?!Table|Figure)/.exec(block.title)?.[1]) : [],
    );
    expect(numbers.length).toBeGreaterThan(2);
    expect(numbers).toEqual(numbers.map((_, index) => index + 1));
  });

  test("has the paper's numbers only if its style asks for them", () => {
    const titles = blocksOf({ ...results, style: { numbering: "paper" } }).flatMap((block) =>
      block.type === "table" && block.title.startsWith("Table") ? block.title.slice(0, 7) : [],
    );
    expect(titles).toEqual(["Table 7", "Table 1"]);
  });

  test("points from spread to the figure that it shares, by the number that it has", () => {
    const blocks = blocksOf(results);
    const shared = blocks
      .filter((block) => block.type === "figure")
      .find(({ id }) => id === "figure-2")!;
    const texts = blocks.flatMap((block) => (block.type === "paragraph" ? block.text : []));
    expect(texts).toContain(`This is drawn above, in ${shared.title.split(".")[0]} (b).`);
  });

  test("shows each warning once, and an assumed draw in its question's section", () => {
    const warnings = [...results.warnings, { code: "draw-assumed", message: "Assumed." }];
    const blocks = blocksOf({ ...results, warnings });
    const items = blocks.flatMap((block) => (block.type === "warnings" ? block.items : []));
    expect(items).toHaveLength(warnings.length);
    const place = blocks.findIndex(
      (b) => b.type === "warnings" && b.items.includes("Assumed. [draw-assumed]"),
    );
    expect(blocks.slice(0, place).findLast((b) => b.type === "heading")!.id).toBe(
      "about-directedness",
    );
  });

  test.each([50, 80, 100])("fits a terminal of %i columns, but for its command", (width) => {
    const lines = terminalOf(results, width).split("\n");
    expect(
      lines.filter((line) => line.length > width && !line.includes("directedness power")),
    ).toEqual([]);
  });
});

test("many runs take a short terminal, which keeps the pooled row and says where the rest is", async () => {
  const results = await analyze([simulated("--runs", "30", "--attempts", "12")], QUICK);
  const shown = terminalOf(results);
  expect(shown.split("\n").length).toBeLessThan(60);
  expect(shown).toMatch(/^Pooled \(simulated\) .*\n18 more rows are in --details/m);
  expectRequireToAgree(results);
  expect(stepsOf(results).filter(({ text }) => text.includes("--held-out"))).toHaveLength(1);
});

test("where only the groups together give a yes, the row says so, and what to do", async () => {
  const plan = await loadPlan(join(ROOT, "analyses/study-1.yaml"));
  const results = await runPlan({ ...plan, analyses: plan.analyses!.slice(0, 1), ...QUICK });
  const [row] = rowsOf(results);
  expect(row!.words).toBe("No evidence");
  expect(row!.sentence).toMatch(/Taken together.*"yes"/);
  expect(stepsOf(results)[0]!.text).toMatch(/only with the groups together/);
  expect(JSON.stringify(blocksOf(results))).toContain("so the answers can differ");
});

test("a caution stands once on the page, and stays whole in its table's own file", async () => {
  const out = freshPath();
  await writeReport(await analyzeTree(STUDY, { ...QUICK, draw: "not-random" }), out);
  const { because } = FLAWS["not-random"];
  const section = read(out, "report.md").split("\n## ")[1]!;
  expect(section.split(because)).toHaveLength(2);
  expect(read(out, "tables/directedness-verdicts.md")).toContain(because);
});

test("a plan opens with its hypotheses, each with its status, and a command that runs", async () => {
  const plan = await loadPlan(join(ROOT, "analyses/study-2.yaml"));
  const results = await runPlan({
    ...plan,
    analyses: undefined,
    figures: undefined,
    tables: undefined,
    resamples: 1000,
  });
  const hypotheses = results.hypotheses!.map((result) => ({
    ...result,
    status: result.id === "H1" ? ("amended" as const) : ("pre-specified" as const),
  }));
  const rows = rowsOf({ ...results, hypotheses });
  expect(rows.map(({ question }) => /^(\w+): .+\? \((.*)\)$/.exec(question)?.slice(1))).toEqual(
    plan.hypotheses!.map(({ id }) => [id, id === "H1" ? "amended" : "pre-specified"]),
  );
  for (const { id, group, verdict, alternative } of hypotheses) {
    const { sentence } = rows.find(({ question }) => question.startsWith(`${id}: `))!;
    const words = alternative === "none" ? "" : ANSWER_WORDS[verdict!.answer].toLowerCase();
    expect(sentence).toContain(`${group!.setting}: ${words}`);
  }

  const labels = { H1: "Repair", A1: "First", shown: "Shown", yes: "Proven" };
  const [labelled] = rowsOf({ ...results, hypotheses, style: { labels } });
  expect(labelled).toEqual({
    ...rows[0],
    question: rows[0]!.question.replace("H1", "Repair").replace("shown", "Shown"),
    sentence: rows[0]!.sentence.replace("A1", "First"),
  });
  const [, ...args] = stepsOf(results)
    .find(({ command }) => command)!
    .command!.split(" ");
  expect(cli([...args, "--simulations", "100"]).status).toBe(0);
});

test("a row over several parts is a plain yes only if each is, and never hides harm", () => {
  const answer = fc.constantFrom<Answer>("yes", "harm", "no-evidence", "ruled-out", "cant-tell");
  const holds = fc.property(fc.array(answer, { minLength: 2, maxLength: 8 }), (answers) => {
    const parts = answers.map((each, index) => ({
      label: `run-${index}`,
      result: { verdict: { answer: each, because: "Why." } },
    }));
    const row = findingOver("?", { by: "run", parts }, () => ({ sentence: "" }));
    expect(row.words === "Yes").toBe(answers.every((each) => each === "yes"));
    expect(row.words === "Ruled out").toBe(answers.every((each) => each === "ruled-out"));
    expect(row.words === "Can't tell").toBe(answers.every((each) => each === "cant-tell"));
    if (row.words === "No evidence") {
      expect(answers.filter((each) => !["no-evidence", "ruled-out"].includes(each))).toEqual([]);
    }
    const [, counted] = /in (\d+) of/.exec(row.words) ?? [];
    if (counted) expect(answers.filter((each) => each === row.answer)).toHaveLength(+counted);
    expect(row.answer === "harm").toBe(answers.includes("harm"));
  });
  fc.assert(holds, { seed: 1 });
});
