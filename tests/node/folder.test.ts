import { existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { writeFolder } from "../../src/node/write-folder.js";
import { folder, freshPath, read, readTree } from "../support/files.js";

const write = (out: string, files: Record<string, Iterable<string>>, inputs: string[] = []) =>
  writeFolder(out, new Map(Object.entries(files)), inputs);
const visible = (out: string) => Object.keys(readTree(out)).filter((path) => !path.startsWith("."));

test("an earlier output is replaced, leftovers and all, and other files stay", () => {
  const out = folder({ "notes.txt": "mine" });
  write(out, { "a.csv": "1", "figures/old.svg": "1" });
  write(out, { "a.csv": "2", "figures/new.svg": "2" });
  expect(visible(out)).toEqual(["a.csv", "figures/new.svg", "notes.txt"]);
  expect(read(out, "a.csv")).toBe("2");
});

test("a file that the tool didn't write, or that was edited since, is never replaced", () => {
  const out = folder({ "index.html": "mine" });
  expect(() => write(out, { "a.csv": "1", "index.html": "ours" })).toThrow(
    /index.html: the tool didn't write it/,
  );
  expect(readTree(out)).toEqual({ "index.html": "mine" });

  write(out, { "a.csv": "1" });
  writeFileSync(join(out, "a.csv"), "edited");
  expect(() => write(out, { "a.csv": "2" })).toThrow(/has been edited/);
  write(out, { "b.csv": "2" });
  expect(read(out, "a.csv")).toBe("edited");
});

test("a failure while writing leaves the earlier output, or nothing", () => {
  function* failing() {
    yield "half";
    throw Object.assign(new Error("no space left"), { syscall: "write" });
  }
  const out = freshPath();
  expect(() => write(out, { "a.csv": "1", "b.csv": failing() })).toThrow(/no space left/);
  expect(readdirSync(dirname(out))).toEqual([]);

  write(out, { "a.csv": "1" });
  const before = readTree(out);
  expect(() => write(out, { "a.csv": "2", "b.csv": failing() })).toThrow(/left as it was/);
  expect(readTree(out)).toEqual(before);
});

test("a failure while moving files into place is undone", () => {
  const out = freshPath();
  write(out, { "a.csv": "1" });
  symlinkSync(join(out, "nowhere"), join(out, "figures"));
  const before = readTree(out);
  expect(() => write(out, { "a.csv": "2", "figures/x.svg": "2" })).toThrow(/left as it was/);
  expect(readTree(out)).toEqual(before);
});

test("inputs are never written to, even through a link", () => {
  const input = folder({ "a.csv": "data" });
  const link = freshPath("link");
  symlinkSync(input, link);
  for (const out of [input, join(input, "report"), join(link, "report")]) {
    expect(() => write(out, { "b.csv": "1" }, [input])).toThrow(/inside the input/);
  }
  const out = freshPath();
  write(out, { "counts.csv": "1" });
  expect(() => write(out, { "counts.csv": "2" }, [join(out, "counts.csv")])).toThrow(
    /belongs to an input/,
  );
  expect(() => write(join(input, "a.csv"), { "b.csv": "1" })).toThrow(/not a folder/);
});

test("an edited manifest can't reach outside the folder", () => {
  const root = folder({ "keep.txt": "1" });
  const out = join(root, "out");
  write(out, { "keep.txt": "1" });
  writeFileSync(
    join(out, ".directedness.json"),
    read(out, ".directedness.json").replace("keep", "../keep"),
  );
  write(out, { "a.csv": "1" });
  expect(existsSync(join(root, "keep.txt"))).toBe(true);
});
