// Warnings travel with the results, so they must not tell where on a disk the data lay.
import { dirname, isAbsolute, normalize, resolve, sep } from "node:path";

/** Rewrites the absolute paths that it has been told of. A relative path stays as the user wrote it. */
export class ShortPaths {
  private readonly paths = new Set<string>();
  /** Made when first needed, since most inputs draw no warning. */
  private replacements: Map<string, string> | undefined;

  /** Adds an input, or a file that an input names. One that lies inside an earlier path is covered. */
  add(path: string): void {
    if (!isAbsolute(path)) return;
    const tidy = resolve(path);
    if (foldersAbove(tidy).some((folder) => this.paths.has(folder))) return;
    this.paths.add(path);
    this.paths.add(tidy);
    this.replacements = undefined;
  }

  readonly shorten = (text: string): string => {
    this.replacements ??= replacementsFor([...this.paths]);
    let shortened = text;
    for (const [long, short] of this.replacements) {
      if (shortened.includes(long)) shortened = shortened.replace(asWholePath(long), () => short);
    }
    return shortened;
  };
}

/** Each path with its short name, and then each one's folder, for files that lie beside it. */
function replacementsFor(paths: readonly string[]): Map<string, string> {
  const longestFirst = paths.toSorted((a, b) => b.length - a.length);
  const uses = new Map<string, number>();
  for (const ending of [...new Set(paths.map((path) => resolve(path)))].flatMap(endingsOf)) {
    uses.set(ending, (uses.get(ending) ?? 0) + 1);
  }
  const replacements = new Map<string, string>();
  for (const path of longestFirst) {
    const endings = endingsOf(resolve(path));
    replacements.set(path, endings.find((ending) => uses.get(ending) === 1) ?? endings.at(-1)!);
  }
  for (const path of longestFirst) {
    const folder = dirname(normalize(path));
    const isRoot = dirname(folder) === folder;
    if (!isRoot && !replacements.has(folder)) replacements.set(folder, ".");
  }
  return replacements;
}

/** "c", "b/c" and "a/b/c" for "/a/b/c". */
function endingsOf(path: string): string[] {
  const names = path.split(sep).slice(1);
  return names.map((_, index) => names.slice(-index - 1).join("/"));
}

function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}

/** Matches a path where it starts one in a text, and ends with a whole name. */
function asWholePath(path: string): RegExp {
  const escaped = path.replace(/[^\w]/g, (character) => `\\${character}`);
  return new RegExp(`(?<=^|[\\s("'[=])${escaped}(?=$|[\\\\/\\s,:;)"'\\]#]|\\.(?:\\s|$))`, "g");
}
