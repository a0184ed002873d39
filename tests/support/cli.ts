import { spawnSync } from "node:child_process";
import { COMMAND, ROOT } from "../../scripts/package-json.js";

export const CLI = COMMAND;

/** Runs the built command. */
export function cli(args: string[], cwd = ROOT) {
  return spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: "utf8", maxBuffer: 1 << 28 });
}
