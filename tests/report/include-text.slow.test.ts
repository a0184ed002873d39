// Prompts and code reach results and a page only on request, and then change nothing else.
import { join } from "node:path";
import { expect, test } from "vitest";
import { analyze, loadPlan, runPlan, show } from "../../src/index.js";
import { refusal } from "../support/checks.js";
import { cli } from "../support/cli.js";
import { RUN } from "../support/dgm.js";
import { folder, freshPath, readTree, under } from "../support/files.js";
import { analyzeTree, STUDY } from "../support/tables.js";

const SECRET = "a_private_line_of_code";
const WITH_PATCH = { ...RUN, "a/model_patch.diff": `--- a/x\n+++ b/x\n-old\n+${SECRET}\n` };
const PLAN = "version: 1\ninputs: [data]\nresamples: 100\n";
const study = () => folder({ ...under("data", WITH_PATCH), "plan.yaml": PLAN });

const filesWithSecret = (report: string) =>
  Object.entries(readTree(report)).flatMap(([path, text]) => (text.includes(SECRET) ? path : []));

test("analyze gives the edits that show gives, and the same results otherwise", async () => {
  const path = folder(WITH_PATCH);
  const { edits, ...rest } = await analyze(path, { resamples: 100, includeText: true });
  expect(rest).toEqual(await analyze(path, { resamples: 100 }));
  const { edit } = (await show(path, "a")).path[1]!.origin!.parents[0]!;
  expect(edit.patch).toContain(SECRET);
  expect(edits![0]!.edits).toContainEqual({ parent: "initial", child: "a", edit });
});

test("a plan's hash, warnings and numbers are the same with text", async () => {
  const plan = await loadPlan(join(study(), "plan.yaml"));
  const { edits, ...rest } = await runPlan(plan, { includeText: true });
  expect(JSON.stringify(edits)).toContain(SECRET);
  expect(rest).toEqual(await runPlan(plan));
  expect(await refusal(runPlan(plan, { includeText: "yes" as never }))).toMatch(/true or false/);
});

test("tables hold no text, and give no edits", async () => {
  const { edits } = await analyzeTree(STUDY, { includeText: true });
  expect(edits).toEqual([{ run: "study", edits: [], problems: [] }]);
});

test("without the flag, no output holds any text", () => {
  const out = freshPath();
  const { stdout, stderr, status } = cli(["run", "plan.yaml", "--json", "--out", out], study());
  expect(status).toBe(0);
  expect(stdout + stderr).not.toContain(SECRET);
  expect(filesWithSecret(out)).toEqual([]);
});

test("with it, only the page and the results do, and the report can be audited and redrawn", () => {
  const root = study();
  expect(cli(["lock", "plan.yaml"], root).status).toBe(0);
  expect(cli(["run", "plan.yaml", "--include-text", "--out", "report"], root).status).toBe(0);
  const report = join(root, "report");
  expect(filesWithSecret(report)).toEqual(["index.html", "results.json"]);

  const audit = cli(["audit", "plan.yaml", "--results", "report", "--json"], root);
  expect(audit.status, audit.stdout + audit.stderr).toBe(0);
  expect(audit.stdout).not.toContain(SECRET);
  const bundle = cli(
    ["bundle", "plan.yaml", "--results", "report", "--out", "b.zip", "--dry-run", "--json"],
    root,
  );
  expect(JSON.parse(bundle.stdout).privateText).toContainEqual({
    kind: expect.stringContaining("--include-text"),
    files: ["report/results.json"],
  });
  const again = freshPath();
  expect(cli(["report", report, "--out", again]).status).toBe(0);
  expect(readTree(again)).toEqual(readTree(report));
});
