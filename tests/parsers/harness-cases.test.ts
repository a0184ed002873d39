import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyze, inspect } from "../../src/index.js";
import { refusal } from "../support/checks.js";
import { hasShared, SHARED } from "../support/files.js";

const at = (path: string) => join(SHARED, "../cases/logs", path);

describe.skipIf(!hasShared)("the harnesses' cases in ../shared/cases/logs", () => {
  test.each([
    ["inspect-slash-id/slash.eval", {}, [{ tasks: 4, passed: 3 }]],
    ["inspect-slash-id/chunked.eval", {}, [{ tasks: 4, passed: 3 }]],
    ["inspect-scored-error/log.eval", {}, [{ mean: 0.5, errored: 0, stated: { mean: 0.5 } }]],
    ["inspect-other-scorer/log.eval", { metric: "check" }, [{ tasks: 2, passed: 1 }]],
    ["harbor-jobs-folder/jobs", {}, [{ tasks: 3, passed: 2 }]],
    ["harbor-org-prefix/job", {}, [{ tasks: 3, outcomes: 3 }]],
    [
      "harbor-two-models/job",
      {},
      [
        { model: "bot/strong", outcomes: 3, passed: 3 },
        { model: "bot/weak", outcomes: 3, passed: 0 },
      ],
    ],
  ])("%s", async (path, options, logs) => {
    expect(await inspect(at(path), options)).toMatchObject({ logs, warnings: [] });
  });

  test("inspect-other-scorer, without a metric or with the one that gives text", async () => {
    const path = at("inspect-other-scorer/log.eval");
    expect(await refusal(inspect(path))).toMatch(/several metrics: check, label/);
    expect(await refusal(inspect(path, { metric: "label" }))).toMatch(/"polite" of "label"/);
  });

  test("promptfoo-repeat", async () => {
    const results = await analyze(at("promptfoo-repeat"), { draw: "random" });
    expect(results.pooled.netChange).toMatchObject({ repaired: 0, broken: 0, meanPoints: 0 });
    expect(results.logs).toMatchObject([
      { agent: "parent", tasks: 3, outcomes: 3 },
      { agent: "child", tasks: 3, outcomes: 9 },
    ]);
  });
});
