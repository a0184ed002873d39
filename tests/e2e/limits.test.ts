// Each command here runs with a small heap and is killed after a while, so a limit
// that is checked too late fails its test.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { truncateSync, watch } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { pack } from "tar-stream";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/model/limits.js";
import { CLI, cli } from "../support/cli.js";
import { RUN, zipOf } from "../support/dgm.js";
import { folder, freshPath, read, readTree, ROOT, without } from "../support/files.js";
import { STUDY } from "../support/tables.js";

const capped = (args) =>
  spawnSync(process.execPath, ["--max-old-space-size=128", CLI, ...args], {
    encoding: "utf8",
    timeout: 30_000,
  });

/** A folder in which one file is lengthened with zeros that take no room on the disk. */
function lengthened(tree, file, size) {
  const root = folder(tree);
  truncateSync(join(root, file), size);
  return root;
}

/** An entry of a zip's central directory. */
const ZIP_ENTRY = { signature: "PK\x01\x02", unpackedSizeOffset: 24 };

/** A zip whose entries each say that they unpack to `size` bytes. */
async function claiming(tree, size) {
  const zip = await zipOf(tree);
  let entry = zip.indexOf(ZIP_ENTRY.signature);
  while (entry >= 0) {
    zip.writeUInt32LE(size, entry + ZIP_ENTRY.unpackedSizeOffset);
    entry = zip.indexOf(ZIP_ENTRY.signature, entry + 1);
  }
  return zip;
}

async function tarHeader(size) {
  const tar = pack();
  tar.entry({ name: "run/big.md", size });
  const firstChunk = await tar[Symbol.asyncIterator]().next();
  return firstChunk.value;
}

const file = (name, content) => join(folder({ [name]: content }), name);
const withOutcomes = (name, content) =>
  folder({ ...without(STUDY, "outcomes.csv"), [name]: content });
const many = (length, make) => Array.from({ length }, (_, i) => make(i));
const LONG_CELL = "x".repeat(LIMITS.csvRow.most + 2 ** 20);
const DEEP = "[".repeat(5_000_000);

test.each([
  ["wholeFile", "JSON", () => lengthened(RUN, "a/metadata.json", LIMITS.wholeFile.most + 1)],
  ["wholeFile", "a pickle", () => lengthened({ "gepa_state.bin": "" }, "gepa_state.bin", 2 ** 32)],
  [
    "wholeFile",
    "a workbook",
    async () => withOutcomes("outcomes.xlsx", await claiming({ "xl/workbook.xml": "x" }, 2 ** 31)),
  ],
  [
    "unpacked",
    "a zip",
    async () =>
      file("run.zip", await claiming(Object.fromEntries(many(70, (i) => [`f${i}`, "x"])), 4e9)),
  ],
  ["unpacked", "a tar", async () => file("run.tar", await tarHeader(LIMITS.unpacked.most + 1))],
  [
    "line",
    "JSON Lines",
    () =>
      lengthened(
        { ...without(STUDY, "outcomes.csv"), "outcomes.jsonl": '{"a":"' },
        "outcomes.jsonl",
        2 * LIMITS.line.most,
      ),
  ],
  ["nesting", "a DGM agent", () => folder({ ...RUN, "a/metadata.json": DEEP })],
  ["nesting", "a table", () => withOutcomes("outcomes.json", DEEP)],
  [
    "nesting",
    "a pickle",
    () => folder({ "gepa_state.bin": Buffer.from(`\x80\x04${"(".repeat(1e6)}`, "latin1") }),
  ],
  [
    "pickleValues",
    "a pickle",
    () =>
      folder({
        "gepa_state.bin": Buffer.from(
          `\x80\x04${"N0".repeat(LIMITS.pickleValues.most + 1)}`,
          "latin1",
        ),
      }),
  ],
  [
    "rows",
    "CSV",
    () =>
      withOutcomes("outcomes.csv", `agent,task,score\n${"p,t,1\n".repeat(LIMITS.rows.most + 1)}`),
  ],
  ["csvRow", "a row", () => withOutcomes("outcomes.csv", `agent,task,score\np,${LONG_CELL},1\n`)],
  [
    "csvRow",
    "a quoted cell",
    () => withOutcomes("outcomes.csv", `agent,task,score\np,"${LONG_CELL}",1\n`),
  ],
  ["csvRow", "a header", () => withOutcomes("outcomes.csv", LONG_CELL)],
  [
    "rows",
    "gzipped CSV",
    () =>
      withOutcomes(
        "outcomes.csv.gz",
        gzipSync(`agent,task,score\n${"p,t,1\n".repeat(LIMITS.rows.most + 1)}`, { level: 1 }),
      ),
  ],
  [
    "outcomes",
    "a wide table",
    () => {
      const agents = many(1000, (i) => `a${i}`);
      const scores = ",1".repeat(agents.length);
      const rows = many(LIMITS.outcomes.most / agents.length + 1, (i) => `t${i}${scores}\n`);
      return folder({
        "revisions.csv": `parent,child\n${many(999, (i) => `a0,a${i + 1}\n`).join("")}`,
        "outcomes.csv": `task,${agents.join(",")}\n${rows.join("")}`,
      });
    },
  ],
  [
    "grid",
    "CSV",
    () =>
      folder({
        "revisions.csv": `parent,child\n${many(23_000, (i) => `a0,a${i + 1}\n`).join("")}`,
        "outcomes.csv": `agent,task,score\n${many(23_001, (i) => `a${i},t${i},1\n`).join("")}`,
      }),
  ],
])("the limit %s is kept for %s", async (limit, _, make) => {
  const { status, stderr } = capped(["analyze", await make()]);
  expect(stderr).toContain(LIMITS[limit].unit);
  expect(status).toBe(2);
});

test.each([
  [
    "a plan's size",
    () => ["run", file("plan.yaml", "- 1\n".repeat(LIMITS.yaml.most))],
    LIMITS.yaml.unit,
  ],
  [
    "a plan's nesting",
    () => ["run", file("plan.yaml", "[".repeat(1_000_000))],
    LIMITS.nesting.unit,
  ],
  [
    "a plan's nesting by indentation",
    () => ["run", file("plan.yaml", many(1900, (i) => `${" ".repeat(i)}a:\n`).join(""))],
    LIMITS.nesting.unit,
  ],
  [
    "a manuscript's size",
    () => ["check", file("paper.tex", "a".repeat(LIMITS.manuscript.most + 1))],
    LIMITS.manuscript.unit,
  ],
  [
    "the nesting of claims on one line",
    () => ["check", file("claims.yaml", "- ".repeat(500_000))],
    LIMITS.nesting.unit,
  ],
  [
    "a plan's aliases",
    () => [
      "run",
      file(
        "plan.yaml",
        `a0: &a0 x\n${many(30, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}, *a${i}]\n`).join("")}`,
      ),
    ],
    "aliases",
  ],
  ["resamples", () => ["analyze", folder(STUDY), "--resamples", "1000000000"], "10000000"],
  [
    "a contrast's size",
    () => ["power", "--design", "contrast", "--sd", "40", "--points", "0.01"],
    "the limit on a study's attempts or units",
  ],
  [
    "the size of a contrast of pairs",
    () => ["power", "--design", "contrast", "--base-rate", "0.3", "--points", "0.01"],
    "the limit on a study's attempts or units",
  ],
  [
    "a simulation's size",
    () => ["simulate", "--attempts", "100000", "--tasks", "100000", "--out", freshPath()],
    LIMITS.outcomes.unit,
  ],
])("the limit on %s is kept", (_, args, message) => {
  const { status, stderr } = capped(args());
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});

test("a quote that is never closed is not taken for a long row", () => {
  const rows = `p,"t,1\n${"p,t,1\n".repeat(LIMITS.csvRow.most / 4)}`;
  const { stderr } = capped(["analyze", withOutcomes("outcomes.csv", `agent,task,score\n${rows}`)]);
  expect(stderr).toContain("row 2: a quoted cell is not closed");
});

test("the manual states every limit", () => {
  const page = read(ROOT, "docs/limits.md");
  for (const { most, unit } of Object.values(LIMITS)) {
    expect(page).toMatch(new RegExp(`${most.toLocaleString("en-US")}.*${unit}`));
  }
});

/** A report of one seed, and the command that replaces it with another's. */
function earlierReport() {
  const input = folder(STUDY);
  const out = freshPath();
  const args = (seed, to = out) => ["analyze", input, "--seed", seed, "--out", to];
  expect(cli(args("1")).status).toBe(0);
  return { out, before: readTree(out), args };
}

test("a disk that fills up leaves the earlier report", () => {
  const { out, before, args } = earlierReport();
  // With the signal ignored, a write past the shell's limit fails as one to a full disk does.
  const script = 'trap "" XFSZ; ulimit -f 16; exec "$@"';
  const { status, stderr } = spawnSync(
    "sh",
    ["-c", script, "sh", process.execPath, CLI, ...args("2")],
    { encoding: "utf8" },
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining("was left as it was")]);
  expect(readTree(out)).toEqual(before);
});

test("an interrupt while writing leaves one whole report, and nothing else", async () => {
  const { out, before, args } = earlierReport();
  const other = freshPath();
  cli(args("2", other));
  const child = spawn(process.execPath, [CLI, ...args("2")], { stdio: "ignore" });
  const watcher = watch(out, () => child.kill("SIGINT"));
  await once(child, "exit");
  watcher.close();
  expect(child.killed).toBe(true);
  expect([before, readTree(other)]).toContainEqual(readTree(out));
});
