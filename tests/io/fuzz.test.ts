// Damages one file of a good input at a time. FUZZ_RUNS makes the search longer.
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze, InputError, loadPlan, memory, streams } from "../../src/index.js";
import { CAP_EXPORT, CAP_RUN } from "../support/cap-evolve.js";
import { RUN, tarGzOf, zipOf } from "../support/dgm.js";
import { SMALL_LOG } from "../support/evolver.js";
import { folder, hasShared, ROOT, SHARED, under, without, type Tree } from "../support/files.js";
import { OPENEVOLVE_RUN } from "../support/openevolve.js";
import { SHINKA_PROGRAMS, shinkaFiles } from "../support/shinka.js";
import { jsonLines, PI_LINES, RESULTS_ROWS, skillRun, tsv } from "../support/skill-and-chain.js";
import { countsFile, STUDY } from "../support/tables.js";

const TOKENS = [
  "null",
  "[]",
  "{}",
  '""',
  '"x"',
  "-1",
  "0.5",
  "1e999",
  "NaN",
  "true",
  "[[1]]",
  "[null]",
  '{"a":1}',
  '"__proto__"',
  "99999999999",
  "",
  ",",
  '"',
  "\n",
  "\0",
  "\xff",
  "|",
  "{",
  "]",
];

type DamageKind = "value" | "cut" | "drop" | "double" | "byte";
type Damage = [kind: DamageKind, place: number, length: number, token: string];

/** Replaces a value, cuts the file off, drops or doubles a stretch, or changes a byte. */
function damage(bytes: Buffer, [kind, place, length, token]: Damage): Buffer {
  const text = bytes.toString("latin1");
  const at = place % (text.length || 1);
  const values = [...text.matchAll(/"[^"\n]*"|\[[^[\]]*\]|\{[^{}]*\}|[\w.-]+/g)];
  const match = values[place % values.length];
  const value = match?.[0] ?? "";
  const index = match?.index ?? 0;
  const edits = {
    value: () => text.slice(0, index) + token + text.slice(index + value.length),
    cut: () => text.slice(0, at),
    drop: () => text.slice(0, at) + text.slice(at + length),
    double: () => text.slice(0, at + length) + text.slice(at),
    byte: () => text.slice(0, at) + String.fromCharCode(length * 4 - 1) + text.slice(at + 1),
  };
  return Buffer.from(edits[kind](), "latin1");
}

const damages = fc.array(
  fc.tuple(
    fc.constantFrom<DamageKind>(
      "value",
      "value",
      "value",
      "value",
      "cut",
      "drop",
      "double",
      "byte",
    ),
    fc.noBias(fc.nat()),
    fc.integer({ min: 1, max: 64 }),
    fc.constantFrom(...TOKENS),
  ),
  { minLength: 1, maxLength: 3 },
);

function filesIn(root: string, wanted = /./): Tree {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).map((path) =>
    join(root, path),
  );
  const files = paths.filter(
    (path) => statSync(path).isFile() && wanted.test(relative(root, path)),
  );
  return Object.fromEntries(files.sort().map((path) => [relative(root, path), readFileSync(path)]));
}

const asRuns = (root: string) => analyze(root, { resamples: 100 });

async function fuzz(tree: Tree, job: (root: string) => Promise<unknown> = asRuns) {
  const root = folder(tree);
  await job(root);
  const check = async (name: string, edits: Damage[]) => {
    const whole: Buffer = Buffer.from(tree[name]!);
    writeFileSync(join(root, name), edits.reduce(damage, whole));
    await job(root)
      .catch((error) => expect(error instanceof InputError || error.stack).toBe(true))
      .finally(() => writeFileSync(join(root, name), whole));
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...Object.keys(tree)), damages, check), {
    numRuns: Number(process.env.FUZZ_RUNS ?? 60),
  });
}

const tables = (form: string) => filesIn(join(ROOT, "tests/fixtures/tables", form));
const json = JSON.stringify;
const scored = (name: string, log: Buffer): Tree => ({
  "revisions.csv": "parent,child\np,c\n",
  "agents.csv": `agent,log\np,p/${name}\nc,c/${name}\n`,
  [`p/${name}`]: log,
  [`c/${name}`]: log,
});

type Sample = [name: string, make: () => Tree | Promise<Tree>];

test.each<Sample>([
  ["DGM", () => RUN],
  [
    "HGM",
    () => ({
      ...without(RUN, "dgm_metadata.jsonl"),
      "hgm_metadata.jsonl": json(
        {
          n_task_evals: 1,
          nodes: [
            { commit_id: "a", id: 1, parent_id: 0 },
            { commit_id: "c", id: 2, parent_id: 1 },
          ],
        },
        null,
        2,
      ),
    }),
  ],
  [
    "HyperAgents",
    () => ({
      "archive.jsonl": `${json({ archive: ["initial", 1] })}\n`,
      "gen_initial/review_eval/report.json": json({
        question_ids_passed: [1],
        question_ids_failed: [2],
      }),
      "gen_1/review_eval/report.json": json({ question_ids_passed: [2], question_ids_failed: [1] }),
      "gen_1/metadata.json": json({ parent_genid: "initial", valid_parent: true }),
    }),
  ],
  [
    "GEPA's JSON",
    () => ({
      "run_log.json": json([
        {
          i: 0,
          selected_program_candidate: 0,
          subsample_ids: [0, 1],
          subsample_scores: [0, 1],
          new_subsample_scores: [1, 1],
          new_program_idx: 1,
        },
      ]),
      "result.json": json({
        parents: [[null], [0]],
        val_subscores: [
          [0, 1, 0, 0],
          [1, 1, 0, 1],
        ],
      }),
    }),
  ],
  ["OpenEvolve", () => OPENEVOLVE_RUN],
  ["ShinkaEvolve", () => shinkaFiles(SHINKA_PROGRAMS)],
  ["ShinkaEvolve, killed", () => shinkaFiles(SHINKA_PROGRAMS, { killed: true })],
  ["Darwinian Evolver", () => ({ "results.jsonl": SMALL_LOG })],
  ["cap-evolve", () => CAP_RUN],
  ["cap-evolve's export", () => CAP_EXPORT],
  ["SkillOpt", () => skillRun()],
  ["autoresearch's table", () => ({ "results.tsv": tsv(RESULTS_ROWS) })],
  ["pi-autoresearch", () => ({ "autoresearch.jsonl": jsonLines(PI_LINES) })],
  ["a zip", async () => ({ "run.zip": await zipOf(under("run", RUN)) })],
  ["a tar", async () => ({ "run.tar.gz": await tarGzOf(under("run", RUN)) })],
  ["CSV", () => STUDY],
  [
    "counts",
    () =>
      countsFile([
        [1, 1, 5, 2],
        [2, 0, 4, 1],
      ]),
  ],
  ...["json-records", "json-split", "json-columns", "jsonl", "xlsx-each"].map((form): Sample => [
    form,
    () => tables(form),
  ]),
])("damaged, %s gives results or a refusal", async (_, make) => {
  await fuzz(await make());
});

test("damaged, a plan is read or refused", () =>
  fuzz(filesIn(join(ROOT, "analyses"), /^study-1.yaml/), (root) =>
    loadPlan(join(root, "study-1.yaml")),
  ));

test("damaged, episodes give results or a refusal", () => {
  const rows = ["a", "b"].flatMap((system) =>
    [1, 2].flatMap((run) =>
      [1, 2, 3].map((task) => `${system},${run},t${task},${task},${(run * task) % 2}\n`),
    ),
  );
  return fuzz({ "episodes.csv": `system,run,task,position,score\n${rows.join("")}` }, (root) =>
    streams(join(root, "episodes.csv"), { resamples: 100 }),
  );
});

test
  .skipIf(!hasShared)
  .each([
    "inspect/popularity.json",
    "inspect/popularity_deflate.eval",
    "swe-bench/gold.validate-gold.json",
    "swe-bench/django__django-10999.report.json",
    "terminal-bench/results.json",
    "lm-eval/samples_leaderboard_bbh_date_understanding_2024-11-21T15-56-56.979317.jsonl",
  ])("damaged, %s gives results or a refusal", (path) =>
  fuzz(scored(path.split("/")[1]!, readFileSync(join(SHARED, "harness", path)))),
);

test.skipIf(!hasShared).each(["awm", "reasoning-bank"])(
  "damaged, the memory %s gives results or a refusal",
  (name) => fuzz(filesIn(join(SHARED, "memory", name)), (root) => memory(root)),
);
