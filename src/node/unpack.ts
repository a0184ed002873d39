// Copies files out of an archive. Only plain files and folders are made, and only inside the target.
import { createWriteStream, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { join as joinInSource, type Source } from "../io/source.js";
import { InputError } from "../model/problems.js";
import { quote } from "../model/text.js";
import { openInput } from "./open-source.js";

export async function unpackArchive(archive: string, target: string): Promise<void> {
  const { source } = await openInput(archive, () => true);
  try {
    await copyOut(source, makeFolders(source, "", target), target);
  } finally {
    source.close();
  }
}

export function copyOut(source: Source, paths: readonly string[], target: string): Promise<void> {
  return source.read(paths, async (path, bytes) => {
    const file = placeIn(target, path, source);
    mkdirSync(dirname(file), { recursive: true });
    await pipeline(bytes, createWriteStream(file, { flags: "wx" }));
  });
}

/** Makes an archive's folders inside `target`, and returns the paths of the files that belong in them. */
function makeFolders(source: Source, folder: string, target: string): string[] {
  mkdirSync(placeIn(target, folder, source), { recursive: true });
  const { files, folders } = source.list(folder);
  const clash = files.find((name) => folders.includes(name));
  if (clash !== undefined) {
    throw unsafe(source, `${quote(joinInSource(folder, clash))} is both a file and a folder.`);
  }
  return [
    ...files.map((name) => joinInSource(folder, name)),
    ...folders.flatMap((name) => makeFolders(source, joinInSource(folder, name), target)),
  ];
}

export function placeIn(target: string, path: string, source: Source): string {
  if (path.includes("\0")) throw unsafe(source, `no file can be called ${quote(path)}.`);
  if (path.split(/[\\/]/).includes("..")) {
    throw unsafe(source, `its entry ${quote(path)} leads out of the archive.`);
  }
  return join(target, path);
}

function unsafe(source: Source, problem: string): InputError {
  return new InputError(
    source.label(""),
    problem,
    "Don't unpack it. Ask for it to be packed again.",
  );
}
