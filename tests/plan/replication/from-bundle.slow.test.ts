import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { unpackArchive } from "../../../src/node/unpack.js";
import { cli } from "../../support/cli.js";
import { folder, freshPath, ROOT } from "../../support/files.js";
import { replicate, replicateWithResults, RSCRIPT } from "../../support/replication.js";

const PLAN = `version: 1
inputs: [example]
analyses:
  - { id: repair, kind: directedness }
  - { id: change, kind: net-change, by: [feedback] }
hypotheses:
  - id: H1
    measure: target-repair
    contrast:
      - { weight: 1, where: { feedback: shown } }
      - { weight: -1, where: { feedback: control } }
    pairedBy: [pair]
`;

test.skipIf(!RSCRIPT)("a bundle's replicate.R passes, until a result is changed", async () => {
  const study = folder({ "plan.yaml": PLAN });
  cpSync(join(ROOT, "data/example"), join(study, "example"), { recursive: true });
  expect(cli(["lock", "plan.yaml"], study).status).toBe(0);
  expect(cli(["bundle", "plan.yaml", "--out", "study.zip"], study).status).toBe(0);
  const bundle = freshPath("unpacked");
  await unpackArchive(join(study, "study.zip"), bundle);

  const honest = replicate(bundle);
  expect(honest.status, honest.output).toBe(0);
  expect(honest.stdout).toMatch(/^same +repair, [^]*feedback = shown: [^]*H1: units 8/);

  const bent = replicateWithResults(bundle, ({ hypotheses }) => (hypotheses[0].p /= 2));
  expect(bent.status).toBe(1);
  expect(bent.stdout).toMatch(/^DIFFERS H1: p is stored as/m);
});
