import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import { CLI, cli } from "../support/cli.js";
import { RUN } from "../support/dgm.js";
import { folder, freshPath, read, readTree, ROOT } from "../support/files.js";
import { countsFile, STUDY } from "../support/tables.js";

test("the shipped counts give the published rows", () => {
  const { stdout } = cli(["run", "analyses/dgm-counts.yaml", "--details"]);
  expect(stdout).toMatch(/^swe_dgm +23 +0 +2\.8 +0\.000 +0\.125 +0\.00 +1\.00$/m);
  expect(stdout).toMatch(/^swe_dgm_noselfimprove +15 +2 +1\.4 +0\.133 +0\.090 +1\.60 +0\.40$/m);
  expect(stdout).toMatch(/^swe_dgm_nodarwin +19 +1 +1\.2 +0\.053 +0\.061 +0\.85 +0\.70$/m);
  expect(stdout).toMatch(/model-transcribed/);
});

test("--json prints the library's results and nothing else, with warnings on standard error", async () => {
  const path = folder(RUN);
  const out = freshPath();
  const before = readTree(path);
  const { status, stdout, stderr } = cli([
    "analyze",
    path,
    "--json",
    "--seed",
    "7",
    "--pass-at",
    "0.5",
    "--out",
    out,
  ]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toEqual(await analyze(path, { seed: 7, passAt: 0.5 }));
  expect(read(out, "results.json")).toBe(stdout);
  expect(stderr).toMatch(/^warning \[errored-tasks\] study \(1 evaluation/m);
  expect(readTree(path)).toEqual(before);
});

test("piped text has a sentence for each quantity and no escape codes", () => {
  const { stdout } = cli(["analyze", folder(STUDY, "a\x1b[31m"), "--details"]);
  expect(stdout).toMatch(/^Directedness, random draw assumed\.$[^]*^Spread[^]*^Net change.*\.$/m);
  expect(stdout).not.toContain("\x1b");
});

test("inspect accounts for every attempt", () => {
  const { stdout } = cli(["inspect", folder(RUN), "--attempts"]);
  expect(stdout).toMatch(
    /Attempts +Named goal +Child not evaluated +Eligible\nstudy +5 +1 +2 +2\n/,
  );
  expect(stdout.split("Every attempt")[1].match(/^study/gm)).toHaveLength(5);
});

test("run --input points a plan at another copy, read as the plan says", () => {
  const plan = join(
    folder({ "p.yaml": "version: 1\ninputs: [{ path: gone, draw: not-random }]\n" }),
    "p.yaml",
  );
  const { stdout } = cli(["run", plan, "--input", folder(STUDY), "--json"]);
  expect(JSON.parse(stdout).runs[0]).toMatchObject({ run: "study", draw: "not-random" });
  expect(cli(["run", plan, "--input", "a", "--input", "b"]).stderr).toMatch(
    /has 1 input, and this gives 2/,
  );
});

test.each([
  [[], /Usage/],
  [["analyse"], /Did you mean analyze/],
  [["analyze"], /missing required argument/],
  [["analyze", "nowhere"], /^error: nowhere: there is no such file or folder. Check the path.\n$/],
  [["analyze", "LICENSE"], /^error: LICENSE: this file by itself is none of our tables/],
  [["analyze", "docs"], /^error: docs: no run could be read here/],
  [["analyze", "data", "--seed", "1.5"], /whole number/],
  [["analyze", "data", "--pass-at", ""], /Give a number/],
  [["analyze", "data", "--repeats", "most"], /majority, any, all, first/],
  [["analyze", "data", "--column", "score"], /score=reward/],
  [["analyze", "data", "--out", "data/report"], /inputs are never written to/],
  [["export", "data"], /--out/],
  [["run", "docs"], /^error: docs: it can't be read/],
  [["simulate", "--out", "x", "--odds-ratio", "0"], /Give a number from/],
])("%j exits with 2 and a message", (args, message) => {
  const { status, stdout, stderr } = cli(args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("bad input writes no report", () => {
  const out = freshPath();
  expect(cli(["analyze", folder({ ...STUDY, "outcomes.csv": "x" }), "--out", out]).status).toBe(2);
  expect(existsSync(out)).toBe(false);
});

test("a pipe that closes early is no error", () => {
  const path = folder(countsFile(Array(2000).fill([1, 0, 5, 1])));
  const script = 'set -o pipefail; "$0" "$1" inspect "$2" --json | head -c 1';
  const { status, stderr } = spawnSync("bash", ["-c", script, process.execPath, CLI, path], {
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([0, ""]);
});

const COMMANDS = [...cli(["--help"]).stdout.matchAll(/^ {2}(\w+) \[options\]/gm)].map(
  (match) => match[1],
);

test("the manual has every command", () => {
  expect(COMMANDS).toHaveLength(19);
  for (const name of COMMANDS) expect(read(ROOT, "docs/commands.md")).toContain(`\`${name}`);
});

test.each(COMMANDS)("%s has help with an example, whose flags it has", (name) => {
  const { status, stdout } = cli([name, "--help"]);
  const [help, ...examples] = stdout.split(`  directedness ${name} `);
  expect([status, examples.length > 0]).toEqual([0, true]);
  for (const flag of examples.join().match(/--[a-z-]+/g) ?? []) expect(help).toContain(`  ${flag}`);
});

test("the version is the package's", () => {
  expect(cli(["--version"]).stdout.trim()).toBe(JSON.parse(read(ROOT, "package.json")).version);
});
