// Copies the files that were read of an input, and no others. An archive is packed again without the rest.
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ARCHIVE_NAME } from "../io/archive.js";
import { routeOf } from "../io/routes.js";
import { join as joinInSource, type Source } from "../io/source.js";
import { groupBy } from "../model/collections.js";
import { openFolder } from "./folder-source.js";
import { openInput } from "./open-source.js";
import { packArchive } from "./pack.js";
import { copyOut, placeIn } from "./unpack.js";

/** A file that was read, and where its copy goes. One inside an archive has the archive in both paths. */
export interface Copy {
  from: string;
  to: string;
}

export interface CopyOptions {
  /** A folder for the files of archives. */
  scratch: string;
  /**
   * Folders among the inputs, each with its copy. If given, what lies beside a file that was read
   * gets an empty stand-in, in these and in archives: some readers go by a file's being there.
   */
  standInsFor?: readonly Copy[];
}

/** Returns each copy's path, with a plain file that holds its bytes. */
export async function copyReadFiles(
  copies: readonly Copy[],
  options: CopyOptions,
): Promise<Map<string, string>> {
  const copied = new Map<string, string>();
  const distinctCopies = [...new Map(copies.map((copy) => [copy.to, copy])).values()];
  for (const [to, parts] of groupBy(distinctCopies, (copy) => containerOf(copy).to)) {
    const { from } = containerOf(parts[0]!);
    mkdirSync(dirname(to), { recursive: true });
    if (parts.some((part) => part.from === from)) {
      copyFileSync(from, to);
      copied.set(to, to);
      continue;
    }
    const members = parts.map((part) => routeOf(from, part.from));
    const unpacked = await repack({ from, to }, members, options);
    for (const member of members) copied.set(join(to, member), join(unpacked, member));
  }
  for (const { from, to } of options.standInsFor ?? []) {
    const routes = distinctCopies.map((copy) => routeOf(from, containerOf(copy).from));
    const inside = routes.filter((route) => !route.startsWith("../"));
    addStandIns(openFolder(from), inside, to);
  }
  return copied;
}

/** The file itself, or the archive that holds it. */
function containerOf(copy: Copy): Copy {
  if (existsSync(copy.from) && statSync(copy.from).isFile()) return copy;
  if (dirname(copy.from) === copy.from) return copy;
  return containerOf({ from: dirname(copy.from), to: dirname(copy.to) });
}

/** Returns the folder that the new archive was packed from. */
async function repack(
  { from, to }: Copy,
  members: readonly string[],
  { scratch, standInsFor }: CopyOptions,
): Promise<string> {
  const unpacked = mkdtempSync(join(scratch, "archive-"));
  const { source } = await openInput(from, () => false);
  try {
    await copyOut(source, members, unpacked);
    if (standInsFor) addStandIns(source, members, unpacked);
  } finally {
    source.close();
  }
  await packArchive(unpacked, to);
  return unpacked;
}

function addStandIns(source: Source, readPaths: readonly string[], target: string): void {
  for (const folder of new Set(readPaths.flatMap(foldersAbove))) {
    const place = (name: string): string => placeIn(target, joinInSource(folder, name), source);
    const { files, folders } = source.list(folder);
    for (const name of folders.filter(isVisible)) mkdirSync(place(name), { recursive: true });
    // An empty archive would be opened, and found to be damaged.
    for (const name of files.filter((file) => isVisible(file) && !ARCHIVE_NAME.test(file))) {
      if (!existsSync(place(name))) writeFileSync(place(name), "");
    }
  }
}

function isVisible(name: string): boolean {
  return !name.startsWith(".");
}

/** "", "a" and "a/b" for "a/b/c". */
function foldersAbove(path: string): string[] {
  const names = path.split("/");
  return names.map((_, depth) => names.slice(0, depth).join("/"));
}
