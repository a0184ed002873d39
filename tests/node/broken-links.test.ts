import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyze, exportTables, loadPlan, loadResults } from "../../src/index.js";
import { refusal } from "../support/checks.js";
import { RUN } from "../support/dgm.js";
import { folder, under } from "../support/files.js";
import { STUDY } from "../support/tables.js";

const TREE = {
  ...under("study", STUDY),
  ...under("dgm", RUN),
  "plan.yaml": "version: 1\ninputs: [study]\n",
};

describe.each(["dangles", "goes in a circle"])("a link that %s is named", (kind) => {
  test.each([
    ["study/outcomes.csv", (at) => analyze(at("study"))],
    ["study/runs.parquet", (at) => analyze(at("study"))],
    ["study/agents.xlsx", (at) => analyze(at("study"))],
    ["dgm/dgm_metadata.jsonl", (at) => analyze(at("dgm"))],
    ["input", (at) => analyze(at("input"))],
    ["out", (at) => exportTables(at("study"), at("out"))],
    ["plan.lock.json", (at) => loadPlan(at("plan.yaml"))],
    ["results.json", (at) => loadResults(at("results.json"))],
  ])("as %s", async (path, use) => {
    const root = folder(TREE);
    const link = join(root, path);
    rmSync(link, { force: true });
    symlinkSync(kind === "dangles" ? join(root, "nowhere") : link, link);
    const message = await refusal(use((name: string) => join(root, name)));
    expect(message).toContain(`${path}: this link leads to nothing.`);
  });
});
