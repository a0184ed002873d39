import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadPlan, runPlan } from "../../../src/jobs/plans.js";
import { replicationFiles } from "../../../src/jobs/replication.js";
import { neededLines } from "../../../src/review/replication/needed-lines.js";
import { rText } from "../../../src/review/replication/r-literal.js";
import { folder, ROOT } from "../../support/files.js";
import { STUDY } from "../../support/tables.js";

test("any text becomes one string of R, in ASCII", () => {
  const oneString = /^"(?:[ !#-[\]-~]|\\["\\]|\\U\{[0-9a-f]+\})*"$/;
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.string(), (wide, ascii) =>
      oneString.test(rText(wide + ascii)),
    ),
    { seed: 1 },
  );
  expect(rText('é"\\\n😀')).toBe(String.raw`"\U{e9}\"\\\U{a}\U{1f600}"`);
});

test("a part keeps the lines that are needed, and refuses a need that it doesn't know", () => {
  const source = "a\n#if x\nb\n#if y\nc\n#end\n#end\n#if !y\nd\n#end\n";
  expect(neededLines(source, { x: true, y: false })).toBe("a\nb\nd");
  expect(neededLines(source, { x: false, y: true })).toBe("a");
  expect(() => neededLines(source, { x: true })).toThrow('no need "y"');
});

test("the script holds only what its plan needs", async () => {
  const plan = await loadPlan(join(ROOT, "analyses/dgm-counts.yaml"));
  const files = await replicationFiles(plan, await runPlan(plan));
  expect([...files.keys()]).toEqual([
    "replicate.R",
    "replication/support.R",
    "replication/counts.csv",
  ]);
  expect(files.get("replicate.R")).toContain("dhyper");
  expect(files.get("replicate.R")).not.toMatch(/sign_flip|grade\(|two_way|^#if|library\(/m);
});

test("the files are the same wherever the data lies", async () => {
  const filesOfCopy = async () => {
    const plan = { version: 1 as const, inputs: [folder(STUDY)] };
    return replicationFiles(plan, await runPlan(plan));
  };
  expect(await filesOfCopy()).toEqual(await filesOfCopy());
});
