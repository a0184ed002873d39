// Follows docs/extending.md in a copy of the source, as a newcomer would.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { folder, read, ROOT } from "../support/files.js";

/** Lines added before any removal go to the top of the file. The other added lines replace what is removed. */
function patched(text: string, diff: string) {
  const lines = diff.trimEnd().split("\n");
  const removal = lines.findIndex((line) => line.startsWith("-"));
  const contentOf = (part: string[]) => part.map((line) => line.slice(1));
  const removed = lines[removal]!.slice(1);
  expect(text.split(removed), removed).toHaveLength(2);
  const replaced = text.replace(removed, contentOf(lines.slice(removal + 1)).join("\n"));
  return [...contentOf(lines.slice(0, removal)), replaced].join("\n");
}

function checkoutWithRecipes() {
  const checkout = folder();
  for (const name of ["src", "scripts", "schemas", "dist", "package.json", "tsconfig.json"]) {
    cpSync(join(ROOT, name), join(checkout, name), { recursive: true });
  }
  symlinkSync(join(ROOT, "node_modules"), join(checkout, "node_modules"));
  const blocks = read(ROOT, "docs/extending.md").matchAll(/^```(ts|diff) (.+)\n([^]*?)^```/gm);
  for (const [, language, path, text] of blocks) {
    const file = join(checkout, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, language === "ts" ? text : patched(read(file), text));
  }
  return checkout;
}

const AGENTS = [
  { id: "seed", scores: { a: 0, b: 0, c: 0, d: 1 } },
  { id: "one", parent: "seed", target: "a", scores: { a: 1, b: 0, c: 0, d: 1 } },
  { id: "two", parent: "seed", target: "b", scores: { a: 1, b: 1, c: 0, d: 1 } },
];

const ledgerOf = (agents: object[]) =>
  folder({ "ledger.jsonl": agents.map((agent) => `${JSON.stringify(agent)}\n`).join("") });

test("a format, an analysis and an option each work as the manual adds them", () => {
  const checkout = checkoutWithRecipes();
  const node = (...args: string[]) =>
    spawnSync(process.execPath, args, { cwd: checkout, encoding: "utf8" });
  const directedness = (...args: string[]) => node("--import", "tsx", "src/cli/main.ts", ...args);
  expect(node("node_modules/typescript/bin/tsc", "--noEmit")).toMatchObject({
    stdout: "",
    status: 0,
  });
  expect(node("--import", "tsx", "scripts/schemas.ts")).toMatchObject({ stderr: "", status: 0 });
  expect(read(checkout, "schemas/plan.schema.json")).toMatch(/"ledger"[^]*"strictly"[^]*"atLeast"/);

  // The targets' chances were 1/3 and 2/3.
  const ledger = ledgerOf(AGENTS);
  const { pooled } = JSON.parse(
    directedness("analyze", ledger, "--format", "ledger", "--json").stdout,
  );
  expect(pooled.directedness.p).toBeCloseTo(2 / 9, 12);
  const cycle = ledgerOf([{ ...AGENTS[0], parent: "two" }, ...AGENTS.slice(1)]);
  expect(directedness("analyze", cycle)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/ancestor/),
  });
  expect(directedness("analyze", "--help").stdout).toContain("--strictly");

  const runWith = (options: string) => {
    const analysis = "{ id: best, kind: high-scorers }";
    const plan = `version: 1\ninputs: [{ path: ${JSON.stringify(ledger)}, ${options} }]\nanalyses: [${analysis}]\n`;
    writeFileSync(join(checkout, "plan.yaml"), plan);
    expect(directedness("run", "plan.yaml", "--out", "report").stdout).toContain("High scorers");
    return read(checkout, "report/tables/high-scorers.csv");
  };
  // The agents pass 1, 2 and 3 of the 4 tasks. The default is half. No score is above 1, so strictly none passes any.
  expect(runWith("passAt: 1")).toMatch(/study,2\s*$/);
  expect(runWith("passAt: 1, strictly: true")).toMatch(/study,0\s*$/);
  expect(directedness("lock", "plan.yaml").status).toBe(0);
  expect(directedness("run", "plan.yaml", "--out", "report").status).toBe(0);
  expect(directedness("audit", "plan.yaml", "--results", "report").status).toBe(0);
}, 600_000);
