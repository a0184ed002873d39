import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { warning } from "../../support/checks.js";
import { SHARED } from "../../support/files.js";
import { memoryOf, streamsOf } from "../../support/streams.js";

const CASES = resolve(SHARED, "../cases/logs");
const at = (path: string) => [resolve(CASES, path)];

describe.skipIf(!existsSync(CASES))("the cases of streams and memories", () => {
  test("terminal-bench-streams", async () => {
    const { cells, warnings } = await streamsOf(at("terminal-bench-streams/bot"));
    expect(cells).toMatchObject([{ system: "bot", runs: 2, mean: 75 }]);
    expect(warnings).toEqual([]);
  });

  test("streams-needs-run", async () => {
    const columns = { system: "method", score: "reward" };
    const { cells } = await streamsOf(at("streams-needs-run/results.csv"), { columns });
    expect(cells).toMatchObject([
      { system: "notes", runs: 1, mean: 100 },
      { system: "plain", runs: 1, mean: 50 },
    ]);
  });

  test("browsergym-default-names", async () => {
    const { cells, warnings } = await streamsOf(at("browsergym-default-names/study"));
    expect(cells).toMatchObject([{ group: "webarena", runs: 1, tasks: 2, mean: 50 }]);
    expect(warnings).toEqual([]);
  });

  test("browsergym-errors", async () => {
    const result = await streamsOf(at("browsergym-errors/mem"));
    expect(result.cells).toMatchObject([{ tasks: 4, mean: 25 }]);
    expect(warning(result, "crashed-episodes")).toMatch(/2 of 4 crashed/);
  });

  test("evoarena-rerun", async () => {
    const { cells } = await streamsOf(at("evoarena-rerun/full-mem"));
    expect(cells).toMatchObject([{ runs: 1, tasks: 4, mean: 100 }]);
  });

  test("evoarena-persona-blank-chain", async () => {
    const { cells, chains } = await streamsOf(at("evoarena-persona-blank-chain/mem.csv"));
    expect(cells).toMatchObject([{ tasks: 4, mean: 50 }]);
    expect(chains).toMatchObject([
      { chains: 2, chainAccuracy: { rate: 0.5 }, stepAccuracy: { rate: 0.5 } },
    ]);
  });

  test("evomem-store-skipped", async () => {
    const { patches, warnings } = await memoryOf(at("evomem-store-skipped/full-mem"));
    expect(patches).toMatchObject({ total: 1 });
    expect(warnings).toEqual([]);
  });
});
