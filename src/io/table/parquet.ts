import {
  parquetMetadata,
  parquetRead,
  parquetSchema,
  type FileMetaData,
  type SchemaElement,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { distinct, sumBy } from "../../model/collections.js";
import { checkLimit } from "../../model/limits.js";
import { InputError } from "../../model/problems.js";
import { quote } from "../../model/text.js";
import { asWritten } from "../float32.js";
import { isObject, parseJson } from "../json.js";
import { reasonOf } from "../source.js";
import { readBytes } from "../whole-file.js";
import { typedRow, type Form, type Reading, type VisitRow } from "./cell-grid.js";
import { partsIn } from "./parquet-parts.js";

interface ParquetFile {
  label: string;
  content: ArrayBuffer;
  metadata: FileMetaData;
  columns: SchemaElement[];
  /** The columns that are not stored, each with its value in a row of the file, counted from 0. */
  implied: Map<string, (rowIndex: number) => unknown>;
}

/** In Parquet, rows are the records, counted from 1. */
export const parquet: Form = (source, path) => ({
  label: source.label(path),
  async open(_warn, use) {
    const label = source.label(path);
    const file = await openParquet(await readBytes(source, path), label);
    addRangeIndex(file);
    await use([readingOfFiles([file], label)]);
  },
});

/** A folder's rows are counted on from one part to the next. */
export const parquetFolder: Form = (source, folder) => ({
  label: source.label(folder),
  async open(_warn, use) {
    const label = source.label(folder);
    const files: ParquetFile[] = [];
    let size = 0;
    for (const { path, partition } of partsIn(source, folder)) {
      const bytes = await readBytes(source, path);
      size += bytes.length;
      checkLimit("wholeFile", size, label);
      const file = await openParquet(bytes, source.label(path));
      for (const [name, value] of partition) file.implied.set(name, () => value);
      files.push(file);
    }
    if (files.length === 1) addRangeIndex(files[0]!);
    await use([readingOfFiles(files, label)]);
  },
});

async function openParquet(bytes: Buffer, label: string): Promise<ParquetFile> {
  const content = new Uint8Array(bytes).buffer;
  const metadata = await refusingDamage(label, () => parquetMetadata(content));
  for (const group of metadata.row_groups) {
    checkLimit("wholeFile", Number(group.total_byte_size), label);
  }
  const schema = await refusingDamage(label, () => parquetSchema(metadata));
  const columns = schema.children.map((child) => child.element);
  return { label, content, metadata, columns, implied: new Map() };
}

/** pandas stores an index of evenly spaced numbers only as a note of where it starts and stops. */
function addRangeIndex({ label, metadata, implied }: ParquetFile): void {
  const note = metadata.key_value_metadata?.find(({ key }) => key === "pandas")?.value;
  const pandas = parseJson(note ?? "", label);
  if (!isObject(pandas) || !Array.isArray(pandas.index_columns)) return;
  for (const { name, start, stop, step } of pandas.index_columns.filter(isObject)) {
    if (typeof start !== "number" || typeof stop !== "number" || typeof step !== "number") continue;
    // Arrow keeps the note when it filters a table, and it then no longer fits the rows.
    if (Math.ceil((stop - start) / step) !== Number(metadata.num_rows)) continue;
    implied.set(typeof name === "string" ? name : "", (rowIndex) => start + rowIndex * step);
  }
}

function readingOfFiles(files: ParquetFile[], label: string): Reading {
  const rows = sumBy(files, ({ metadata }) => Number(metadata.num_rows));
  checkLimit("rows", rows, label);
  const headers = distinct(
    files.flatMap(({ columns, implied }) => [
      ...implied.keys(),
      ...columns.map(({ name }) => name),
    ]),
  );
  return {
    rows: [typedRow(headers, label, 0)],
    decimalComma: false,
    typed: true,
    mostCells: rows * headers.length,
    each: (onRow) => readRows(files, headers, label, onRow),
  };
}

/** One row group is unpacked at a time. */
async function readRows(
  files: ParquetFile[],
  headers: string[],
  label: string,
  onRow: VisitRow,
): Promise<void> {
  let number = 0;
  for (const file of files) {
    const getters = headers.map((header) => getterOf(file, header));
    let rowIndex = 0;
    for (const group of file.metadata.row_groups) {
      for (const stored of await unpackRows(file, rowIndex, rowIndex + Number(group.num_rows))) {
        const values = getters.map((get) => get(stored, rowIndex));
        rowIndex++;
        number++;
        onRow(typedRow(values, label, number), true);
      }
    }
  }
}

/** The parts of a table needn't have the same columns, nor have them in the same order. */
function getterOf(
  { label, columns, implied }: ParquetFile,
  header: string,
): (stored: unknown[], rowIndex: number) => unknown {
  const index = columns.findIndex(({ name }) => name === header);
  if (index < 0) return (_, rowIndex) => implied.get(header)?.(rowIndex);
  if (index !== columns.findLastIndex(({ name }) => name === header)) {
    const problem = `two columns have the header ${quote(header)}.`;
    throw new InputError(label, problem, "Rename or delete one of them.");
  }
  if (columns[index]!.type !== "FLOAT") return (stored) => stored[index];
  return (stored) => (typeof stored[index] === "number" ? asWritten(stored[index]) : stored[index]);
}

async function unpackRows(
  { label, content, metadata }: ParquetFile,
  rowStart: number,
  rowEnd: number,
): Promise<unknown[][]> {
  let rows: unknown[][] = [];
  const onComplete = (unpacked: unknown[][]): void => {
    rows = unpacked;
  };
  await refusingDamage(label, () =>
    parquetRead({ file: content, metadata, compressors, rowStart, rowEnd, onComplete }),
  );
  return rows;
}

/** Turns whatever the library throws into a refusal of the file. */
async function refusingDamage<T>(label: string, libraryCall: () => T | Promise<T>): Promise<T> {
  try {
    return await libraryCall();
  } catch (error) {
    const problem = `it is cut off or is not Parquet (${reasonOf(error)}).`;
    throw new InputError(label, problem, "Restore it, or save the table again.");
  }
}
