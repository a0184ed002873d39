// A run's files by their own names, whether they lie in its folder or are wrapped in its export.
import * as z from "zod";
import { readText } from "../../io/decode.js";
import { notJson, parseJson } from "../../io/json.js";
import { baseName, join, parentOf, type Listing, type Source } from "../../io/source.js";
import type { Warn } from "../../model/problems.js";
import { checkedRecord } from "../checked-record.js";
import type { CapEvolveSite } from "./run-sites.js";

export const SYSTEM = "cap-evolve";

export interface RunFile {
  text: string;
  place: string;
}

const wrapper = z.object({ text: z.string(), truncated: z.boolean().optional() });

export class RunFiles {
  private readonly listings = new Map<string, Listing>();

  constructor(
    readonly site: CapEvolveSite,
    readonly source: Source,
    readonly warn: Warn,
  ) {}

  get place(): string {
    return this.source.label(this.site.folder ?? `${this.site.exported}.json`);
  }

  /** What a folder inside the run's own folder holds. It is empty if there is no such folder. */
  list(folder: string): Listing {
    let path = this.site.folder;
    for (const name of folder.split("/").filter((part) => part !== "")) {
      const exists = path !== undefined && this.listing(path).folders.includes(name);
      path = exists ? join(path!, name) : undefined;
    }
    return path === undefined ? { files: [], folders: [] } : this.listing(path);
  }

  /** Those of these files that the run has, by name. */
  async read(names: readonly string[]): Promise<Map<string, RunFile>> {
    const isInFolder = (name: string): boolean =>
      this.list(parentOf(name)).files.includes(baseName(name));
    const files = await this.readPaths(
      names.filter(isInFolder).map((name) => [join(this.site.folder!, name), name]),
    );
    const wrapped = await this.readExported(
      names.filter((name) => !files.has(name)),
      (name) => `_file_path_${slugOf(name)}`,
    );
    for (const [name, file] of wrapped) {
      const { text, truncated } = parsed(wrapper, file);
      if (truncated) this.warnOfTruncation(file.place);
      else files.set(name, { text, place: file.place });
    }
    return files;
  }

  /** The export's main file, which holds the graph of candidates. */
  async readMainExport(): Promise<RunFile | undefined> {
    const files = await this.readExported(["main"], () => "");
    return files.get("main");
  }

  /** Files of the export itself. Each key gives what follows the run's name in one. */
  readExported(
    keys: readonly string[],
    suffixOf: (key: string) => string,
  ): Promise<Map<string, RunFile>> {
    const { exported } = this.site;
    if (exported === undefined) return this.readPaths([]);
    const present = new Set(this.listing(parentOf(exported)).files);
    const paths = keys.map((key): [string, string] => [`${exported}${suffixOf(key)}.json`, key]);
    return this.readPaths(paths.filter(([path]) => present.has(baseName(path))));
  }

  private async readPaths(keyed: [path: string, key: string][]): Promise<Map<string, RunFile>> {
    const keys = new Map(keyed);
    const files = new Map<string, RunFile>();
    if (keys.size === 0) return files;
    await this.source.read([...keys.keys()], async (path, bytes) => {
      const place = this.source.label(path);
      files.set(keys.get(path)!, { text: await readText(bytes, place, this.warn), place });
    });
    return files;
  }

  private listing(path: string): Listing {
    if (!this.listings.has(path)) this.listings.set(path, this.source.list(path));
    return this.listings.get(path)!;
  }

  private warnOfTruncation(place: string): void {
    this.warn(
      "incomplete-record",
      "The export cut a file short, so that file was not used. Give the run's own folder.",
      place,
    );
  }
}

/** How the export spells a path inside a file's name. */
export function slugOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]+/g, "_");
}

export function parsed<Shape extends z.ZodType>(shape: Shape, file: RunFile): z.output<Shape> {
  const json = parseJson(file.text, file.place);
  if (json === undefined) throw notJson(file.text, file.place);
  return checkedRecord(shape, json, file.place, SYSTEM);
}
