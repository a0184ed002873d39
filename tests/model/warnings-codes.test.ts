import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { changesMeaning, RETIRED_CODES, WARNING_CODES } from "../../src/model/problems.js";
import { read, ROOT } from "../support/files.js";

/** A code is given as the first argument of a call. The report's sections only look codes up. */
function codesGiven() {
  const files = readdirSync(join(ROOT, "src"), { recursive: true, encoding: "utf8" });
  const sources = files
    .filter((file) => file.endsWith(".ts") && !file.startsWith(join("report", "sections")))
    .map((file) => read(ROOT, "src", file));
  const calls = sources.join("").matchAll(/(?:[wW]arn|general|pooled|\))\(\s*"([a-z-]+)",/g);
  return new Set([...calls].map(([, code]) => code));
}

const [MANUAL, RETIRED] = read(ROOT, "docs/warnings.md").split("## In results of earlier releases");

test("the codes listed are those that are given, and each has a row in the manual", () => {
  const documented = [...MANUAL!.matchAll(/^\| `(.+?)`/gm)].map(([, code]) => code);
  expect(codesGiven()).toEqual(new Set(Object.keys(WARNING_CODES)));
  expect(new Set(documented)).toEqual(codesGiven());
});

test("a retired code keeps its place in a stored report, and the manual names it", () => {
  for (const [code, mattered] of Object.entries(RETIRED_CODES)) {
    expect(WARNING_CODES).not.toHaveProperty(code);
    expect(changesMeaning({ code, message: "" })).toBe(mattered);
    expect(RETIRED).toContain(`\`${code}\``);
  }
  expect(changesMeaning({ code: "from-a-later-release", message: "" })).toBe(true);
});
