// Swaps a staged output for the earlier one. One writer does so at a time, and the next one mends a
// swap that a kill cut short.
import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../model/problems.js";
import { MANIFEST, readManifest } from "./manifest.js";
import { isGone, WRITER } from "./staging.js";

/** A writer takes its turn by giving its staging folder this name, which only one can do. */
const TURN = ".directedness-moving";

type Move = [from: string, to: string];

/** Where the new files go in a staging folder. The folder between names their writer. */
export function stagedIn(staging: string): string {
  return join(staging, WRITER, "new");
}

/** Differs whenever the tool has written the folder. */
export function stampOf(out: string): string | undefined {
  const manifest = join(out, MANIFEST);
  if (!existsSync(manifest)) return undefined;
  const { ino, mtimeNs } = lstatSync(manifest, { bigint: true });
  return `${ino} ${mtimeNs}`;
}

export function checkNotWrittenSince(stamp: string | undefined, out: string): void {
  if (stampOf(out) !== stamp) throw lostTo(out);
}

export function lostTo(out: string): InputError {
  return new InputError(
    out,
    "another command wrote to this folder while this one ran, so this one wrote nothing.",
    "Give each its own folder, or run this one again to replace what the other wrote.",
  );
}

/**
 * Moves the staged files into `out`. `outgoing` is asked once no other writer can act, and gives the
 * files that make way. It is told whether an earlier swap had to be mended first.
 */
export function swap(
  out: string,
  staging: string,
  outgoing: (wasMended: boolean) => string[],
): void {
  const wasMended = mendCutSwap(out, staging);
  const turn = join(out, TURN);
  try {
    renameSync(staging, turn);
  } catch (error) {
    throw isTaken(error) ? lostTo(out) : error;
  }
  try {
    const staged = stagedIn(turn);
    moveAll([
      ...movesOf([...outgoing(wasMended), MANIFEST], out, join(turn, WRITER, "old")),
      ...movesOf([...readManifest(staged).keys(), MANIFEST], staged, out),
    ]);
  } finally {
    renameSync(turn, staging);
  }
}

/** Whether a folder couldn't be renamed because another already has the name. */
export function isTaken(error: unknown): boolean {
  const { code, dest } = error as NodeJS.ErrnoException & { dest: string };
  // Windows calls this a lack of permission.
  return code === "ENOTEMPTY" || code === "EEXIST" || (code === "EPERM" && existsSync(dest));
}

/**
 * Finishes or undoes a swap that a kill cut short, and returns whether there was one. The manifests
 * move last, and so show how far it got.
 */
function mendCutSwap(out: string, staging: string): boolean {
  const turn = join(out, TURN);
  if (!takeOver(turn)) return false;
  const staged = stagedIn(turn);
  const hadBegunToBringIn = !existsSync(join(out, MANIFEST));
  if (hadBegunToBringIn) {
    moveMissing([...readManifest(staged).keys(), MANIFEST], staged, out);
  } else if (existsSync(join(staged, MANIFEST))) {
    moveMissing([...readManifest(out).keys()], join(turn, WRITER, "old"), out);
  }
  const remains = join(staging, "remains");
  renameSync(turn, remains);
  rmSync(remains, { recursive: true });
  return true;
}

/** Takes the turn of a writer that has ended. Of several that try, the rename lets only one. */
function takeOver(turn: string): boolean {
  try {
    const [holder] = readdirSync(turn);
    if (holder === undefined || !isGone(holder, turn)) return false;
    renameSync(join(turn, holder), join(turn, WRITER));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return false;
    throw error;
  }
}

function moveMissing(paths: readonly string[], fromFolder: string, toFolder: string): void {
  moveAll(movesOf(paths, fromFolder, toFolder).filter(([, to]) => !existsSync(to)));
}

function movesOf(paths: readonly string[], fromFolder: string, toFolder: string): Move[] {
  return paths.map((path) => [join(fromFolder, path), join(toFolder, path)]);
}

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
