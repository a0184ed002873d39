// Finds the records that `record.ts` has made.
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { folder, ROOT } from "../support/files.js";
import { readJson, type Offered } from "./surface.js";

export const FIXTURES = join(ROOT, "tests/fixtures");
export const RELEASES = readdirSync(FIXTURES).filter((name) => name.startsWith("release-"));

export const offeredBy = (release: string) => readJson<Offered>(FIXTURES, release, "offered.json");

/** A copy of a release's files that a test may write in. */
export function copyOfFiles(release: string): string {
  const copy = folder();
  cpSync(join(FIXTURES, release, "files"), copy, { recursive: true });
  return copy;
}
