import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// A CommonJS bundle has no import.meta, and starts from the command's own file.
const { resolve } = createRequire(import.meta.url ?? process.argv[1]);

/**
 * Reads a file that the build left in dist/. It is found from the package's name, which works
 * wherever this code runs: in src/, in dist/ or in a bundled chunk.
 */
export function readBuiltFile(name: string): string {
  const root = dirname(resolve("directedness/package.json"));
  return readFileSync(join(root, "dist", name), "utf8");
}

/** Reads a file of an installed package, named as an import would name it. */
export function readDependencyFile(specifier: string): Buffer {
  return readFileSync(resolve(specifier));
}
