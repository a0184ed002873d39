// The directory walk that finds both runs and streams.
import { join, type Listing, type Source } from "../io/source.js";

export interface FolderEntry extends Listing {
  kind: "folder";
  path: string;
}

export interface FileEntry {
  kind: "file";
  path: string;
  /** Whether the user named this very file. If not, the walk came across it. */
  given: boolean;
}

/** A folder or a file in a source. */
export type Entry = FolderEntry | FileEntry;

/** A source that can also answer for the links and archives in it. */
export interface WalkableSource extends Source {
  /** Is the same for all paths that lead to one folder. */
  identify(folder: string): string;
  isBrokenLink(path: string): boolean;
  /** Absent where the source is itself an archive. The caller closes the result. */
  openArchive?(path: string): Promise<WalkableSource>;
}

/** What the user named, opened. */
export interface OpenedInput {
  /** As the user wrote it. */
  path: string;
  source: WalkableSource;
  /** Set where the input is one plain file. The source is then the folder around it. */
  file?: string;
}

/** Handles one folder. Its subfolders are walked only if, and when, it calls `descend`. */
export type FolderVisitor = (at: FolderEntry, descend: () => Promise<void>) => Promise<void>;

/**
 * Visits a source's folders from the root down, each once, but for those that `skips` names. The
 * error of a subfolder goes to `onError`, and the walk goes on unless that throws.
 */
export async function walk(
  source: WalkableSource,
  visit: FolderVisitor,
  onError: (error: unknown) => void,
  skips: (folderName: string) => boolean = () => false,
): Promise<void> {
  // Links can lead back to a folder, as `latest` often does.
  const visited = new Set<string>();

  async function enter(path: string): Promise<void> {
    const { files, folders } = source.list(path);
    const identity = source.identify(path);
    if (visited.has(identity)) return;
    visited.add(identity);
    await visit({ kind: "folder", path, files, folders }, async () => {
      for (const name of folders) {
        if (mayHoldData(name) && !skips(name)) await enter(join(path, name)).catch(onError);
      }
    });
  }

  await enter("");
}

function mayHoldData(folderName: string): boolean {
  return !folderName.startsWith(".") && folderName !== "node_modules";
}
