import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyze, exportTables, inspect } from "../../src/index.js";
import { refusal, warning } from "../support/checks.js";
import { oneAttempt, performance, RUN, swe, tarGzOf, zipOf } from "../support/dgm.js";
import { folder, under } from "../support/files.js";
import { STUDY } from "../support/tables.js";

const file = (name: string, bytes: Uint8Array) => join(folder({ [name]: bytes }), name);
const namesIn = async (paths: string | string[]) =>
  (await inspect(paths)).runs.map(({ run }) => run);

describe.each([
  ["zip", zipOf],
  ["tar.gz", tarGzOf],
])("a %s", (extension, archiveOf) => {
  const tree = { ...under("logs/x", RUN), ...under("logs/y", STUDY) };

  test("gives the same results as its folder, whatever litter it holds", async () => {
    const litter = { "__MACOSX/logs/z/dgm_metadata.jsonl": "\0", "logs/x/b/._b_0.json": "\0" };
    const path = file(`logs.${extension}`, await archiveOf({ ...litter, ...tree }));
    expect(await analyze(path)).toEqual(await analyze(folder(tree)));
  });

  test("is known by its content, and names a run at its root", async () => {
    expect(await namesIn(file(`mine.${extension}`, await archiveOf(RUN)))).toEqual(["mine"]);
    expect(await namesIn(file("download", await archiveOf(tree)))).toEqual(["x", "y"]);
  });

  test("is found inside a folder, but not opened inside another", async () => {
    const inner = { [`a.${extension}`]: await archiveOf(RUN), ...under("b", STUDY) };
    expect(await namesIn(folder(inner))).toEqual(["a", "b"]);
    const nested = await inspect(file(`outer.${extension}`, await archiveOf(inner)));
    expect(warning(nested, "run-not-read")).toMatch(/inside another/);
  });

  test("that is cut off is refused", async () => {
    const bytes = await archiveOf(tree);
    for (const length of [0, 1, 40, bytes.length >> 1, bytes.length - 5]) {
      const message = await refusal(inspect(file(`logs.${extension}`, bytes.subarray(0, length))));
      expect(message).toMatch(/logs\.\S+: the archive is cut off.*Download/);
    }
  });
});

test("a changed byte in a zip is caught by its checksum", async () => {
  const bytes = await zipOf(STUDY, false);
  bytes.write("1", bytes.indexOf("p,t1,0") + 5);
  expect(await refusal(inspect(file("s.zip", bytes)))).toMatch(/outcomes.csv.*wrong checksum/);
});

test("a tar's large files are read in a further pass, and its hard links followed", async () => {
  const large = {
    ...RUN,
    "dgm_outer.log": `{'run_baseline': 'no_darwin'}\n${"x".repeat(5 << 20)}`,
  };
  const links = Object.fromEntries(Object.keys(large).map((path) => [`y/${path}`, `./x/${path}`]));
  const { runs } = await inspect(file("l.tgz", await tarGzOf(under("./x", large), links)));
  expect(runs.map((run) => [run.run, run.attempts, run.baseline])).toEqual([
    ["x", 5, "no_darwin"],
    ["y", 5, "no_darwin"],
  ]);
});

test("links back to a folder don't read it twice", async () => {
  const root = folder(under("a", RUN));
  symlinkSync(join(root, "a"), join(root, "latest"));
  symlinkSync(root, join(root, "loop"));
  expect(await namesIn(root)).toEqual(["a"]);
});

describe("several inputs", () => {
  test("a run given twice is refused, even as its export", async () => {
    const source = folder(RUN);
    const copy = join(folder(), "tables");
    await exportTables(source, copy);
    expect(await refusal(inspect([source, source]))).toMatch(/would count twice/);
    expect(await refusal(inspect([source, copy]))).toMatch(/would count twice/);
  });

  test("a renamed copy of a DGM run draws a warning", async () => {
    const id = "20260101_000000_000001";
    const entries = Object.entries(oneAttempt(swe(1), performance([], [1]), null));
    const run = Object.fromEntries(
      entries.map(([path, text]) => [
        path.replace("a/", `${id}/`),
        String(text).replaceAll('"a"', `"${id}"`),
      ]),
    );
    expect(warning(await inspect([folder(run, "x"), folder(run, "y")]), "duplicate-run")).toMatch(
      /twice/,
    );
  });

  test("different runs of one name are told apart by their folders", async () => {
    const other = { ...STUDY, "revisions.csv": "parent,child\na,p\n" };
    const root = folder({ ...under("one/run", RUN), ...under("two/run", other) });
    expect(await namesIn(root)).toEqual(["one/run", "two/run"]);
  });

  test("their order changes nothing", async () => {
    const paths = [folder(RUN, "b"), folder(STUDY, "a")];
    expect(await analyze(paths)).toEqual(await analyze(paths.toReversed()));
  });
});

test("a missing path, a part of a run and another format are each named", async () => {
  const root = folder(RUN);
  expect(await refusal(inspect(join(root, "nope")))).toMatch(/nope: there is no such file/);
  expect(await refusal(inspect(join(root, "dgm_metadata.jsonl")))).toMatch(/whole folder/);
  expect(await refusal(inspect(root, { format: "tables" }))).toMatch(/revisions.csv/);
});
