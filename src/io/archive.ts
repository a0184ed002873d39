import { basename } from "node:path";
import { checkLimit, type Limit } from "../model/limits.js";
import { InputError } from "../model/problems.js";
import { isLitter, join, reasonOf, type Source } from "./source.js";

export const ARCHIVE_NAME = /\.(zip|tar|tar\.gz|tgz)$/i;

/** The folder tree that an archive's entry names imply. */
export class ArchiveIndex {
  private readonly tree = new Map<string, { files: Set<string>; folders: Set<string> }>();

  private unpacked = 0;

  constructor(
    private readonly file: string,
    private readonly limit: Limit = "unpacked",
  ) {}

  /** Adds an entry and returns its path, or undefined if it is litter. */
  add(entryName: string, isFolder: boolean, size: number): string | undefined {
    checkLimit(this.limit, (this.unpacked += size), this.file);
    const parts = partsOf(entryName);
    if (parts.some(isLitter)) return undefined;
    let path = "";
    for (const [depth, part] of parts.entries()) {
      const folder = this.tree.get(path) ?? { files: new Set(), folders: new Set() };
      this.tree.set(path, folder);
      (isFolder || depth < parts.length - 1 ? folder.folders : folder.files).add(part);
      path = join(path, part);
    }
    return path;
  }

  asSource(reader: Pick<Source, "read" | "close">): Source {
    return {
      name: basename(this.file).replace(ARCHIVE_NAME, ""),
      onDisk: false,
      label: (path) => join(this.file, path),
      list: (path) => {
        const { files = [], folders = [] } = this.tree.get(path) ?? {};
        return { files: [...files].sort(), folders: [...folders].sort() };
      },
      ...reader,
    };
  }
}

export function partsOf(entryName: string): string[] {
  return entryName.split("/").filter((part) => part !== "" && part !== ".");
}

export function damaged(file: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  return new InputError(
    file,
    `the archive is cut off, damaged or of an unsupported kind (${reasonOf(error)}).`,
    "Download or pack it again, or unpack it and give the folder.",
  );
}
