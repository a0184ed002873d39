// The rows that a reader gets, from tables as pandas, R and spreadsheets lay them out.
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { guard, unguard } from "../../src/io/table/formula-guard.js";
import { tableAt } from "../../src/io/table/table-forms.js";
import { readTable } from "../../src/io/table/table.js";
import { openFolder } from "../../src/node/folder-source.js";
import { refusal } from "../support/checks.js";
import { folder } from "../support/files.js";
import { workbookOf, type Cell } from "../support/workbooks.js";

const SPEC = { required: ["task"], optional: ["score", "category"], essential: ["score"] } as const;

/** Each row as "task score category", and each warning as its code and detail. */
async function read(name: string, content: string | Uint8Array, mapped = {}) {
  const rows: string[] = [];
  const warnings: string[] = [];
  const context = {
    warn: (code: string, message: string) => warnings.push(`${code}: ${message}`),
    columns: new Map<string, string>(Object.entries(mapped)),
    mapped: new Set<string>(),
  };
  const table = tableAt(openFolder(folder({ [name]: content })), name);
  const counts = await readTable(table, SPEC, context, ({ columns }) => (row) => {
    const { task, score, category } = columns;
    rows.push([task.requiredText(row), score.score(row), category.text(row)].join(" ").trim());
  });
  return { rows, warnings: warnings.join("\n"), counts };
}

const readSheet = async (rows: Cell[][], merged: string[] = [], settings = "") =>
  read("a.xlsx", await workbookOf([{ name: "Sheet1", rows, merged }], settings));

const CLEAN = ["a 1", "b 0"];

test.each([
  ["an unnamed index", "a.csv", ",score\na,1\nb,0\n"],
  ["an index that was saved twice", "a.csv", ",Unnamed: 0,score\n0,a,1\n1,b,0\n"],
  ["an index that is a column too", "a.csv", "task,task,score\na,a,1\nb,b,0\n"],
  ["columns of two levels", "a.csv", ",mean\n,score\ntask,\na,1\nb,0\n"],
  ["an index without a header cell", "a.csv", "task,score\n0,a,1\n1,b,0\n"],
  ["a header that comes again", "a.csv", "task,score\na,1\ntask,score\nb,0\n"],
  ["write.table", "a.csv", '"task" "score"\n"1" "a" 1\n"2" "b" 0\n'],
  ["write.table, with ids as row names", "a.csv", '"score"\n"a" 1\n"b" 0\n'],
  ["write.table, sorted", "a.tsv", '"task"\t"score"\n"7"\t"a"\t1\n"3"\t"b"\t0\n'],
  ["jsonlite's row names", "a.json", '[{"score":1,"_row":"a"},{"score":0,"_row":"b"}]'],
  ["pandas' columns", "a.json", '{"score":{"a":1,"b":0}}'],
  ["pandas' index", "a.json", '{"a":{"score":1},"b":{"score":0}}'],
  ["pandas' split", "a.json", '{"columns":["score"],"index":["a","b"],"data":[[1],[0]]}'],
  ["French booleans", "a.csv", "task;score\na;VRAI\nb;FAUX\n"],
  ["Russian booleans", "a.csv", "task;score\na;ИСТИНА\nb;ЛОЖЬ\n"],
  ["#N/A as a category", "a.csv", "task,score,category\na,1,#N/A\nb,0,#NV\n"],
  ["gzipped JSON Lines", "a.jsonl.gz", gzipSync('{"task":"a","score":1}\n{"task":"b","score":0}')],
])("%s reads as a clean table", async (_, name, content) => {
  expect(await read(name, content)).toMatchObject({ rows: CLEAN, warnings: "" });
});

test.each([
  ["row numbers in place of ids", "a.csv", ",score\n0,1\n1,0\n", /give --column task=index/],
  ["decimal commas without quotes", "a.csv", "task,score\na,0,5\nb,1,0\n", /it has 3 cells/],
  ["an index of two levels", "a.json", `{"score":{"('p', 'a')":1}}`, /reset_index/],
  ["twins that differ", "a.csv", "task,score,score\na,1,1\nb,0,1\n", /they differ in row 3/],
  ["an error as a category", "a.csv", "task,score,category\na,1,#REF!\n", /the error #REF!/],
  ["a task called NA", "a.csv", "task,score\nNA,1\n", /write it as 'NA/],
  ["an infinite score", "a.jsonl", '{"task":"a","score":-Infinity}', /"-Infinity" can't/],
  ["a cut-off gzip", "a.csv.gz", gzipSync("task,score\na,1\n").subarray(0, -6), /is cut off/],
  ["text named as gzip", "a.csv.gz", "task,score\na,1\n", /take .gz off its name/],
])("%s is refused", async (_, name, content, message) => {
  expect(await refusal(read(name, content))).toMatch(message);
});

test("an index of numbers holds the ids if the user says so, unless a column does", async () => {
  const mapped = { task: "index" };
  expect((await read("a.csv", ",score\n7,1\n", mapped)).rows).toEqual(["7 1"]);
  expect((await read("a.csv", ",task,score\n7,a,1\n", mapped)).rows).toEqual(["a 1"]);
});

test("an index of text that isn't used is warned of", async () => {
  expect((await read("a.csv", ",task,score\nx,a,1\n")).warnings).toMatch(/--column OURS=index/);
});

test("NA is a category only where the form has another way to say missing", async () => {
  expect((await read("a.json", '[{"task":"a","score":1,"category":"NA"}]')).rows).toEqual([
    "a 1 NA",
  ]);
  expect((await read("a.csv", "task,score,category\na,1,NA\n")).rows).toEqual(["a 1"]);
});

test("JSON keeps the digits of a long id, and leaves other numbers and text alone", async () => {
  const text =
    '{"task":12345678901234567891,"score":0.12345678901234567,"category":": Infinity 1234567890123456"}';
  expect((await read("a.jsonl", text)).rows).toEqual([
    `12345678901234567891 ${Number("0.12345678901234567")} : Infinity 1234567890123456`,
  ]);
});

test.each([
  ["task,score\na,1\nb,", true],
  ["task,score\na,\nb,", true],
  ["task,score\na,1\nb,0.", true],
  ["task,score,category\na,1,x\nb,0,", true],
  ["task,score\na,1\nb,\n", false],
  ["task,score\na,1\nb,0", false],
  ["task,score,category\na,1,\nb,0,", false],
  ["task,score,remark\na,1,x\nb,0,", false],
])("whether %j may be cut off: %s", async (text, mayBeCutOff) => {
  const { warnings } = await read("a.csv", text);
  expect(warnings.includes("incomplete-record")).toBe(mayBeCutOff);
});

test("notes beside a table are warned of, and every row is counted", async () => {
  const text = "Title,,,\ntask,score,,\na,1,,rerun\n,,,\nb,0,,\n,,,see above\n";
  expect(await read("a.csv", text)).toEqual({
    rows: CLEAN,
    warnings: expect.stringMatching(/^unused-column: Cells that have no header[^\n]*$/),
    counts: { found: 5, blank: 2, aboveHeader: 1 },
  });
});

describe("a sheet", () => {
  const HEADER = ["task", "score", "category"];
  const DIVIDED = ' t="e"><f>1/0</f><v>#DIV/0!</v>';

  test("has the value of merged cells in each of their rows", async () => {
    const rows = [["Title"], HEADER, [], ["a", 1, "x"], ["b", 0], ["c", 0]];
    expect(await readSheet(rows, ["A1:C1", "A2:A3", "C4:C5"])).toMatchObject({
      rows: ["a 1 x", "b 0 x", "c 0"],
      warnings: "",
    });
  });

  test("is refused where cells are merged across columns that are read", async () => {
    expect(await refusal(readSheet([HEADER, ["a", 1]], ["B2:C2"]))).toMatch(/B2:C2.*Unmerge/);
  });

  test("may hold anything in columns that aren't read", async () => {
    const { rows } = await readSheet([
      ["task", "score", "x", "x"],
      ["a", 1, DIVIDED, 1e19],
      ["b", 0, " ><f>1+1</f>"],
      [null, null, DIVIDED],
    ]);
    expect(rows).toEqual(CLEAN);
  });

  test.each([
    [DIVIDED, "", /B2: it holds the error #DIV/],
    [' ><f t="shared" si="0"/>', "", /B2: its formula has never/],
    [' t="str"><f>1+0</f>', "", /B2: its formula has never/],
    [" ><f>1+0</f><v>0</v>", '<calcPr fullCalcOnLoad="1"/>', /B2: its formula has never/],
  ])("is refused where a score is lost: %s", async (cell, settings, message) => {
    expect(await refusal(readSheet([HEADER, ["a", cell]], [], settings))).toMatch(message);
  });

  test("gives the results of its formulas", async () => {
    const { rows } = await readSheet([
      HEADER,
      ["a", " ><f>1-1</f><v>0</v>", ' t="str"><f>""</f><v></v>'],
      ["b", ' t="e"><f>NA()</f><v>#N/A</v>'],
    ]);
    expect(rows).toEqual(["a 0", "b NaN"]);
  });

  test("is found beside a chart sheet and a hidden one", async () => {
    const workbook = await workbookOf([
      { name: "Chart" },
      { name: "Old", rows: [HEADER, ["a", 0]], hidden: true },
      { name: "New", rows: [HEADER, ["a", 1]] },
    ]);
    expect((await read("a.xlsx", workbook)).rows).toEqual(["a 1"]);
  });

  test("reads the same however its equal neighbours are merged", async () => {
    const categories = fc.array(fc.constantFrom("x", "y", null), { minLength: 1, maxLength: 12 });
    const property = fc.asyncProperty(categories, async (column) => {
      const rowsOf = (cells: Cell[]) => [HEADER, ...cells.map((cell, i) => [`t${i}`, 1, cell])];
      const starts = [...column.keys()].filter((i) => column[i] !== column[i - 1]);
      const ranges = starts.map(
        (start, k) => `C${start + 2}:C${(starts[k + 1] ?? column.length) + 1}`,
      );
      const firstOnly = column.map((cell, i) => (starts.includes(i) ? cell : null));
      expect(await readSheet(rowsOf(firstOnly), ranges)).toEqual(await readSheet(rowsOf(column)));
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });
});

test("any text that is written with its guard reads back as itself", async () => {
  const words = ["NA", "'NA", "#N/A", "<NA>", "#REF!", "#1", "=1", "''", "N"];
  const text = `task,score\n${words.map((word) => `${guard(word)},1\n`).join("")}`;
  expect((await read("a.csv", text)).rows).toEqual(words.map((word) => `${word} 1`));
  const texts = fc.array(fc.constantFrom(...words, "'", " ")).map((parts) => parts.join(""));
  fc.assert(
    fc.property(texts, (joined) => unguard(guard(joined)) === joined),
    { seed: 1 },
  );
});
