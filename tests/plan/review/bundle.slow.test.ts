import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { auditPlan, bundlePlan, lockPlan, writeReport, type Audit } from "../../../src/index.js";
import { unpackArchive } from "../../../src/node/unpack.js";
import { refusal } from "../../support/checks.js";
import { cli } from "../../support/cli.js";
import { RUN, tarGzOf, zipOf } from "../../support/dgm.js";
import { folder, freshPath, read, readTree, ROOT, under, type Tree } from "../../support/files.js";
import { GEPA_RUN, samples, SAMPLES_FILE, SCORES } from "../../support/held-out.js";
import { DATA, discrepancies, study } from "../../support/review.js";

const NET_CHANGE = [{ id: "gain", kind: "net-change" }];

const claims = (printed: string): string =>
  stringify({
    version: 1,
    plan: "plan.yaml",
    claims: [
      { id: "targets", counts: { all: { printed, result: "pooled.directedness.targets" } } },
    ],
  });

async function unpacked(zip: string): Promise<string> {
  const target = freshPath("unpacked");
  await unpackArchive(zip, target);
  return target;
}

/** Locks and bundles a plan at a/b/plan.yaml, and then deletes all but the zip. */
async function bundledAlone(tree: Tree, plan: object, copy?: string) {
  const text = stringify({ version: 1, resamples: 200, analyses: NET_CHANGE, ...plan });
  const root = folder({ ...tree, "a/b/plan.yaml": text });
  const file = join(root, "a/b/plan.yaml");
  const inputs = copy === undefined ? undefined : [join(root, copy)];
  const { planHash } = await lockPlan(file, { inputs });
  const zip = freshPath("study.zip");
  const bundled = await bundlePlan(file, zip, { inputs });
  rmSync(root, { recursive: true });
  const audit = await auditPlan(zip, { expect: planHash });
  expect(discrepancies(audit)).toEqual([]);
  expect(audit.planHash).toBe(planHash);
  expect(unverified(audit)).toEqual([]);
  return { ...bundled, zip };
}

const unverified = ({ checks }: Audit) => checks.flatMap(({ notVerified = [] }) => notVerified);
const sentences = (audit: Audit): string[] => discrepancies(audit).map(({ what }) => what);

describe("a bundle", () => {
  test("holds the study, audits alone, and names each later edit", async () => {
    const trial = study({ ...DATA, "notes.txt": "private" });
    trial.write("paper.claims.yaml", claims("6"));
    trial.write("other.claims.yaml", claims("6").replace("plan.yaml", "other.yaml"));
    await trial.lock();
    const zip = freshPath("study.zip");
    const { files, cautions } = await bundlePlan(trial.file, zip);
    expect(cautions).toEqual([]);
    expect(files.filter((name) => !/^(report|replication)\//.test(name))).toEqual([
      "README.md",
      "bundle.json",
      "data/outcomes.csv",
      "data/revisions.csv",
      "data/tasks.csv",
      "paper.claims.yaml",
      "plan.lock.json",
      "plan.yaml",
      "replicate.R",
    ]);
    const audit = await auditPlan(zip);
    expect(audit.passed).toBe(true);
    expect(audit.checks.at(-1)!.note).toBe("In paper.claims.yaml: 1 reproduced.");

    const copy = await unpacked(zip);
    writeFileSync(join(copy, "paper.claims.yaml"), claims("7"));
    writeFileSync(join(copy, "replicate.R"), 'cat("All agree")\n');
    writeFileSync(join(copy, "replication/outcomes.csv"), "agent,task,score\n");
    writeFileSync(join(copy, "extra.txt"), "");
    const edited = await auditPlan(copy);
    expect(sentences(edited)).toEqual([
      expect.stringMatching(/^replicate\.R, line 1/),
      expect.stringMatching(/^replication\/outcomes\.csv/),
      expect.stringContaining("targets.all is inconsistent"),
    ]);
    expect(unverified(edited)).toEqual([{ file: "extra.txt", reason: "the tool didn't write it" }]);
  });

  test("has the same bytes from another folder, and replaces only itself", async () => {
    const plan = { version: 1, resamples: 200, inputs: ["../logs"], analyses: NET_CHANGE };
    const first = folder({ "paper/plan.yaml": stringify(plan) });
    cpSync(join(ROOT, "data/example"), join(first, "logs"), { recursive: true });
    await lockPlan(join(first, "paper/plan.yaml"));
    const second = freshPath("elsewhere");
    cpSync(first, second, { recursive: true });
    const zip = join(first, "one.zip");
    await bundlePlan(join(first, "paper/plan.yaml"), zip);
    const bytes = readFileSync(zip);
    expect(cli(["bundle", "plan.yaml", "--out", zip], join(second, "paper")).status).toBe(0);
    expect(readFileSync(zip).equals(bytes)).toBe(true);
    expect(Object.values(readTree(await unpacked(zip))).join()).not.toContain(dirname(first));
  });

  test("is never written over another file or into an input, nor in a dry run", async () => {
    const { file, root, write } = study();
    write("mine.zip", "mine");
    expect(await refusal(bundlePlan(file, join(root, "mine.zip")))).toMatch(/won't be replaced/);
    expect(await refusal(bundlePlan(file, join(root, "data/a.zip")))).toMatch(/inside the input/);
    expect(await refusal(bundlePlan(file, file))).toMatch(/ends in \.zip/);
    const { cautions, zip } = await bundlePlan(file, join(root, "new.zip"), { dryRun: true });
    expect([cautions, zip]).toEqual([[expect.stringMatching(/no lock/)], undefined]);
    expect(readdirSync(root).sort()).toEqual(["data", "mine.zip", "plan.yaml"]);
    expect(read(root, "mine.zip")).toBe("mine");
  });

  test("takes a stored report without its strays, and says if it is out of date", async () => {
    const trial = study();
    await trial.lock();
    const results = join(trial.root, "report");
    await writeReport(await trial.run(), results);
    trial.write("report/diary.txt", "");
    // The study's own folder needs no bundling to be audited.
    expect(unverified(await auditPlan(trial.root)).map(({ file }) => file)).toEqual(["diary.txt"]);
    trial.change((plan) => (plan.seed = 2));
    await trial.lock({ amend: "Another seed" });
    const zip = freshPath("study.zip");
    const { files, cautions } = await bundlePlan(trial.file, zip, { results });
    expect(files).toContain("report/index.html");
    expect(files).not.toContain("report/diary.txt");
    expect(cautions).toEqual([expect.stringMatching(/audit will fail.*seed/)]);
  });

  test("says what private text it holds before it is written", async () => {
    const revisions = DATA["revisions.csv"]
      .replace("pair\n", "pair,prompt\n")
      .replace(/(\d)\n/g, "$1,See /home/ann/work\n");
    const { file } = study({
      ...DATA,
      "revisions.csv": revisions,
      "unread.diff": "diff --git a b",
    });
    const zip = freshPath("study.zip");
    let wasWritten: boolean | undefined;
    const beforePacking = () => void (wasWritten = existsSync(zip));
    const { privateText } = await bundlePlan(file, zip, {}, { beforePacking });
    expect(wasWritten).toBe(false);
    expect(privateText.map(({ kind, files }) => [kind, files[0]])).toEqual([
      ["prompts", "data/revisions.csv"],
      ["paths on somebody's machine", "data/revisions.csv"],
    ]);
  });
});

describe("a bundle keeps the plan's hash, with", () => {
  test("inputs outside its folder that share a name", async () => {
    const tree = { ...under("x/run", DATA), ...under("y/run", RUN) };
    await bundledAlone(tree, { inputs: ["../../x/run", "../../y/run"] });
  });

  test("archives, of which only the files read are packed", async () => {
    const { zip } = await bundledAlone(
      {
        "a/b/one.zip": await zipOf({ ...DATA, "secret.txt": "x" }),
        "more/two.tar.gz": await tarGzOf(under("run", { ...RUN, "secret.txt": "x" })),
      },
      { inputs: ["one.zip", "../../more"] },
    );
    const copy = await unpacked(zip);
    for (const archive of ["one.zip", "inputs/1/more/two.tar.gz"]) {
      const names = Object.keys(readTree(await unpacked(join(copy, archive))));
      expect(names.join()).not.toContain("secret");
    }
  });

  test.each([
    ["a table", "../../scores.csv"],
    ["logs", { seed: `../../s/${SAMPLES_FILE}`, best: "best" }],
  ])("held-out scores in %s", async (_, heldOutScores) => {
    const tree = {
      ...under("a/b/run", GEPA_RUN),
      "scores.csv": SCORES,
      [`s/${SAMPLES_FILE}`]: samples("000011"),
      [`a/b/best/${SAMPLES_FILE}`]: samples("111010"),
    };
    const analyses = [{ id: "gain", kind: "gain" }];
    await bundledAlone(tree, { inputs: [{ path: "run", heldOutScores }], analyses });
  });

  test("simulated data, or a copy given in its place", async () => {
    const inputs = [{ simulate: { preset: "archive", seed: 1 } }];
    await bundledAlone({}, { inputs });
    const { files } = await bundledAlone(under("real", DATA), { inputs }, "real");
    expect(files).toContain("inputs/1/real/outcomes.csv");
  });

  test("streams", async () => {
    const tree = { "web.csv": read(ROOT, "tests/fixtures/release-0.1.0/files/streams/web.csv") };
    const analyses = [{ id: "streams", kind: "streams" }];
    await bundledAlone(tree, { inputs: ["../../web.csv"], analyses });
  });

  test("a warning about a file that is seen and not read, which is packed empty", async () => {
    const tree = under("a/b/runs", { ...under("run", RUN), "older.7z": "private" });
    const { zip, cautions } = await bundledAlone(tree, { inputs: ["runs"] });
    expect(cautions).toEqual([expect.stringContaining("packed empty")]);
    expect(read(await unpacked(zip), "runs/older.7z")).toBe("");
  });

  test("data that has a name of the bundle's own", async () => {
    await bundledAlone(under("a/b/report", DATA), { inputs: ["report"] });
  });
});

describe("an audit refuses", () => {
  const archiveOf = (bytes: Uint8Array, name = "study.zip") =>
    join(folder({ [name]: bytes }), name);

  test("an archive that is cut off, or whose paths lead out of it", async () => {
    const zip = Buffer.from(await zipOf({ "ab/escaped.txt": "x" }));
    expect(await refusal(auditPlan(archiveOf(zip.subarray(0, 40))))).toMatch(/study\.zip.*damaged/);
    const escaping = Buffer.from(zip.toString("latin1").replaceAll("ab/", "../"), "latin1");
    expect(await refusal(auditPlan(archiveOf(escaping)))).toMatch(/study\.zip.*\.\.\/escaped\.txt/);
    const tar = archiveOf(await tarGzOf({ "../escaped.txt": "x" }), "study.tar.gz");
    expect(await refusal(auditPlan(tar))).toMatch(/leads out of the archive/);
  });

  test("an index that points outside, and names the zip as the place", async () => {
    const index = { bundleVersion: 1, tool: "0.2.0", plan: "../plan.yaml" };
    const zip = archiveOf(await zipOf({ "bundle.json": JSON.stringify(index) }));
    expect(await refusal(auditPlan(zip))).toContain(`${zip}/bundle.json, at plan: it leads out`);
  });

  test("a folder with no plan, or with several", async () => {
    expect(await refusal(auditPlan(folder(DATA)))).toMatch(/holds no plan/);
    const plans = folder({ "a.yaml": "inputs: [x]", "b.yaml": "inputs: [x]" });
    expect(await refusal(auditPlan(plans))).toMatch(/several plans: a\.yaml.*b\.yaml/);
  });
});
