// A bundle's zip ends with the hash of all that comes before, which shows that the tool wrote it.
import { createHash } from "node:crypto";
import {
  appendFileSync,
  copyFileSync,
  lstatSync,
  mkdirSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { reasonOf } from "../io/source.js";
import { InputError } from "../model/problems.js";
import { chunksOf } from "./folder-source.js";
import { packZip } from "./pack.js";
import { clearAbandoned, makeStaging } from "./staging.js";
import { checkOutsideInputs } from "./write-folder.js";

const SEAL_DIGITS = 64;

export async function packSealed(folder: string, zip: string): Promise<void> {
  await packZip(folder, zip, `directedness bundle ${"0".repeat(SEAL_DIGITS)}`);
  const { hash } = sealOf(zip);
  truncateSync(zip, statSync(zip).size - SEAL_DIGITS);
  appendFileSync(zip, hash);
}

/** Refuses all but a new name, or a bundle that nobody has changed. */
export function checkBundleOutput(out: string, inputs: readonly string[]): void {
  if (!/\.zip$/i.test(out)) {
    throw new InputError(out || "--out", "a bundle is a zip.", "Give a name that ends in .zip.");
  }
  checkOutsideInputs(out, inputs);
  const stats = writing(out, () => lstatSync(out, { throwIfNoEntry: false }));
  if (!stats) return;
  const seal = stats.isFile() ? sealOf(out) : undefined;
  if (seal && seal.hash === seal.stated) return;
  throw new InputError(
    out,
    "it is no bundle as the tool wrote it, so it won't be replaced. Nothing was written.",
    "Move or delete it, or choose another name.",
  );
}

/** Moves a finished zip into place, whole or not at all. */
export function deliverBundle(zip: string, out: string, inputs: readonly string[]): void {
  checkBundleOutput(out, inputs);
  writing(out, () => {
    const parent = dirname(resolve(out));
    mkdirSync(parent, { recursive: true });
    clearAbandoned(parent);
    const staging = makeStaging(parent);
    try {
      copyFileSync(zip, join(staging, "new"));
      renameSync(join(staging, "new"), out);
    } finally {
      rmSync(staging, { recursive: true, force: true });
    }
  });
}

function writing<Result>(out: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw new InputError(
      out,
      `it can't be written (${reasonOf(error)}).`,
      "Check the permissions and the free space, or choose another name.",
    );
  }
}

function sealOf(zip: string): { hash: string; stated: string } {
  const hash = createHash("sha256");
  let tail = Buffer.alloc(0);
  for (const chunk of chunksOf(zip)) {
    const bytes = Buffer.concat([tail, chunk]);
    hash.update(bytes.subarray(0, -SEAL_DIGITS));
    tail = bytes.subarray(-SEAL_DIGITS);
  }
  return { hash: hash.digest("hex"), stated: tail.toString("latin1") };
}
