import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Matches the folder of the innermost package in a path, and captures the package's name. */
const PACKAGE_FOLDER = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/;

/** The licence of each package from which one of these files comes. A bundle must carry them. */
export function licencesOf(files: string[]): string {
  const notices = new Map<string, string>();
  for (const file of files) {
    const [folder, name] = PACKAGE_FOLDER.exec(file) ?? [];
    if (folder && !notices.has(folder)) notices.set(folder, `${name}\n\n${licenceIn(folder)}\n`);
  }
  return [...notices.values()].sort().join("\n\n");
}

function licenceIn(folder: string): string {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (file) return readFileSync(join(folder, file), "utf8").trim();

  // seedrandom has no such file, and ends its README with the licence.
  const readme = readFileSync(join(folder, "README.md"), "utf8");
  const start = readme.search(/^Copyright/m);
  if (start < 0) throw new Error(`${folder} states no licence, so it can't be bundled.`);
  return readme.slice(start).trim();
}
