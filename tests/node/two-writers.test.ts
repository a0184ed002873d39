import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { guardedWrite, noteOutput } from "../../src/cli/guarded-write.js";
import { writeFolder } from "../../src/node/write-folder.js";
import { freshPath, readTree, ROOT } from "../support/files.js";

const LOST = /another command wrote to this folder/;

const filesOf = (text: string) =>
  new Map([
    ["a.csv", text],
    ["figures/b.svg", text],
    [`only-${text}.csv`, text],
  ]);

function treeOf(text: string) {
  const out = freshPath();
  writeFolder(out, filesOf(text));
  return readTree(out);
}

const hiddenIn = (folder: string) =>
  readdirSync(folder).filter((name) => name.startsWith(".directedness-"));

/** Writes "other" in a process of its own, which is killed before its rename of this number, if any. */
function writeElsewhere(out: string, killedAt = -1) {
  const script = `
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    import { writeFolder } from "./src/node/write-folder.ts";
    const [out, killedAt, files] = process.argv.slice(1).map((text) => JSON.parse(text));
    const { renameSync } = fs;
    let renames = 0;
    fs.renameSync = (from, to) => {
      if (renames++ === killedAt) process.kill(process.pid, "SIGKILL");
      renameSync(from, to);
    };
    syncBuiltinESMExports();
    writeFolder(out, new Map(files));`;
  const values = [out, killedAt, [...filesOf("other")]].map((value) => JSON.stringify(value));
  const args = ["--import", "tsx", "--input-type=module", "-e", script, "--", ...values];
  return spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
}

test.each(["new", "earlier"])("of two writers to one %s folder, one wins whole", (kind) => {
  const out = freshPath();
  if (kind === "earlier") writeFolder(out, filesOf("earlier"));
  function* overtaken() {
    yield "half";
    expect(writeElsewhere(out).status).toBe(0);
  }
  expect(() => writeFolder(out, new Map([["a.csv", overtaken()]]))).toThrow(LOST);
  expect(readTree(out)).toEqual(treeOf("other"));
  expect([...hiddenIn(out), ...hiddenIn(dirname(out))]).toEqual([]);
});

test("a command loses to one that wrote while it was still computing", () => {
  const out = freshPath();
  noteOutput(out);
  writeFolder(out, filesOf("other"));
  expect(() => writeFolder(out, filesOf("mine"), [], guardedWrite)).toThrow(LOST);
  noteOutput(out);
  writeFolder(out, filesOf("mine"), [], guardedWrite);
  expect(readTree(out)).toEqual(treeOf("mine"));
});

test("a writer on another machine keeps its turn, until it is too old to be alive", () => {
  const out = freshPath();
  writeFolder(out, filesOf("earlier"));
  const turn = join(out, ".directedness-moving");
  mkdirSync(join(turn, "00000000-1-0"), { recursive: true });
  expect(() => writeFolder(out, filesOf("mine"))).toThrow(LOST);
  expect(readTree(out)).toEqual(treeOf("earlier"));
  utimesSync(turn, new Date(0), new Date(0));
  writeFolder(out, filesOf("mine"));
  expect([readTree(out), hiddenIn(out)]).toEqual([treeOf("mine"), []]);
});

// The turn is taken, four files go out, four come in, and the turn is given back.
test.each([0, 1, 3, 5, 7, 9])(
  "what a kill at rename %i left is cleared by the next run",
  (rename) => {
    const out = freshPath();
    writeFolder(out, filesOf("earlier"));
    expect(writeElsewhere(out, rename).signal).toBe("SIGKILL");
    expect(hiddenIn(out)).toHaveLength(1);
    writeFolder(out, filesOf("mine"));
    expect([readTree(out), hiddenIn(out)]).toEqual([treeOf("mine"), []]);
  },
);

test("so is what was left beside a new folder, by this release or the first, and nothing else", () => {
  const out = freshPath();
  expect(writeElsewhere(out, 0).signal).toBe("SIGKILL");
  mkdirSync(join(dirname(out), ".directedness-aB3xYz/new"), { recursive: true });
  mkdirSync(join(dirname(out), ".directedness-backup/notes"), { recursive: true });
  writeFolder(out, filesOf("mine"));
  expect(hiddenIn(dirname(out))).toEqual([".directedness-backup"]);
});
