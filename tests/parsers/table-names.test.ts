// Which files and folders are taken for the tables, and what is said of those that aren't.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import { partsIn } from "../../src/io/table/parquet-parts.js";
import { openFolder } from "../../src/node/folder-source.js";
import { refusal, warning } from "../support/checks.js";
import { zipOf } from "../support/dgm.js";
import { folder, ROOT, without } from "../support/files.js";
import { analyzeTree, countsFile, STUDY } from "../support/tables.js";
import { gridOf, workbookOf } from "../support/workbooks.js";

const GZIPPED = Object.fromEntries(
  Object.entries(STUDY).map(([name, text]) => [`${name}.gz`, gzipSync(text)]),
);
const fixture = (path: string) => readFileSync(join(ROOT, "tests/fixtures/tables", path));

test("gzipped tables are read, in a folder or an archive", async () => {
  const { pooled } = await analyzeTree(STUDY);
  expect((await analyzeTree(GZIPPED)).pooled).toEqual(pooled);
  expect((await analyzeTree({ "study.zip": await zipOf(GZIPPED) })).pooled).toEqual(pooled);
});

test("a gzipped table by itself is no archive", async () => {
  const counts = countsFile([[1, 1, 4, 1]])["counts.csv"];
  const root = folder({ ...GZIPPED, "counts.csv.gz": gzipSync(counts) });
  const { pooled } = await analyze(join(root, "counts.csv.gz"));
  expect(pooled.directedness).toMatchObject({ eligible: 1, repaired: 1 });
  expect(await refusal(analyze(join(root, "outcomes.csv.gz")))).toMatch(/one file is not enough/);
});

test.each([
  ["tasks.csv.bz2", "Unpack it"],
  ["outcomes.feather", "Save it as CSV"],
  ["revisions.xls", "Save it as CSV"],
  ["outcomes.RDS", "Save it as CSV"],
  ["tasks.csv.txt", "Give it the extension"],
  ["outcomes (1).csv", "move the rows"],
  ["outcomes2.csv", "move the rows"],
  ["Study - Outcomes.csv", "move the rows"],
  ["task.csv", "move the rows"],
  ["outcomes.csv.gz", "move the rows"],
  ["outcomes.parquet/part-0.parquet", "Save it as one file"],
])("%s beside the tables is named", async (path, cure) => {
  const said = warning(await analyzeTree({ ...STUDY, [path]: "x" }), "unused-file");
  expect(said).toContain(path.split("/")[0]);
  expect(said).toContain(cure);
});

test("files that are no tables draw no warning", async () => {
  const others = { "tasks.py": "x", "revision-tasks.csv": "x", "tasks/a.md": "x", "run.json": "x" };
  expect(warning(await analyzeTree({ ...STUDY, ...others }), "unused-file")).toBe("");
});

test.each([
  [{ ...without(STUDY, "outcomes.csv"), "outcomes.feather": "x" }, /outcomes.feather: .*Save it/],
  [{ "revisions.rds": "x", "outcomes.rds": "x" }, /revisions.rds: .*Save it as CSV/],
  [{ "revisions/a.csv": "x", "outcomes/a.csv": "x" }, /revisions: .*only if it is Parquet/],
])("a table that is needed but isn't read is named: %#", async (tree, message) => {
  expect(await refusal(analyzeTree(tree))).toMatch(message);
});

test("a folder of Parquet parts needs no extension", async () => {
  const names = ["revisions", "outcomes", "tasks"];
  const treeOf = (pathOf: (name: string) => string) =>
    Object.fromEntries(
      names.map((name) => [pathOf(name), fixture(`parquet-snappy/${name}.parquet`)]),
    );
  const parts = { ...treeOf((name) => `${name}/part-0.parquet`), "outcomes/_SUCCESS": "" };
  const whole = treeOf((name) => `${name}.parquet`);
  expect((await analyzeTree(parts)).pooled).toEqual((await analyzeTree(whole)).pooled);
});

test("a partition's value is unescaped, and a folder that names no column is refused", () => {
  const partitionsOf = (...paths: string[]) => {
    const source = openFolder(folder(Object.fromEntries(paths.map((path) => [path, ""]))));
    return partsIn(source, "").map(({ partition }) => Object.fromEntries(partition));
  };
  expect(partitionsOf("a=10/b=x%2Fy/0", "a=9/b=__HIVE_DEFAULT_PARTITION__/0", "a=z%/0")).toEqual([
    { a: "9", b: undefined },
    { a: "10", b: "x/y" },
    { a: "z%" },
  ]);
  expect(() => partitionsOf("a1/0")).toThrow(/Hive partitions/);
});

test("two sheets with one table's name are refused", async () => {
  const rows = gridOf(STUDY["outcomes.csv"]);
  const workbook = await workbookOf([
    { name: "Outcomes", rows },
    { name: "outcomes ", rows },
  ]);
  expect(await refusal(analyzeTree({ "study.xlsx": workbook }))).toMatch(/two sheets are called/);
});

test("a pivot in JSON is read whichever way it is turned, unless its keys fit both", async () => {
  const revisions = { "revisions.csv": "parent,child\n0,1\n" };
  const withPivot = (pivot: object) =>
    analyzeTree({ ...revisions, "outcomes.json": JSON.stringify(pivot) });
  const byAgent = { 0: { x: 0, y: 0, z: 1 }, 1: { x: 1, y: 1, z: 0 } };
  const byTask = { x: { 0: 0, 1: 1 }, y: { 0: 0, 1: 1 }, z: { 0: 1, 1: 0 } };
  for (const pivot of [byAgent, byTask]) {
    expect((await withPivot(pivot)).pooled.netChange).toMatchObject({ repaired: 2, broken: 1 });
  }
  const numbered = { 0: { 0: 0, 1: 1 }, 1: { 0: 0, 1: 1 } };
  expect(await refusal(withPivot(numbered))).toMatch(/not clear which are the tasks/);
});
