// Files are found from their package's name. That works wherever this code runs: in src/, in dist/
// or in a bundled chunk.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The path of an installed package's file, named as an import would name it. */
export function packageFilePath(specifier: string): string {
  return createRequire(import.meta.url).resolve(specifier);
}

/** Reads a text file that this package's build left in dist/. */
export function readBuiltFile(name: string): string {
  return readFileSync(join(packageRoot(), "dist", name), "utf8");
}

/** Reads one of the R files that replicate.R is put together from. */
export function readReplicationPart(name: string): string {
  return readFileSync(join(packageRoot(), "replicate", `${name}.R`), "utf8");
}

export function readProbeSource(): string {
  return readFileSync(packageFilePath("directedness/probe/directedness_probe.py"), "utf8");
}

function packageRoot(): string {
  return dirname(packageFilePath("directedness/package.json"));
}
