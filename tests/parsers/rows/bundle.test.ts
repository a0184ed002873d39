import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { ROOT } from "../../support/files.js";
import { fromRows } from "./compare.js";

test("rows are read by a bundle for a browser, with none of Node's modules or globals", async () => {
  const tables = {
    name: "study",
    revisions: [{ parent: "p", child: "a", target: "t1" }],
    outcomes: [{ task: "t1", p: 0, a: 1 }],
  };
  const { outputFiles, metafile } = await build({
    stdin: {
      contents: `
        import { WarningLog } from "./model/warning-log.js";
        import { readRows } from "./parsers/rows/read-rows.js";
        globalThis.reading = readRows(${JSON.stringify(tables)}, {}, new WarningLog());`,
      resolveDir: join(ROOT, "src"),
    },
    bundle: true,
    platform: "browser",
    write: false,
    // This drops the comments, which may speak of Node.
    minifyWhitespace: true,
    metafile: true,
    logLevel: "silent",
  });
  const bundle = outputFiles[0]!.text;
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => /node_modules\/([^/]+)/.exec(path)?.[1] ?? [],
  );
  expect(new Set(packages)).toEqual(new Set(["zod", "@noble"]));
  expect(bundle).not.toMatch(/\bBuffer\b|\bprocess\./);

  const realm: { reading?: Promise<{ runs: { run: unknown }[] }> } = {};
  runInNewContext(bundle, realm);
  const { runs } = structuredClone(await realm.reading!);
  expect(runs.map(({ run }) => run)).toEqual((await fromRows(tables)).runs);
});
