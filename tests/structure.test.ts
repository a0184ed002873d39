// Rules of the source's shape that ESLint can't see.
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { read, ROOT } from "./support/files.js";

const FILES = readdirSync(join(ROOT, "src"), { recursive: true, encoding: "utf8" }).filter((path) =>
  path.endsWith(".ts"),
);

function importsOf(file: string) {
  const specifiers = read(ROOT, "src", file).matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g);
  return [...specifiers].map(([, specifier]) => join(dirname(file), `${specifier}.ts`));
}

function firstCycle(files: string[], imports: (file: string) => string[]) {
  const cleared = new Set<string>();
  const visit = (file: string, trail: string[]): string[] | undefined => {
    if (trail.includes(file)) return [...trail.slice(trail.indexOf(file)), file];
    if (cleared.has(file)) return undefined;
    for (const imported of imports(file)) {
      const cycle = visit(imported, [...trail, file]);
      if (cycle) return cycle;
    }
    cleared.add(file);
    return undefined;
  };
  return files.map((file) => visit(file, [])).find(Boolean);
}

test("no imports go in a circle, not even those of types alone", () => {
  expect(firstCycle(["a"], (file) => [file === "a" ? "b" : "a"])).toEqual(["a", "b", "a"]);
  expect(importsOf("index.ts").length).toBeGreaterThan(10);
  expect(firstCycle(FILES, importsOf)).toBeUndefined();
});

test("a file's name is repeated only where it means the same part of each folder", () => {
  const names = FILES.map((file) => basename(file, ".ts"));
  const repeated = new Set(names.filter((name, index) => names.indexOf(name) < index));
  expect([...repeated].sort()).toEqual(["compute", "define", "format", "index", "request", "view"]);
});
