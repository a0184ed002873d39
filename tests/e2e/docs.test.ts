import { execFileSync, spawnSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { WARNING_CODES } from "../../src/model/problems.js";
import { R_CHECK } from "../../src/analysis/directedness/counts-file.view.js";
import { CLI, cli } from "../support/cli.js";
import { RUN } from "../support/dgm.js";
import { folder, read, ROOT, under } from "../support/files.js";

const PAGES = [
  "README.md",
  "data/README.md",
  ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`),
].filter((page) => page.endsWith(".md"));

const blocks = (page, language) =>
  [...read(ROOT, page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(
    (match) => match[1],
  );

/** Follows a page as a reader would, in a clone: a block with a file's name is saved under it. */
function follow(page) {
  const cwd = folder({
    ...under("output_dgm", RUN),
    "bin/directedness": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
  });
  chmodSync(join(cwd, "bin/directedness"), 0o755);
  for (const name of ["data", "analyses"])
    cpSync(join(ROOT, name), join(cwd, name), { recursive: true });
  const env = { ...process.env, PATH: `${join(cwd, "bin")}:${process.env.PATH}` };
  for (const [, language, file, text] of read(ROOT, page).matchAll(
    /^```(\w+) ?(.*)\n([^]*?)^```/gm,
  )) {
    if (file) writeFileSync(join(cwd, file), text);
    if (language !== "sh") continue;
    // The npm commands are what runs this test.
    for (const line of text.split("\n").filter((own) => own && !own.startsWith("npm "))) {
      const { status, stderr } = spawnSync("sh", ["-c", line], {
        cwd,
        env,
        encoding: "utf8",
        maxBuffer: 1 << 28,
      });
      expect(status, `${line}\n${stderr}`).toBe(Number(/exit code (\d)/.exec(line)?.[1] ?? 0));
    }
  }
  return cwd;
}

test.each(PAGES.filter((page) => blocks(page, "sh").length > 0))(
  "the commands in %s run",
  (page) => {
    follow(page);
  },
);

test("the walk-through quotes its tables and its counts as they are", () => {
  const [agents, revisions] = blocks("docs/walkthrough.md", "csv");
  expect(read(ROOT, "data/example/agents.csv")).toContain(agents);
  expect(read(ROOT, "data/example/revisions.csv")).toContain(revisions);
  expect(cli(["inspect", "data/example"]).stdout).toMatch(/\(simulated\) +16 +8 +8\n/);
});

test("the library's example runs", () => {
  const cwd = folder();
  cli(["simulate", "--out", "archive"], cwd);
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/directedness"));
  writeFileSync(join(cwd, "use.mjs"), blocks("docs/library.md", "js")[0]);
  expect(Number(execFileSync(process.execPath, ["use.mjs"], { cwd }))).toBeGreaterThan(0);
});

test("the README's table is what the shipped counts give", () => {
  expect(cli(["analyze", "data/counts.csv"]).stdout).toContain(blocks("README.md", "text")[0]);
});

test("the manual and the report show the same R", () => {
  expect(blocks("docs/methods.md", "r")[0].trim()).toBe(R_CHECK);
});

test("every warning code is explained, under the right heading", () => {
  const [first, rest] = read(ROOT, "docs/warnings.md").split("## Cautions");
  const listed = (text, first) =>
    [...text.matchAll(/^\| `(.+?)`/gm)].map((match) => [match[1], first]);
  expect(Object.fromEntries([...listed(first, true), ...listed(rest, false)])).toEqual(
    WARNING_CODES,
  );
});

test.each(PAGES)("the links in %s lead somewhere", (page) => {
  const targets = [...read(ROOT, page).matchAll(/\]\((?!https:|#)([^)#]+)/g)].map(
    (match) => match[1],
  );
  expect(targets.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
});
