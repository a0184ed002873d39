import { expect, test } from "vitest";
import type { Source } from "../../src/io/source.js";
import type { Row } from "../../src/io/table/column.js";
import { tableAt } from "../../src/io/table/table-forms.js";
import { readTable } from "../../src/io/table/table.js";
import { refusal } from "../support/checks.js";

const SPEC = { required: ["id", "score"], optional: ["note"] };
/** These rows outlast the head, in which the header is looked for. */
const FILLER_ROWS = 8000;
const START = `id,score,note\n${"filler,0,x\n".repeat(FILLER_ROWS)}`;
const FIRST_ROW = FILLER_ROWS + 2;

async function readCsv(chunks: Buffer[]): Promise<Row[]> {
  const source: Source = {
    name: "study",
    onDisk: false,
    label: (path) => path,
    list: () => ({ files: ["a.csv"], folders: [] }),
    read: (_, visit) => visit("a.csv", chunks),
    close() {},
  };
  const context = { warn() {}, columns: new Map(), mapped: new Set<string>() };
  const rows: Row[] = [];
  await readTable(tableAt(source, "a.csv"), SPEC, context, () => (row) => rows.push(row));
  return rows;
}

/** Reads a long table whose ending comes in two chunks, and gives the ending's rows. */
async function readEnding(ending: string, split: number): Promise<Row[]> {
  const chunks = [START + ending.slice(0, split), ending.slice(split)];
  const rows = await readCsv(chunks.map((chunk) => Buffer.from(chunk)));
  return rows.slice(FILLER_ROWS);
}

test("rows and their numbers are the same wherever a chunk ends", async () => {
  const ending = 'a,1,"x, ""y""\r\nz"\r\n\r\nb,0\n"c" ,1,5"';
  for (let split = 0; split <= ending.length; split++) {
    expect(await readEnding(ending, split)).toEqual([
      { number: FIRST_ROW, cells: ["a", "1", 'x, "y"\nz'] },
      { number: FIRST_ROW + 2, cells: ["b", "0"] },
      { number: FIRST_ROW + 3, cells: ["c", "1", '5"'] },
    ]);
  }
});

test.each([
  ["a quote that is never closed", '"b,1,x\nc,1,x\n', "a quoted cell is not closed"],
  ["text after a closing quote", '"b"c,1,x\n"d",1,x\n', "a quoted cell is not closed"],
  ["a short row", "b\nc,1,x\n", "it has 1 cell where"],
  ["a long row", "b,1,x,y\nc,1,x\n", "it has 4 cells where"],
  ["a last row that is cut off", "b,1", "it has 2 cells where"],
])("%s is refused at its row, wherever a chunk ends", async (_, badRows, problem) => {
  const ending = `a,1,x\n${badRows}`;
  for (let split = 0; split <= ending.length; split++) {
    expect(await refusal(readEnding(ending, split))).toContain(
      `a.csv, row ${FIRST_ROW + 1}: ${problem}`,
    );
  }
});

test("a binary file is named as such, whatever bytes it holds", async () => {
  const oldWorkbook = Buffer.from("d0cf11e0a1b11ae10000819d", "hex");
  expect(await refusal(readCsv([oldWorkbook]))).toMatch(/a.csv: this is not a text file/);
});
