import { checkLimit, type Limit } from "../model/limits.js";
import { InputError } from "../model/problems.js";
import { baseName, isLitter, join, reasonOf, type Source } from "./source.js";

export const ARCHIVE_NAME = /\.(zip|tar|tar\.gz|tgz)$/i;

/** What to call a run that lies at the root of an archive. */
export function archiveName(fileName: string): string {
  return fileName.replace(ARCHIVE_NAME, "");
}

/** The folder tree that an archive's entry names imply. */
export class ArchiveIndex {
  private readonly tree = new Map<string, { files: Set<string>; folders: Set<string> }>();
  private unpackedSize = 0;

  constructor(
    private readonly label: string,
    private readonly limit: Limit = "unpacked",
  ) {}

  /** Adds an entry and returns its path, or undefined if it is litter. */
  add(entryName: string, isFolder: boolean, size: number): string | undefined {
    this.unpackedSize += size;
    checkLimit(this.limit, this.unpackedSize, this.label);
    const parts = partsOf(entryName);
    if (parts.some(isLitter)) return undefined;
    let path = "";
    for (const [depth, part] of parts.entries()) {
      const folder = this.tree.get(path) ?? { files: new Set(), folders: new Set() };
      this.tree.set(path, folder);
      if (isFolder || depth < parts.length - 1) folder.folders.add(part);
      else folder.files.add(part);
      path = join(path, part);
    }
    return path;
  }

  asSource(reader: Pick<Source, "read" | "close">): Source {
    return {
      name: archiveName(baseName(this.label)),
      onDisk: false,
      label: (path) => join(this.label, path),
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

export function damaged(label: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  return new InputError(
    label,
    `the archive is cut off, damaged or of an unsupported kind (${reasonOf(error)}).`,
    "Download or pack it again, or unpack it and give the folder.",
  );
}
