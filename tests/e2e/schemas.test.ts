import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { schemas } from "../../scripts/schemas.js";
import { analyze, inspect } from "../../src/index.js";
import { RUN } from "../support/dgm.js";
import { folder, read, ROOT } from "../support/files.js";
import { countsFile, STUDY, tasks } from "../support/tables.js";

test("the published schemas are current, and tell good documents from bad", async () => {
  const ajv = new Ajv({ strict: false });
  const valid = {};
  for (const [name, schema] of Object.entries(schemas())) {
    expect(JSON.parse(read(ROOT, `schemas/${name}.schema.json`)), "run npm run schemas").toEqual(
      schema,
    );
    valid[name] = ajv.compile(schema);
  }
  const trees = [
    RUN,
    { ...STUDY, "tasks.csv": tasks("split", "ddddhhhh") },
    countsFile([[1, 1, 3, 0]]),
    { ...STUDY, "revisions.csv": "parent,child\np,\n" },
  ];
  for (const path of trees.map((tree) => folder(tree))) {
    const results = await analyze(path);
    expect(valid.results(results), ajv.errorsText(valid.results.errors)).toBe(true);
    expect(valid.inspection(await inspect(path))).toBe(true);
    results.pooled.directedness.p = "small";
    expect(valid.results(results)).toBe(false);
  }
  const plan = parse(read(ROOT, "analyses/dgm-counts.yaml"));
  expect([valid.plan(plan), valid.plan({ ...plan, sead: 1 })]).toEqual([true, false]);
});
