// The fixtures were written by pandas, pyarrow and openpyxl: see tests/fixtures/make-tables.py.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import { refusal } from "../support/checks.js";
import { folder, ROOT, without } from "../support/files.js";
import { analyzeTree, STUDY } from "../support/tables.js";

const FIXTURES = join(ROOT, "tests/fixtures");
const options = { passAt: 0.7, resamples: 200 };
const CLEAN = {
  "revisions.csv": "step,parent,child,target,viable\n1,p,a,1,true\n2,p,007,2,true\n3,a,,,false\n",
  "outcomes.csv": "task,p,a,007\n1,0,1,0\n2,0,0.7,1\n3,0,0,0.2\n4,0,,1\n5,0.7,0,1\n6,1,1,1\n",
  "tasks.csv": "task,category\n1,x\n2,x\n3,y\n4,y\n5,x\n6,y\n",
};

test.each(readdirSync(join(FIXTURES, "tables")))("%s reads as a clean CSV does", async (form) => {
  const { pooled, analyses } = await analyze(join(FIXTURES, "tables", form), options);
  expect(pooled).toEqual((await analyzeTree(CLEAN, options)).pooled);
  expect(pooled.directedness).toMatchObject({ eligible: 2, repaired: 2 });
  const directedness = analyses.find((analysis) => analysis.kind === "directedness");
  expect(directedness?.attempts.map(({ child }) => child)).toEqual(["a", "007", undefined]);
});

test.each([
  ["error-cell.xlsx", /sheet "Outcomes", cell D5: it holds the error #DIV\/0!/],
  ["uncomputed-cell.xlsx", /cell D5: its formula has never been computed/],
])("%s is not taken for a task that wasn't evaluated", async (file, message) => {
  expect(await refusal(analyze(join(FIXTURES, file)))).toMatch(message);
});

const cut = (path: string) => readFileSync(join(FIXTURES, "tables", path)).subarray(0, -40);
test.each([
  ["outcomes.parquet", cut("parquet-snappy/outcomes.parquet"), /cut off or is not Parquet/],
  ["outcomes.xlsx", cut("study.xlsx"), /outcomes.xlsx: .*cut off/],
  ["outcomes.jsonl", cut("jsonl/outcomes.jsonl").subarray(0, 50), /line 2: it is cut off/],
  ["outcomes.jsonl", "[\n{}]", /name it .json/],
  ["outcomes.json", '[\n{"task": 1,\n}]', /outcomes.json, line 3: .*no comma after/],
  ["outcomes.json", "", /empty/],
  ["outcomes.json", "[1, 2]", /it is no table/],
  ["outcomes.json", '[{"agent":"p","task":1.2345678901234567e19,"score":1}]', /store it as text/],
])("a broken %s is refused: %#", async (name, bytes, message) => {
  const tree = { ...without(STUDY, "outcomes.csv"), [name]: bytes };
  expect(await refusal(analyze(folder(tree)))).toMatch(message);
});
