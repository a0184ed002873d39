import { existsSync } from "node:fs";
import { parseJson } from "../io/json.js";
import { lockFileOf } from "../review/lock.js";
import { verifyLock, type VerifiedLock } from "../review/verify-lock.js";
import { brokenLink, isBrokenLink } from "./bad-paths.js";
import { readTextFile } from "./text-file.js";

/** The lock that lies beside a plan, if there is one. */
export async function readLock(planFile: string): Promise<VerifiedLock | undefined> {
  const file = lockFileOf(planFile);
  if (isBrokenLink(file)) throw brokenLink(file);
  if (!existsSync(file)) return undefined;
  return verifyLock(parseJson(await readTextFile(file), file), file);
}
