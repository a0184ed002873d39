import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze, exportTables, InputError, show } from "../../src/index.js";
import type { FullRun, Revision } from "../../src/model/run.js";
import { refusal, warning } from "../support/checks.js";
import { tarGzOf, zipOf } from "../support/dgm.js";
import { folder, freshPath, hasShared, read, readTree, SHARED, under } from "../support/files.js";
import { expectRoundTrips } from "../support/round-trip.js";
import {
  CANARY,
  jsonLines,
  meanOf,
  omitting,
  parentLinks,
  PI_LINES,
  RESULTS_ROWS as ROWS,
  runsAt,
  tsv,
} from "../support/skill-and-chain.js";
import { countsFile, STUDY } from "../support/tables.js";

const readTyped = (text: string, options = {}) => runsAt(folder({ "results.tsv": text }), options);
const readPi = (lines: object[], options = {}) =>
  runsAt(folder({ "autoresearch.jsonl": jsonLines(lines) }), options);
const scoresOf = (run: FullRun) => [...run.agents.keys()].map((id) => meanOf(run, id));
const withCell = (row: number, column: number, text: string, rows = ROWS) =>
  rows.with(row, rows[row].with(column, text));
const withScores = (...scores: string[]) =>
  ROWS.map((cells, row) => (row === 0 ? cells : cells.with(1, scores[row - 1])));

const SCORES = [1.5, 1.4, 1.45, undefined, 1.3, 1.35];
const LINKS = { 2: "1", 3: "2", 4: "2", 5: "2", 6: "5" };

test.skipIf(!hasShared).each([
  ["h100-mar8", "results.tsv"],
  ["liquid", "autoresearch.jsonl"],
])("the sample %s has its expected facts, and so has its export", async (name, file) => {
  const path = join(SHARED, "systems/autoresearch", name);
  // Commits are not read, since rows are told apart by their position. `ids` only says that.
  const facts = JSON.parse(read(path, "expected.json"));
  const expected = omitting(facts, ["ids", "distinct_commits", "best_commit"]);
  const { run } = await runsAt(path);
  const change = ({ child, parent }: Revision) => meanOf(run, child!)! - meanOf(run, parent)!;
  const kept = run.revisions.filter((revision) => revision.kept);
  const discarded = run.revisions.filter((revision) => !revision.kept && revision.viable);
  const numbers = (revisions) => revisions.map(({ child }) => Number(child));
  const children = run.revisions.filter(({ viable }) => viable).length;
  expect({
    draw: run.draw,
    metric: run.metric,
    better: run.lowerIsBetter ? "lower" : "higher",
    attempts: run.revisions.length,
    children,
    status_after_the_seed: {
      keep: kept.length,
      discard: discarded.length,
      crash: run.revisions.length - children,
    },
    seed_id: run.seed,
    seed_score: meanOf(run, run.seed!),
    best_id: run.best,
    best_score: meanOf(run, run.best!),
    last_kept_id: kept.at(-1)!.child,
    kept_though_not_better: numbers(kept.filter((revision) => change(revision) >= 0)),
    discarded_though_better: numbers(discarded.filter((revision) => change(revision) < 0)),
    parent_links: parentLinks(run),
  }).toEqual(expected);
  expect((await runsAt(join(path, file))).run).toEqual(run);
  await expectRoundTrips(path, {}, { resamples: 100 });
});

describe("results.tsv", () => {
  const columns = (...order: number[]) => ROWS.map((cells) => order.map((column) => cells[column]));
  const added = (name: string, cell: (row: number) => string, at = 1) =>
    tsv(ROWS.map((cells, row) => cells.toSpliced(at, 0, row === 0 ? name : cell(row)))).replace(
      "val_bpb",
      "loss",
    );

  test.each([
    ["as the prompt asks", tsv(ROWS)],
    ["with spaces for tabs", tsv(ROWS, "  ")],
    ["with spaces in one row", tsv(ROWS).replace(ROWS[5].join("\t"), ROWS[5].join(" "))],
    ["with written-out tabs", tsv(ROWS, "\\t")],
    ["with commas", tsv(ROWS, ",")],
    ["with every cell quoted", tsv(ROWS.map((cells) => cells.map((cell) => `"${cell}"`)))],
    [
      "with a title, comments and CRLF",
      `Status of the run\n${tsv(ROWS.toSpliced(3, 0, ["# later"], [""]))}`.replaceAll("\n", "\r\n"),
    ],
    ["with the columns reversed", tsv(columns(4, 3, 2, 1, 0))],
    ["with memory first", tsv(columns(0, 2, 1, 3, 4)).replace("val_bpb", "loss")],
    ["with a row number", added("exp", String, 0)],
    ["with a row number of another name", added("k", String, 0)],
    ["with a time", added("train_time_s", (row) => `${300 + row}`)],
    ["with a date", added("when", (row) => `2026-03-0${row}`)],
    ["with the score before", added("metric_before", (row) => `1.${row}`)],
    ["with the old score", added("old_score", (row) => `1.${row}`)],
    [
      "with other words",
      tsv(ROWS).replaceAll("discard", "Rejected").replace("\tkeep", "\tbaseline"),
    ],
    ["with no description in a row", tsv(ROWS.with(3, ROWS[3].slice(0, 4)))],
    ["with no memory in a row", tsv(ROWS.with(3, ROWS[3].toSpliced(2, 1)))],
    ["with a bare crash", tsv(ROWS.with(4, ["1234567", "crash"]))],
    ["with a crash that was discarded", tsv(withCell(4, 3, "discard"))],
    ["with 999 for a crash", tsv(withCell(4, 1, "999.0", withCell(4, 3, "discard")))],
    ["with -1 for a crash", tsv(withCell(4, 1, "-1", withCell(4, 3, "discard")))],
    ["with spaces, and a status in a description", tsv(withCell(2, 4, "set lr to 0.1 keep"), " ")],
    ["with N/A", tsv(withCell(4, 1, "N/A", withCell(4, 3, "discard")))],
    ["with a repeated header", tsv(ROWS.toSpliced(3, 0, ROWS[0]))],
    ["with an open quote and tabs", tsv(withCell(2, 4, '"wider\tkeep\t0.1'))],
    [
      "with tabs in a description that comes first",
      tsv(withCell(2, 0, "a\t0.1", columns(4, 1, 3))),
    ],
    ["with a unit", tsv(withScores("1.5 s", "1.4s", "1.45s", "0", "1.3s", "1.35s"))],
    ["with percent signs", tsv(withScores("1.5%", "1.4%", "1.45%", "-", "1.3%", "1.35%"))],
    ["with decimal commas", tsv(withScores("1,5", "1,4", "1,450", "0", "1,3", "1,35"))],
  ])("%s, it gives the same chain", async (_, text) => {
    const { run, runs } = await readTyped(text);
    expect(runs).toHaveLength(1);
    expect(scoresOf(run)).toEqual(SCORES);
    expect(parentLinks(run)).toEqual(LINKS);
    expect(run).toMatchObject({ lowerIsBetter: true, directionInferred: true, best: "5" });
    expect(run.revisions[2]).toMatchObject({ child: "4", viable: false });
  });

  test.each([
    [
      "an unknown status",
      tsv(withCell(3, 3, "tentative")),
      /line 4: the status "tentative".*write keep/,
    ],
    [
      "an unknown status before a known word",
      tsv(ROWS.with(3, ["a", "1.4", "44", "maybe", "x", "keep"])),
      /"maybe"/,
    ],
    [
      "a row without its score",
      tsv(ROWS.with(3, ROWS[3].toSpliced(1, 1))),
      /line 4: its cells don't line up/,
    ],
    [
      "a row without its commit",
      tsv(ROWS.with(3, ROWS[3].slice(1))),
      /line 4: its cells don't line up/,
    ],
    ["a row cut in the middle", tsv(ROWS.with(3, ROWS[3].slice(0, 2))), /line 4: no status/],
    [
      "mixed units",
      tsv(withScores("1.5s", "1400ms", "1.45s", "0", "1.3s", "1.35s")),
      /line 3.*not in the unit/,
    ],
    ["a percentage among fractions", tsv(withCell(2, 1, "14%")), /not in the unit/],
    ["two numbers in a cell", tsv(withCell(2, 1, "1.4 ± 0.1")), /line 3.*one number/],
    ["a decimal comma among points", tsv(withCell(2, 1, "1,4")), /line 3.*one number/],
    ["two rows on a line", tsv(ROWS).replace("deeper\n", "deeper"), /line 4.*two experiments/],
    ["a written-out break", tsv(ROWS).replace("wide\n", "wide\\n"), /line 5.*two experiments/],
    ["two rows with spaces", tsv(ROWS, " ").replace("wide\n", "wide"), /line 5.*two experiments/],
    [
      "two rows that end in their status",
      tsv(columns(4, 1, 3)).replace("discard\n", "discard"),
      /line 4.*two experiments/,
    ],
    ["a row that starts with #", tsv(withCell(5, 0, "#abc123")), /line 6.*Remove the #/],
    [
      "a last score in percent",
      tsv(withScores("0.81", "0.82", "0.8", "0", "83.1", "-")),
      /line 6.*83.1.*scale of 0.82/,
    ],
    [
      "a baseline in percent",
      tsv(withScores("81", "0.82", "0.8", "0", "0.83", "0.8")),
      /line 3.*scale of 81, on line 2/,
    ],
    ["a leap that doesn't last", tsv(withCell(2, 1, "1400")), /line 3.*one unit/],
    ["no header", tsv(ROWS.slice(1)), /line 1.*no header/],
    ["only a header", tsv(ROWS.slice(0, 1)), /no experiment follows a baseline/],
    [
      "only memory and commits",
      tsv(columns(0, 2, 3, 4)),
      /no column is clearly the score.*--metric/,
    ],
    [
      "several metrics",
      added("metric", (row) => (row < 3 ? "loss" : "accuracy")),
      /several metrics/,
    ],
    [
      "kept rows that go both ways",
      tsv(withCell(5, 1, "1.6")),
      /--lower-is-better or --higher-is-better/,
    ],
    ["no kept edit", tsv(ROWS).replaceAll(/(?<=[15])\tkeep/g, "\tdiscard"), /doesn't settle/],
  ])("%s is refused", async (_, text, message) => {
    expect(await refusal(readTyped(text))).toMatch(message);
  });

  test("a row that loses or gains any cell is read rightly, or refused", async () => {
    const edits = fc.tuple(
      fc.integer({ min: 1, max: 6 }),
      fc.nat(4),
      fc.constantFrom([], ["7"], ["note"], [""]),
    );
    const check = async ([row, column, extra]: [number, number, readonly string[]]) => {
      const cells = ROWS[row].toSpliced(column, extra.length === 0 ? 1 : 0, ...extra);
      const found = await readTyped(tsv(ROWS.with(row, cells))).catch((error) => error);
      if (found instanceof Error) return void expect(found).toBeInstanceOf(InputError);
      expect(scoresOf(found.run)).toEqual(SCORES);
    };
    await fc.assert(fc.asyncProperty(edits, check), { seed: 1, numRuns: 300 });
  });

  test("thousands are read, with a warning only where the comma could be decimal", async () => {
    const typed = ["1,500", "1,400", "1,450", "0", "1,300", "1,350"];
    const unsure = await readTyped(tsv(withScores(...typed)));
    const sure = await readTyped(tsv(withScores(...typed.with(0, "1,500.0"))));
    for (const { run } of [unsure, sure])
      expect(scoresOf(run)).toEqual([1500, 1400, 1450, undefined, 1300, 1350]);
    expect(warning(unsure, "rows-interpreted")).toContain("thousands");
    expect(sure.warnings).toEqual([]);
  });

  test("the column taken is named, and --metric chooses another", async () => {
    const text = added("sharpe", (row) => `${[1, 3, 2, 0, 5, 4][row - 1]}`, 2);
    expect(warning(await readTyped(text), "metric-assumed")).toContain('took "loss", not "sharpe"');
    const { run, warnings } = await readTyped(text, { metric: "sharpe" });
    expect(run).toMatchObject({ metric: "sharpe", lowerIsBetter: false });
    expect(warnings).toEqual([]);
    expect(await refusal(readTyped(text, { metric: "sharp" }))).toContain('Did you mean "sharpe"');
  });

  test("a flag settles the direction, and the best is a kept row", async () => {
    const text = tsv(withCell(6, 1, "9", withCell(5, 1, "1.6")));
    expect((await readTyped(text, { higherIsBetter: true })).run.best).toBe("5");
    expect((await readTyped(text, { lowerIsBetter: true })).run.best).toBe("2");
  });

  test("a zero is a score where the scores pass through zero", async () => {
    const { run } = await readTyped(tsv(withScores("0.5", "-0.1", "0", "0", "-0.3", "0.2")));
    expect(scoresOf(run)).toEqual([0.5, -0.1, 0, undefined, -0.3, 0.2]);
  });

  test("a discarded -1 makes no zero a score, and is one itself among negative scores", async () => {
    const rows = withCell(4, 3, "discard", withScores("1.5", "1.4", "-1", "0", "1.3", "1.35"));
    const { run } = await readTyped(tsv(rows));
    expect(scoresOf(run)).toEqual([1.5, 1.4, undefined, undefined, 1.3, 1.35]);
    const signed = await readTyped(tsv(withScores("-0.5", "0.1", "-1", "0", "0.3", "0.2")));
    expect(scoresOf(signed.run)[2]).toBe(-1);
  });

  test("a great gain that lasts is read, with a warning", async () => {
    const found = await readTyped(tsv(withScores("900", "9", "950", "0", "8", "8.5")));
    expect(scoresOf(found.run)).toEqual([900, 9, 950, undefined, 8, 8.5]);
    expect(warning(found, "rows-interpreted")).toMatch(/lines 3.*4.*factor of 30/);
  });

  test("a kept row without a score is still the parent, with a warning", async () => {
    const found = await readTyped(tsv(withCell(2, 1, "N/A")), { lowerIsBetter: true });
    expect(parentLinks(found.run)).toEqual(LINKS);
    expect(warning(found, "rows-interpreted")).toMatch(/line 3.*has no score/);
  });

  test("a crashed first row is no seed", async () => {
    const found = await readTyped(tsv(ROWS.toSpliced(1, 0, ROWS[4])));
    expect(found.run.seed).toBe("2");
    expect(scoresOf(found.run)).toEqual(SCORES);
    expect(warning(found, "rows-interpreted")).toMatch(/line 2.*taken as the baseline/);
  });

  test("a log of the kept alone says so, and counts the rest if its rows are numbered", async () => {
    const kept = (name: string) =>
      tsv([[name, "loss", "status"], ...[1, 2, 5, 9].map((n) => [`${n}`, `${20 - n}`, "keep"])]);
    expect((await readTyped(kept("commit"))).run.attemptsUnknown).toBe(true);
    expect((await readTyped(kept("run"))).run.lostAttempts).toBe(5);
  });

  test("a second header with a baseline under it starts another run", async () => {
    const { runs } = await readTyped(tsv([...ROWS, ...ROWS]));
    expect(runs.map(({ name, seed }) => [name, seed])).toEqual([
      ["study-1", "1"],
      ["study-2", "7"],
    ]);
  });

  test("a last line that is cut off is left out, with a warning", async () => {
    const found = await readTyped(`${tsv(ROWS)}c3d4e5f\t1.`);
    expect(scoresOf(found.run)).toEqual(SCORES);
    expect(warning(found, "incomplete-record")).toContain("line 8");
  });

  test("another program's file, or one beside our tables, is not claimed", async () => {
    const found = await runsAt(
      folder({
        "grader/results.tsv": "student\tscore\tstatus\nann\t3\taccepted\nbob\t1\trejected\n",
        "blast/results.tsv": "1\t3\n1\t4\n",
        "blast/deeper/results.tsv": tsv(ROWS),
        ...under("ours", { ...STUDY, "results.tsv": tsv(ROWS) }),
      }),
    );
    expect(found.runs.map(({ name, format }) => [name, format])).toEqual([
      ["deeper", "autoresearch"],
      ["ours", "tables"],
    ]);
    expect(warning(found, "run-not-read")).toBe("");
  });

  test("counts may still have this name, and a log another", async () => {
    const counts = String(Object.values(countsFile([[1, 1, 5, 2]]))[0]).replaceAll(",", "\t");
    const root = folder({ "results.tsv": counts, "mar8.tsv": tsv(ROWS) });
    expect((await runsAt(join(root, "results.tsv"))).run.kind).toBe("counts");
    expect(
      scoresOf((await runsAt(join(root, "mar8.tsv"), { format: "autoresearch" })).run),
    ).toEqual(SCORES);
  });
});

describe("pi-autoresearch", () => {
  test("each segment is a run with its own metric, and failed checks have no score", async () => {
    const { runs, warnings } = await readPi(PI_LINES);
    expect(runs).toMatchObject([
      { name: "study-1", metric: "ms", lowerIsBetter: true, seed: "1", best: "4" },
      { name: "study-2", metric: "rate", lowerIsBetter: false, seed: "5", best: "6" },
    ]);
    expect(runs.map(scoresOf)).toEqual([
      [50, undefined, undefined, 45],
      [3, 4],
    ]);
    expect(warnings).toEqual([]);
  });

  test("a secondary metric can be chosen, and doesn't take the first's direction", async () => {
    const lines = PI_LINES.slice(0, 6);
    expect(await refusal(readPi(lines, { metric: "kb" }))).toContain("doesn't settle");
    const { run } = await readPi(lines, { metric: "kb", lowerIsBetter: true });
    expect(scoresOf(run)).toEqual([7, undefined, undefined, 9]);
  });

  test("the hidden log is found by any of its paths, and is preferred", async () => {
    const root = folder({
      ".auto/log.jsonl": jsonLines(PI_LINES.slice(0, 6)),
      "autoresearch.jsonl": "",
    });
    for (const path of ["", ".auto", ".auto/log.jsonl"]) {
      expect((await runsAt(join(root, path))).run).toMatchObject({ name: "study", best: "4" });
    }
    expect(warning(await runsAt(root), "unused-file")).toContain("autoresearch.jsonl");
  });

  test("a cut last line is left out, and any other damage is refused", async () => {
    const whole = jsonLines(PI_LINES);
    const at = (text: string) => runsAt(folder({ "autoresearch.jsonl": text }));
    expect(warning(await at(`${whole}{"run":7,"met`), "incomplete-record")).toContain("line 10");
    expect(await refusal(at(`{"run":7,"met\n${whole}`))).toContain("line 1:");
    expect(await refusal(at(whole.replace("crash", "maybe")))).toContain('"maybe"');
    expect(await refusal(at(whole.replace(":45", ':"45"')))).toContain("not a number");
  });
});

test.each([
  ["results.tsv", tsv(ROWS), "2"],
  [".auto/log.jsonl", jsonLines(PI_LINES.slice(0, 6)), "4"],
])(
  "%s is read from archives, and its descriptions show only on request",
  async (name, text, edited) => {
    const tree = { [name]: text };
    const root = folder(tree);
    const results = await expectRoundTrips(root, {}, { resamples: 100 });
    const exported = freshPath();
    await exportTables(root, exported);
    expect(JSON.stringify([results, readTree(exported)])).not.toContain(CANARY);
    expect(JSON.stringify(await analyze(root, { includeText: true, resamples: 100 }))).toContain(
      CANARY,
    );
    expect(readTree(root)).toEqual(tree);

    const packed = under("study", tree);
    const archives = folder({ "a.zip": await zipOf(packed), "a.tar.gz": await tarGzOf(packed) });
    for (const archive of ["a.zip", "a.tar.gz"]) {
      expect((await runsAt(join(archives, archive))).runs).toEqual((await runsAt(root)).runs);
      expect(JSON.stringify(await show(join(archives, archive), edited))).toContain(CANARY);
    }
  },
);
