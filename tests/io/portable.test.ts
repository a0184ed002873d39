import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { ROOT } from "../support/files.js";

// Rows in memory go through these, and must do so in a browser too.
test.each([
  "table/table.ts",
  "table/column.ts",
  "table/header.ts",
  "table/cell-grid.ts",
  "table/formula-guard.ts",
  "json.ts",
  "write-csv.ts",
])("%s needs nothing of Node", async (file) => {
  // A browser's bundle can't resolve a `node:` import, so the build would fail on one.
  const { outputFiles } = await build({
    entryPoints: [join(ROOT, "src/io", file)],
    bundle: true,
    platform: "browser",
    format: "esm",
    write: false,
  });
  expect(outputFiles[0]!.text).not.toMatch(/\b(Buffer|process)\./);
});
