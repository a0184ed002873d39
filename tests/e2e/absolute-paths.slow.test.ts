// Results travel, so they must not tell where on a disk the data lay.
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compare, inspect, InputError } from "../../src/index.js";
import { cli } from "../support/cli.js";
import { RUN } from "../support/dgm.js";
import { folder, hasShared, ROOT, SHARED, under } from "../support/files.js";

const INPUTS = hasShared ? readdirSync(SHARED).filter((name) => !name.includes(".")) : [];

test.skipIf(!hasShared)("nothing that is read of the real logs holds their folder", async () => {
  let warnings = 0;
  for (const name of INPUTS) {
    // An error names the path as it was given, and is stored nowhere.
    const inspection = await inspect([join(SHARED, name)]).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
    });
    warnings += inspection?.warnings.length ?? 0;
    expect(JSON.stringify(inspection ?? {}), name).not.toContain(SHARED);
  }
  expect(warnings).toBeGreaterThan(0);
});

test("the results of a study of harness logs don't hold its folder", () => {
  const study = join(folder(), "example");
  cpSync(join(ROOT, "data/example"), study, { recursive: true });
  const { stdout } = cli(["analyze", study, "--json", "--resamples", "200"]);
  expect(JSON.parse(stdout).logs.length).toBeGreaterThan(0);
  expect(stdout).not.toContain(study);
});

test("a parent's log that was given by a relative path keeps it", () => {
  const samples = [0, 0, 0, 1].map((acc, doc_id) =>
    JSON.stringify({ doc_id, metrics: ["acc"], filter: "none", acc }),
  );
  const name = "samples_sums_2025-01-01T00-00-00.000000.jsonl";
  const cwd = folder({ [`logs/${name}`]: `${samples.join("\n")}\n` });
  const args = [
    "assign",
    `logs/${name}`,
    "--parent",
    "seed",
    "--targets",
    "2",
    "--metric",
    "f1",
    "--out",
    "sheet.csv",
  ];
  const { stderr } = cli(args, cwd);
  expect(stderr).toContain(`logs/${name}`);
  expect(stderr).not.toContain(cwd);
});

test("a comparison names a copied run without its folder", async () => {
  const root = folder({ ...under("a/one", RUN), ...under("b/two", RUN) });
  const { warnings } = await compare(join(root, "a"), join(root, "b"));
  expect(warnings.map(({ code }) => code)).toContain("duplicate-run");
  expect(JSON.stringify(warnings)).not.toContain(root);
});
