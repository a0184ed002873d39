import { readFileSync } from "node:fs";
import { join } from "node:path";

interface PackageJson {
  version: string;
  bin: { directedness: string };
  dependencies: Record<string, string>;
}

export const ROOT = join(import.meta.dirname, "..");

export function readPackage(root = ROOT): PackageJson {
  return JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as PackageJson;
}

/** The file that a built checkout installs as the command. */
export function commandIn(root: string): string {
  return join(root, readPackage(root).bin.directedness);
}

export const COMMAND = commandIn(ROOT);
