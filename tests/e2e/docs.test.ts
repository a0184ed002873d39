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
import { folder, hasShared, read, ROOT, SHARED, under } from "../support/files.js";
import { proposal, stateFiles } from "../support/gepa.js";
import { findProgram } from "../support/programs.js";

const PAGES = [
  "README.md",
  "data/README.md",
  ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`),
].filter((page) => page.endsWith(".md"));

const blocks = (page, language) =>
  [...read(ROOT, page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(
    (match) => match[1],
  );

/** The second child is far better than the seed. */
const GEPA_RUN = stateFiles({
  trace: [1, 2].map((index) => ({
    i: index - 1,
    ...proposal(0, [0, 1], "00", "11"),
    new_program_idx: index,
  })),
  parents: [[0], [0]],
  validation: ["110000".repeat(5), "101000".repeat(5), "111110".repeat(5)],
});

/** A folder like a reader's: the shipped data and plans, two runs, and the command in bin/. */
function readersFolder() {
  const cwd = folder({
    ...under("output_dgm", RUN),
    ...under("gepa_run", GEPA_RUN),
    "bin/directedness": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
  });
  chmodSync(join(cwd, "bin/directedness"), 0o755);
  for (const name of ["data", "analyses"]) {
    cpSync(join(ROOT, name), join(cwd, name), { recursive: true });
  }
  return cwd;
}

/** The line must exit with 0, unless its comment names another exit code. */
function expectToRun(line, cwd) {
  const env = { ...process.env, PATH: `${join(cwd, "bin")}:${process.env.PATH}` };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", line], {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  expect(status, `${line}\n${stderr}`).toBe(Number(/exit code (\d)/.exec(line)?.[1] ?? 0));
  return stdout;
}

const PAGES_WITH_COMMANDS = PAGES.filter((page) => blocks(page, "sh").length > 0);

// The page is followed as a reader would follow it: a block that names a file is saved as that file.
test.each(PAGES_WITH_COMMANDS)("the commands in %s run", (page) => {
  const cwd = readersFolder();
  const fencedBlocks = read(ROOT, page).matchAll(/^```(\w+) ?(.*)\n([^]*?)^```/gm);
  for (const [, language, file, text] of fencedBlocks) {
    if (file) {
      mkdirSync(dirname(join(cwd, file)), { recursive: true });
      writeFileSync(join(cwd, file), text);
    }
    if (language !== "sh") continue;
    // The npm commands are left out, since they are what runs this test.
    const lines = text.split("\n").filter((line) => line && !line.startsWith("npm "));
    for (const line of lines) expectToRun(line, cwd);
  }
});

for (const [program, file, printed] of [
  ["python3", "python check.py", /^True candidate-2 yes\n$/],
  ["Rscript", "r check.R", /^TRUE candidate-2 \n$/],
] as const) {
  test.skipIf(!findProgram(program))(`the manual's check runs in ${program}`, () => {
    const cwd = readersFolder();
    const name = file.split(" ")[1];
    writeFileSync(join(cwd, name), blocks("docs/gepa-run.md", file)[0]);
    expect(expectToRun(`${program} ${name}`, cwd)).toMatch(printed);
  });
}

test.skipIf(!findProgram("Rscript"))("the statistician's tutorial gets our p from R", () => {
  const cwd = readersFolder();
  for (const line of blocks("docs/rerun.md", "sh").join("").trim().split("\n")) {
    expectToRun(line, cwd);
  }
  writeFileSync(join(cwd, "rerun.R"), blocks("docs/rerun.md", "r rerun.R")[0]);
  const { attempts, directedness } = JSON.parse(read(cwd, "report/results.json")).runs[0];
  expect(Number(expectToRun("Rscript rerun.R", cwd)) / directedness.p).toBeCloseTo(1, 5);
  expect(read(ROOT, "docs/rerun.md")).toContain(`${directedness.eligible} of ${attempts} are`);
});

test("the manual's index leads to every page", () => {
  const index = read(ROOT, "docs/README.md");
  const pages = readdirSync(join(ROOT, "docs")).filter((name) => /^[a-z].*\.md$/.test(name));
  expect(pages.filter((page) => !index.includes(`(${page})`))).toEqual([]);
});

test("the walk-through quotes its tables and its counts as they are", () => {
  const [agents, revisions] = blocks("docs/walkthrough.md", "csv");
  expect(read(ROOT, "data/example/agents.csv")).toContain(agents);
  expect(read(ROOT, "data/example/revisions.csv")).toContain(revisions);
  expect(cli(["inspect", "data/example"]).stdout).toMatch(/\(simulated\) +16 +8 +8\n/);
});

test.each(blocks("docs/library.md", "js"))(
  "the library's example %# runs, and prints what it says",
  (example) => {
    const cwd = folder();
    cli(["simulate", "--out", "archive"], cwd);
    mkdirSync(join(cwd, "node_modules"));
    symlinkSync(ROOT, join(cwd, "node_modules/directedness"));
    writeFileSync(join(cwd, "use.mjs"), example);
    const printed = execFileSync(process.execPath, ["use.mjs"], { cwd, encoding: "utf8" });
    expect(printed).toMatch(/\d/);
    const stated = /console\.log.*\/\/ (.+)/.exec(example)?.[1];
    if (stated) expect(Number(printed)).toBeCloseTo(Number(stated), 3);
  },
);

test("the README's table is what the shipped counts give", () => {
  const { stdout } = cli(["analyze", "data/counts.csv", "--details"]);
  expect(stdout).toContain(blocks("README.md", "text")[1]);
});

test.skipIf(!hasShared)("the README's verdicts are those of the real run", () => {
  const { stdout } = cli(["analyze", join(SHARED, "dgm-swe/swe_dgm")]);
  expect(stdout).toContain(blocks("README.md", "text")[0]);
});

test.skipIf(!findProgram("pdflatex"))("the author's tutorial compiles", () => {
  const cwd = readersFolder();
  writeFileSync(join(cwd, "plan.yaml"), blocks("docs/writing.md", "yaml plan.yaml")[0]);
  writeFileSync(join(cwd, "paper.tex"), blocks("docs/writing.md", "latex paper.tex")[0]);
  expectToRun(blocks("docs/writing.md", "sh")[0], cwd);
  const latex = "pdflatex -interaction=nonstopmode -halt-on-error paper";
  const text = expectToRun(`${latex} && bibtex paper && ${latex} && pdftotext paper.pdf -`, cwd);
  expect(text).toMatch(/\+87\.5\s+points\s+\(p\s*=\s*0\.008\)/);
});

test("the manual and the report show the same R", () => {
  expect(blocks("docs/methods.md", "r")[0].trim()).toBe(R_CHECK);
});

test("every warning code is explained, under the right heading", () => {
  const [warnings, cautions] = read(ROOT, "docs/warnings.md").split("## Cautions");
  const codesIn = (text, changesMeaning) =>
    [...text.matchAll(/^\| `(.+?)`/gm)].map(([, code]) => [code, changesMeaning]);
  const documented = Object.fromEntries([...codesIn(warnings, true), ...codesIn(cautions, false)]);
  expect(documented).toEqual(WARNING_CODES);
});

/** The anchors that GitHub gives a page's headings. */
function anchorsIn(page) {
  const headings = [...read(ROOT, page).matchAll(/^#+ (.+)/gm)].map((match) => match[1]);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

test.each(PAGES)("the links in %s lead to headings that exist", (page) => {
  const links = [...read(ROOT, page).matchAll(/\]\((?!https:)([^)#]*)#([^)]+)\)/g)];
  const broken = links.filter(
    ([, target, anchor]) =>
      !anchorsIn(target ? join(dirname(page), target) : page).includes(anchor),
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test.each(PAGES)("the links in %s lead somewhere", (page) => {
  const targets = [...read(ROOT, page).matchAll(/\]\((?!https:|#)([^)#]+)/g)].map(
    (match) => match[1],
  );
  expect(targets.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
});
