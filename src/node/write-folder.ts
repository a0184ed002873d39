import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isWithin } from "../io/routes.js";
import { reasonOf } from "../io/source.js";
import { InputError } from "../model/problems.js";
import { quote } from "../model/text.js";
import { brokenLink, isBrokenLink } from "./bad-paths.js";
import { checkNotWrittenSince, isTaken, lostTo, stagedIn, stampOf, swap } from "./folder-swap.js";
import {
  hashOfFile,
  MANIFEST,
  manifestText,
  OUR_PATH,
  readManifest,
  type Manifest,
} from "./manifest.js";
import { clearAbandoned, makeStaging } from "./staging.js";

type Content = string | Uint8Array | Iterable<string>;

/** Each path with its content, whole or in pieces. No path comes from an input. */
export type Files = Map<string, Content>;

/** Runs a write that must not stop halfway. The command gives one that holds off interrupts. */
type AroundWrite = (write: () => void) => void;

/** Refuses a folder that is a file or lies inside an input. It is cheap enough to precede any work. */
export function checkOutput(out: string, inputs: readonly string[]): void {
  if (isBrokenLink(out)) throw brokenLink(out);
  if (out === "" || (existsSync(out) && !statSync(out).isDirectory())) {
    throw new InputError(
      out || "--out",
      "this is not a folder.",
      "Choose a folder for the output.",
    );
  }
  checkOutsideInputs(out, inputs);
}

export function checkOutsideInputs(out: string, inputs: readonly string[]): void {
  const input = inputs.find(
    (path) => existsSync(path) && isWithin(withoutLinks(path), withoutLinks(out)),
  );
  if (input === undefined) return;
  throw new InputError(
    out,
    `this lies inside the input ${input}, and inputs are never written to.`,
    "Choose a folder outside it.",
  );
}

/**
 * Writes a folder whole or not at all: everything is staged first, and then moved into place.
 * Only files that the tool wrote, and that nobody has changed since, are replaced or removed.
 */
export function writeFolder(
  out: string,
  files: Files,
  inputs: readonly string[] = [],
  aroundWrite: AroundWrite = (write) => write(),
): void {
  checkOutput(out, inputs);
  const stamp = stampOf(out);
  try {
    aroundWrite(() => stageAndMove(out, files, inputs, stamp));
  } catch (error) {
    const isFromDisk = error instanceof Error && "syscall" in error;
    if (!isFromDisk) throw error;
    throw new InputError(
      out,
      `it can't be written (${reasonOf(error)}), and was left as it was.`,
      "Check the permissions and the free space, or choose another folder.",
    );
  }
}

function stageAndMove(
  out: string,
  files: Files,
  inputs: readonly string[],
  stamp: string | undefined,
): void {
  const isNew = !existsSync(out);
  // Staging beside or inside the output keeps both on one disk, where a move is only a rename.
  const stagingParent = isNew ? dirname(resolve(out)) : out;
  mkdirSync(stagingParent, { recursive: true });
  clearAbandoned(stagingParent);
  const staging = makeStaging(stagingParent);
  try {
    const manifest = stage(stagedIn(staging), files);
    if (isNew) {
      renameToNew(stagedIn(staging), out);
      return;
    }
    swap(out, staging, (wasMended) => {
      if (!wasMended) checkNotWrittenSince(stamp, out);
      return replaceable(out, manifest, inputs);
    });
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

function renameToNew(staged: string, out: string): void {
  try {
    renameSync(staged, out);
  } catch (error) {
    throw isTaken(error) ? lostTo(out) : error;
  }
}

/** Writes the files and their manifest into a folder that nobody else uses. */
function stage(folder: string, files: Files): Manifest {
  const manifest: Manifest = new Map();
  for (const [path, content] of files) {
    if (!OUR_PATH.test(path)) {
      throw new InputError(
        quote(path),
        "no file of a report can have this name.",
        "Give figures ids of lower-case letters, digits and hyphens.",
      );
    }
    const file = join(folder, path);
    writeContent(file, content);
    manifest.set(path, hashOfFile(file)!);
  }
  writeContent(join(folder, MANIFEST), manifestText(manifest));
  return manifest;
}

function writeContent(file: string, content: Content): void {
  const isWhole = typeof content === "string" || content instanceof Uint8Array;
  const pieces = isWhole ? [content] : content;
  mkdirSync(dirname(file), { recursive: true });
  const descriptor = openSync(file, "wx");
  try {
    for (const piece of pieces) appendFileSync(descriptor, piece);
  } finally {
    closeSync(descriptor);
  }
}

/** The files that make way: those about to be written again, and an earlier output's leftovers. */
function replaceable(out: string, incoming: Manifest, inputs: readonly string[]): string[] {
  const earlier = readManifest(out);
  const inputPaths = inputs.map(withoutLinks);
  const paths: string[] = [];
  for (const path of new Set([...incoming.keys(), ...earlier.keys()])) {
    const file = join(out, path);
    const hash = hashOfFile(file);
    if (inputPaths.some((input) => isWithin(input, withoutLinks(file)))) {
      if (!incoming.has(path)) continue;
      throw notReplaced(file, "it belongs to an input", "Choose another folder.");
    }
    if (hash === undefined) continue;
    if (hash === earlier.get(path) || hash === incoming.get(path)) {
      paths.push(path);
    } else if (incoming.has(path)) {
      const reason = earlier.has(path) ? "it has been edited" : "the tool didn't write it";
      throw notReplaced(file, reason, "Move or delete it, or choose another folder.");
    }
  }
  return paths;
}

function notReplaced(file: string, reason: string, cure: string): InputError {
  return new InputError(file, `${reason}, so it won't be replaced. Nothing was written.`, cure);
}

/** The absolute path, with links resolved as far as it exists. */
function withoutLinks(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync(absolute);
  return dirname(absolute) === absolute
    ? absolute
    : join(withoutLinks(dirname(absolute)), basename(absolute));
}
