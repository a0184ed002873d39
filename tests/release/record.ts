// Records what a built release offers, and files that it writes, in tests/fixtures/release-VERSION.
// Usage: npx tsx tests/release/record.ts PATH_OF_THE_RELEASE
import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { exportsOf } from "./exports.js";
import {
  BARE_PLAN,
  claimsAbout,
  DRAW,
  gepaLogs,
  harnessStudy,
  parentTables,
  PLAN,
  streamFiles,
  studyTables,
} from "./inputs.js";
import {
  commandsIn,
  flagsIn,
  keysAllowedBy,
  namesInFolder,
  observeUse,
  packageNames,
  readJson,
  type Command,
  type Names,
  type Offered,
} from "./surface.js";

/** Every command that prints JSON. Each runs in a fresh copy of the release's files. */
const USES = [
  "analyze screened logged --resamples 100 --out out/report --json",
  "inspect tables screened logged --json",
  "export tables --out out/tables --json",
  "init tables --out new.yaml --json",
  "run plan.yaml --json",
  "sensitivity tables --resamples 100 --json",
  "lock starter.yaml --json",
  "audit plan.yaml --out out/audit --json",
  "check claims.yaml --out out/check --json",
  "streams streams/web.csv --baseline none --resamples 100 --json",
  "memory streams --phrase search --json",
  "power --pilot counts.csv --eligible-rate 0.5 --size 20 --points 30 --out out/power --json",
  "power --design contrast --sd 20 --size 10 --points 20 --simulations 100 --json",
  "assign tables --parent base --targets 2 --split train --out sheet.csv --json",
  "simulate --attempts 4 --tasks 8 --out out/archive --json",
];

const KEPT_FILES = [
  "tables",
  "screened",
  "logged",
  "streams",
  "starter.yaml",
  "bare.yaml",
  "bare.lock.json",
  "plan.yaml",
  "plan.lock.json",
  "claims.yaml",
  "report/results.json",
  "report/counts.csv",
];

interface Manifest {
  version: string;
  main: string;
  types: string;
  bin: { directedness: string };
}

interface StoredResults {
  pooled: { directedness: Parameters<typeof claimsAbout>[0] };
  provenance: { planHash: string };
}

function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** The sheet has no quoted cells, so splitting it is enough. */
function readSheet(file: string): Record<string, string | undefined>[] {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  const [headers = [], ...rows] = lines.map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(headers.map((header, i) => [header, row[i]])));
}

/** Takes a study from its draw to its report, as a user of the release would. */
function conductStudy(command: Command, cwd: string): StoredResults {
  const run = (line: string): void => {
    const { status, stderr } = command(line.split(" "), cwd);
    if (status !== 0) throw new Error(`${line} failed: ${stderr}`);
  };
  const { parents, targets, split, seed } = DRAW;
  writeFiles(join(cwd, "parent"), parentTables());
  run(`assign parent --parent ${parents[0]} --targets ${targets} --split ${split} --seed ${seed}`);
  writeFiles(join(cwd, "study"), studyTables(readSheet(join(cwd, "revisions.csv"))));
  run("export study --draw random --simulated --out tables");
  writeFiles(join(cwd, "gepa"), gepaLogs());
  run("export gepa --same-tasks --simulated --out screened");
  writeFiles(join(cwd, "logged"), harnessStudy());
  writeFiles(join(cwd, "streams"), streamFiles());
  run("init screened --out starter.yaml");
  writeFiles(cwd, { "bare.yaml": BARE_PLAN });
  run("lock bare.yaml");

  // An amendment gives the lock a second version, which is chained to the first.
  writeFiles(cwd, { "plan.yaml": PLAN.replace("margin: 5", "margin: 10") });
  run("lock plan.yaml");
  writeFiles(cwd, { "plan.yaml": PLAN });
  run("lock plan.yaml --amend Narrower");
  run("run plan.yaml --out report");
  const results = readJson<StoredResults>(cwd, "report/results.json");
  writeFiles(cwd, { "claims.yaml": claimsAbout(results.pooled.directedness) });
  return results;
}

function flagsOfEachCommand(command: Command, cwd: string): Names {
  const helpOf = (...args: string[]): string => command([...args, "--help"], cwd).stdout;
  const help = helpOf();
  const flags: Names = { directedness: flagsIn(help) };
  for (const name of commandsIn(help)) {
    if (name !== "help") flags[`directedness ${name}`] = flagsIn(helpOf(name));
  }
  return flags;
}

function verdictsOnClaims(command: Command, cwd: string): string[] {
  const { stdout } = command(["check", "claims.yaml", "--json"], cwd);
  const { numbers } = JSON.parse(stdout) as { numbers: { verdict: string }[] };
  return numbers.map(({ verdict }) => verdict);
}

/** JSON with each list of names on one line, which keeps the file short. */
function compactJson(value: unknown): string {
  const json = JSON.stringify(value, null, 1);
  return `${json.replace(/\[\n(?: *".*",?\n)+ *\]/g, (list) => JSON.stringify(JSON.parse(list)))}\n`;
}

async function record(release: string, scratch: string): Promise<string> {
  const manifest = readJson<Manifest>(release, "package.json");
  const fixture = resolve(import.meta.dirname, `../fixtures/release-${manifest.version}`);
  if (existsSync(fixture)) throw new Error(`${fixture} exists, and a record is never rewritten.`);
  const bin = join(release, manifest.bin.directedness);
  const command: Command = (args, cwd) =>
    spawnSync(process.execPath, [bin, ...args], { cwd, encoding: "utf8", maxBuffer: 1 << 28 });

  const study = join(scratch, "study");
  const files = join(scratch, "files");
  const results = conductStudy(command, study);
  for (const path of KEPT_FILES) {
    cpSync(join(study, path), join(files, path.replace("report/", "")), { recursive: true });
  }
  const uses = USES.map((line, index) => {
    const copy = join(scratch, `use-${index}`);
    cpSync(files, copy, { recursive: true });
    return observeUse(command, line.split(" "), copy);
  });

  const library = (await import(pathToFileURL(join(release, manifest.main)).href)) as object;
  const packaged = packageNames(release);
  const offered: Offered = {
    version: manifest.version,
    package: packaged,
    exports: exportsOf(join(release, manifest.types)),
    values: Object.keys(library),
    flags: flagsOfEachCommand(command, scratch),
    schemas: Object.fromEntries(
      packaged.schemas!.map((name) => [name, keysAllowedBy(readJson(release, "schemas", name))]),
    ),
    planHash: results.provenance.planHash,
    verdicts: verdictsOnClaims(command, study),
    report: namesInFolder(join(study, "report")),
    uses,
  };
  cpSync(files, join(fixture, "files"), { recursive: true });
  writeFileSync(join(fixture, "offered.json"), compactJson(offered));
  return fixture;
}

const releasePath = process.argv[2];
if (releasePath === undefined) throw new Error("Give the path of a release that has been built.");
const scratchFolder = mkdtempSync(join(tmpdir(), "directedness-record-"));
try {
  console.log(`Wrote ${await record(resolve(releasePath), scratchFolder)}`);
} finally {
  rmSync(scratchFolder, { recursive: true });
}
