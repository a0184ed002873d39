// A format that the project doesn't have, written as a newcomer would write one.
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { build, type Plugin } from "esbuild";
import { expect, test } from "vitest";
import { readJson } from "../../src/io/json.js";
import { baseName } from "../../src/io/source.js";
import { RunBuilder } from "../../src/model/run-builder.js";
import { WarningLog } from "../../src/model/warning-log.js";
import { withInput } from "../../src/node/walkable-source.js";
import { chooseFormats } from "../../src/parsers/detection.js";
import { discover, type FoundRun } from "../../src/parsers/discover.js";
import type { Format } from "../../src/parsers/format.js";
import { FORMATS } from "../../src/parsers/index.js";
import { InputSet } from "../../src/parsers/input-set.js";
import { refusal } from "../support/checks.js";
import { RUN, zipOf } from "../support/dgm.js";
import { folder, ROOT, under } from "../support/files.js";

/** A `.family` file is a JSON list of [parent, child] pairs. */
const family: Format<"family"> = {
  name: "family",
  looksLike: "a .family file",
  detect: (at) => (at.kind === "file" && at.path.endsWith(".family") ? {} : undefined),
  async read(at, source, context) {
    const builder = new RunBuilder(source.label(at.path));
    await readJson(source, [at.path], context.warn, (pairs) => {
      for (const [parent, child] of pairs as [string, string][]) {
        builder.revisions.push({ parent, child, targets: [], viable: true });
      }
    });
    const name = baseName(at.path);
    return [builder.build({ name, format: "family", simulated: false, repeatsOrdered: true })];
  },
};

function discoverWithFamily(path: string): Promise<FoundRun[]> {
  const input = { path };
  const context = new InputSet([input], new WarningLog()).contextFor(input);
  const formats = chooseFormats([...FORMATS, family]);
  return withInput(path, { wants: () => false }, (opened) => discover(opened, formats, context));
}

const namesOf = (found: FoundRun[]): string[] => found.map(({ run }) => run.name).sort();

test("a format in the list is found in folders, in archives and by itself", async () => {
  const pairs = '[["seed", "a"], ["a", "b"]]';
  const root = folder({
    ...under("darwin", RUN),
    "deep/down/one.family": pairs,
    "more.zip": await zipOf({ "two.family": pairs }),
  });
  expect(namesOf(await discoverWithFamily(root))).toEqual(["darwin", "one.family", "two.family"]);
  const alone = await discoverWithFamily(join(root, "deep/down/one.family"));
  expect(namesOf(alone)).toEqual(["one.family"]);
});

test.each([
  ['[["seed", "a"], ["seed", "a"]]', /x\.family: the child "a" is made by two attempts\. Remove/],
  ['[["b", "a"], ["a", "b"]]', /x\.family: "a" is its own ancestor.* Correct/],
])("it gets the lineage checks without writing any: %s", async (pairs, message) => {
  expect(await refusal(discoverWithFamily(folder({ "x.family": pairs })))).toMatch(message);
});

test("a format can put itself before one that is listed earlier", () => {
  const { tried } = chooseFormats([...FORMATS, { ...family, triedBefore: "hgm" }]);
  const names = tried.map(({ name }) => name);
  expect(names.indexOf("family")).toBe(names.indexOf("hgm") - 1);
  expect(names.indexOf("tables")).toBeLessThan(names.indexOf("gepa"));
});

test("the formats can be listed, and can detect, without Node", async () => {
  const withoutReaders: Plugin = {
    name: "without-readers",
    setup: ({ onResolve }) =>
      onResolve({ filter: /./ }, ({ kind }) =>
        kind === "dynamic-import" ? { external: true } : undefined,
      ),
  };
  const { outputFiles } = await build({
    stdin: {
      contents: 'export * from "./index.js"; export * from "./input-set.js";',
      resolveDir: join(ROOT, "src/parsers"),
    },
    bundle: true,
    write: false,
    platform: "browser",
    globalName: "parsers",
    plugins: [withoutReaders],
  });
  const bundled: readonly Format[] = runInNewContext(`${outputFiles[0].text}; parsers.FORMATS`);
  const at = { kind: "folder" as const, path: "", files: ["revisions.csv"], folders: [] };
  const claimants = bundled.filter((format) => format.detect(at, undefined as never));
  expect(claimants.map(({ name }) => name)).toEqual(["tables"]);
});
