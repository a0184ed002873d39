// Arrow, pandas and Spark write a table as a folder of parts, in subfolders such as agent=a1.
import { checkLimit } from "../../model/limits.js";
import { InputError } from "../../model/problems.js";
import { compareNaturally } from "../../model/text.js";
import { join, type Listing, type Source } from "../source.js";

export interface Part {
  path: string;
  /** The columns that the folders above it stand for, each with its value. */
  partition: [string, string | undefined][];
}

const PARTITION = /^([^=]+)=(.*)$/;
const NO_VALUE = "__HIVE_DEFAULT_PARTITION__";
const PART_NAME = /\.parquet$/i;

/** Whether a folder's contents, all the way down to a first file, are laid out as such a table. */
export function holdsParts(source: Source, folder: string): boolean {
  const { files, folders } = contentsOf(source, folder);
  if (!files.every((name) => PART_NAME.test(name))) return false;
  if (!folders.every((name) => PARTITION.test(name))) return false;
  if (files.length > 0) return true;
  return folders.length > 0 && holdsParts(source, join(folder, folders[0]!));
}

/** Every file counts as a part, so that one in another form is refused and not passed over. */
export function partsIn(source: Source, folder: string, partition: Part["partition"] = []): Part[] {
  checkLimit("nesting", partition.length, source.label(folder));
  const { files, folders } = contentsOf(source, folder);
  const nested = folders.flatMap((name) => {
    const path = join(folder, name);
    return partsIn(source, path, [...partition, partitionOf(name, source.label(path))]);
  });
  return [...files.map((name) => ({ path: join(folder, name), partition })), ...nested];
}

/** As in Arrow, names such as _SUCCESS and .part-0.crc are no data. */
function contentsOf(source: Source, folder: string): Listing {
  const { files, folders } = source.list(folder);
  const isData = (name: string): boolean => !/^[._]/.test(name);
  return {
    files: files.filter(isData).sort(compareNaturally),
    folders: folders.filter((name) => isData(name) || PARTITION.test(name)).sort(compareNaturally),
  };
}

function partitionOf(folderName: string, label: string): [string, string | undefined] {
  const [, name, value] = PARTITION.exec(folderName) ?? [];
  if (name === undefined || value === undefined) {
    throw new InputError(
      label,
      "this folder's name doesn't say which column it stands for.",
      "Write the table with Hive partitions, as in agent=a1, or as one file.",
    );
  }
  return [unescaped(name), value === NO_VALUE ? undefined : unescaped(value)];
}

/** Some writers leave a name as it is, and a percent sign in it then escapes nothing. */
function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
