import { join } from "node:path";
import { expect, test } from "vitest";
import { analyze, writeReport } from "../../src/index.js";
import { runLabel } from "../../src/report/row-labels.js";
import { freshPath, hasShared, read, SHARED } from "../support/files.js";

test.skipIf(!hasShared)(
  "beside a run called pooled, the pooled macro holds the pooled p",
  async () => {
    const out = freshPath();
    await writeReport(await analyze(join(SHARED, "../cases/tables/run-named-pooled")), out);
    const macros = read(out, "macros.tex");
    expect(macros).toContain("{table-7-directedness/pooled/p}{0.0002}");
    expect(macros).toContain("{table-7-directedness/pooled-a-run/p}");
  },
);

test.each(["Pooled", "_pooled.", "pooled (simulated)"])(
  "%s is marked as a run, unless it is alone",
  (run) => {
    expect(runLabel({ run, simulated: false }, 2)).toBe(`${run} (a run)`);
    expect(runLabel({ run, simulated: false }, 1)).toBe(run);
  },
);
