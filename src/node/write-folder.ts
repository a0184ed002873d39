import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError } from "../model/problems.js";
import { quote } from "../model/text.js";
import { reasonOf } from "../io/source.js";
import {
  hashOf,
  MANIFEST,
  manifestText,
  OUR_PATH,
  readManifest,
  type Manifest,
} from "./manifest.js";

type Content = string | Uint8Array | Iterable<string>;

/** Each path with its content, whole or in pieces. No path comes from an input. */
export type Files = Map<string, Content>;

/** Refuses a folder that is a file or lies inside an input. Cheap, so it is done before any work. */
export function checkOutput(out: string, inputs: readonly string[]): void {
  if (out === "" || (existsSync(out) && !statSync(out).isDirectory())) {
    throw new InputError(
      out || "--out",
      "this is not a folder.",
      "Choose a folder for the output.",
    );
  }
  const input = inputs.find((path) => existsSync(path) && contains(real(path), real(out)));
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
export function writeFolder(out: string, files: Files, inputs: readonly string[] = []): void {
  checkOutput(out, inputs);
  let staging: string | undefined;
  // With a listener, an interrupt no longer ends the process in the middle of this.
  const hold = (): void => {};
  process.on("SIGINT", hold).on("SIGTERM", hold);
  try {
    const isNew = !existsSync(out);
    const home = isNew ? dirname(resolve(out)) : out;
    mkdirSync(home, { recursive: true });
    staging = mkdtempSync(join(home, ".directedness-"));
    const fresh = join(staging, "new");
    const manifest: Manifest = new Map();
    for (const [path, text] of files) {
      if (!OUR_PATH.test(path))
        throw new InputError(
          quote(path),
          "no file of a report can have this name.",
          "Give figures ids of lower-case letters, digits and hyphens.",
        );
      writePieces(join(fresh, path), text);
      manifest.set(path, hashOf(join(fresh, path))!);
    }
    writePieces(join(fresh, MANIFEST), manifestText(manifest));

    if (isNew) renameSync(fresh, out);
    else {
      const outgoing = [...replaceable(out, manifest, inputs), MANIFEST];
      moveAll([
        ...outgoing.map((path): Move => [join(out, path), join(staging!, "old", path)]),
        ...[...files.keys(), MANIFEST].map((path): Move => [join(fresh, path), join(out, path)]),
      ]);
    }
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new InputError(
      out,
      `it can't be written (${reasonOf(error)}), and was left as it was.`,
      "Check the permissions and the free space, or choose another folder.",
    );
  } finally {
    if (staging) rmSync(staging, { recursive: true, force: true });
    process.off("SIGINT", hold).off("SIGTERM", hold);
  }
}

function writePieces(file: string, text: Content): void {
  mkdirSync(dirname(file), { recursive: true });
  const descriptor = openSync(file, "wx");
  try {
    for (const piece of typeof text === "string" || text instanceof Uint8Array ? [text] : text)
      appendFileSync(descriptor, piece);
  } finally {
    closeSync(descriptor);
  }
}

/** The files that make way: those about to be written again, and an earlier output's leftovers. */
function replaceable(out: string, incoming: Manifest, inputs: readonly string[]): string[] {
  const earlier = readManifest(out);
  const inputPaths = inputs.map(real);
  return [...new Set([...incoming.keys(), ...earlier.keys()])].filter((path) => {
    const file = join(out, path);
    const hash = hashOf(file);
    const isInput = inputPaths.some((input) => contains(input, real(file)));
    const isOurs = hash !== undefined && [earlier.get(path), incoming.get(path)].includes(hash);
    if (isOurs && !isInput) return true;
    if (!incoming.has(path) || (hash === undefined && !isInput)) return false;
    const what = earlier.has(path) ? "it has been edited" : "the tool didn't write it";
    throw new InputError(
      file,
      `${isInput ? "it belongs to an input" : what}, so it won't be replaced. Nothing was written.`,
      isInput ? "Choose another folder." : "Move or delete it, or choose another folder.",
    );
  });
}

type Move = [from: string, to: string];

/** Undoes the moves made so far if one fails. */
function moveAll(moves: readonly Move[]): void {
  const done: Move[] = [];
  try {
    for (const [from, to] of moves) {
      if (!existsSync(from)) continue;
      mkdirSync(dirname(to), { recursive: true });
      renameSync(from, to);
      done.push([from, to]);
    }
  } catch (error) {
    for (const [from, to] of done.reverse()) renameSync(to, from);
    throw error;
  }
}

/** With links resolved, as far as the path exists. */
function real(path: string): string {
  const full = resolve(path);
  if (existsSync(full)) return realpathSync(full);
  return dirname(full) === full ? full : join(real(dirname(full)), basename(full));
}

function contains(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}
