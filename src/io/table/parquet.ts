import {
  parquetMetadata,
  parquetRead,
  parquetSchema,
  type FileMetaData,
  type SchemaElement,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { checkLimit } from "../../model/limits.js";
import { InputError } from "../../model/problems.js";
import { asWritten } from "../float32.js";
import { reasonOf, type Source } from "../source.js";
import { readBytes } from "../whole-file.js";
import { cellText, type Form, type VisitRow } from "./cell-grid.js";

interface ParquetFile {
  label: string;
  content: ArrayBuffer;
  metadata: FileMetaData;
  columns: SchemaElement[];
}

/** In Parquet, rows are the records, counted from 1. */
export const parquet: Form = (source, path) => ({
  label: source.label(path),
  async open(_warn, use) {
    const file = await openParquet(source, path);
    const header = { cells: file.columns.map((column) => column.name), number: 0 };
    await use([{ rows: [header], decimalComma: false, each: (onRow) => readRows(file, onRow) }]);
  },
});

async function openParquet(source: Source, path: string): Promise<ParquetFile> {
  const label = source.label(path);
  const content = Uint8Array.from(await readBytes(source, path)).buffer;
  const metadata = await refusingDamage(label, () => parquetMetadata(content));
  checkLimit("rows", Number(metadata.num_rows), label);
  for (const group of metadata.row_groups) {
    checkLimit("wholeFile", Number(group.total_byte_size), label);
  }
  const schema = await refusingDamage(label, () => parquetSchema(metadata));
  return { label, content, metadata, columns: schema.children.map((child) => child.element) };
}

/** One row group is unpacked at a time. */
async function readRows(file: ParquetFile, onRow: VisitRow): Promise<void> {
  const { label, metadata, columns } = file;
  let number = 0;
  for (const group of metadata.row_groups) {
    const rows = await unpackRows(file, number, number + Number(group.num_rows));
    for (const values of rows) {
      number++;
      const cells = values.map((value, index) => {
        const isFloat32 = columns[index]!.type === "FLOAT" && typeof value === "number";
        return cellText(isFloat32 ? asWritten(value) : value, label, number);
      });
      onRow({ cells, number }, true);
    }
  }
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
