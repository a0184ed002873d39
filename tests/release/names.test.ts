// Every name that a release offered is still offered.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as library from "../../src/index.js";
import { cli } from "../support/cli.js";
import { ROOT } from "../support/files.js";
import { exportsOf } from "./exports.js";
import { copyOfFiles, offeredBy, RELEASES } from "./releases.js";
import {
  flagsIn,
  keysAllowedBy,
  lost,
  observeUse,
  packageNames,
  readJson,
  stillOwed,
} from "./surface.js";

test("the first release is among those recorded", () => {
  expect(RELEASES).toContain("release-0.1.0");
});

describe.each(RELEASES)("%s", (release) => {
  const offered = offeredBy(release);

  test("the package's command and export paths", () => {
    expect(lost(offered.package, packageNames(ROOT))).toEqual([]);
  });

  test("the library's functions", () => {
    const functions = Object.entries(library).filter(([, value]) => typeof value === "function");
    const names = functions.map(([name]) => name);
    expect(lost({ library: offered.values }, { library: names })).toEqual([]);
  });

  test("the declarations that ship, with their properties", () => {
    const { types } = readJson<{ types: string }>(ROOT, "package.json");
    expect(lost(offered.exports, exportsOf(join(ROOT, types)))).toEqual([]);
  });

  test.each(Object.entries(offered.schemas))("the keys of %s", (name, keys) => {
    expect(lost(keys, keysAllowedBy(readJson(ROOT, "schemas", name)))).toEqual([]);
  });

  test.each(Object.entries(offered.flags))("the flags of %s", (command, flags) => {
    const { stdout } = cli([...command.split(" ").slice(1), "--help"]);
    // An unknown command gives the general help.
    expect(stdout).toContain(`Usage: ${command} `);
    expect(lost({ [command]: flags }, { [command]: flagsIn(stdout) })).toEqual([]);
  });

  const uses = offered.uses.map((use) => [use.args.join(" "), use] as const);
  test.each(uses)("the keys, files and macros of %s", (_, recorded) => {
    const found = observeUse(cli, recorded.args, copyOfFiles(release));
    expect(found.exitCode).toBe(recorded.exitCode);
    expect(lost(stillOwed(recorded.keys, found.keys), found.keys)).toEqual([]);
    expect(lost(recorded.files, found.files)).toEqual([]);
    expect(lost(recorded.macros, found.macros)).toEqual([]);
  });
});
