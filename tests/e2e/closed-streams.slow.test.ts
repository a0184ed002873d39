// Exit code 1 means a discrepancy, and nothing that becomes of standard error may give it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { CLI } from "../support/cli.js";
import { folder, freshPath } from "../support/files.js";
import { STUDY } from "../support/tables.js";

const COMMANDS = [
  ["a report", 0, () => ["analyze", folder(STUDY), "--out", freshPath()]],
  ["a refusal", 2, () => ["analyze", freshPath()]],
  ["an unknown flag", 2, () => ["analyze", "--nonsense"]],
] as const;

test.each(COMMANDS)("%s exits with %i when nobody reads standard error", async (_, code, args) => {
  const child = spawn(process.execPath, [CLI, ...args()], { stdio: ["ignore", "ignore", "pipe"] });
  child.stderr.destroy();
  expect(await once(child, "exit")).toEqual([code, null]);
});

test.each(COMMANDS)("%s exits with %i when standard error is full", (_, code, args) => {
  const script = 'exec "$@" 2>/dev/full';
  expect(spawnSync("sh", ["-c", script, "sh", process.execPath, CLI, ...args()]).status).toBe(code);
});
