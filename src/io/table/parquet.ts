import { parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { checkLimit } from "../../model/limits.js";
import { InputError } from "../../model/problems.js";
import { asWritten } from "../float32.js";
import { reasonOf } from "../source.js";
import { readBytes } from "../whole-file.js";
import { cellText, type Form } from "./cell-grid.js";

/** A row is a record, counted from 1. One row group is unpacked at a time. */
export const parquet: Form = (source, path) => {
  const label = source.label(path);
  const guarded = async <T>(step: () => T | Promise<T>): Promise<T> => {
    try {
      return await step();
    } catch (error) {
      const problem = `it is cut off or is not Parquet (${reasonOf(error)}).`;
      throw new InputError(label, problem, "Restore it, or save the table again.");
    }
  };
  return {
    label,
    async open(_warn, use) {
      const file = Uint8Array.from(await readBytes(source, path)).buffer;
      const metadata = await guarded(() => parquetMetadata(file));
      checkLimit("rows", Number(metadata.num_rows), label);
      for (const group of metadata.row_groups)
        checkLimit("wholeFile", Number(group.total_byte_size), label);
      const columns = (await guarded(() => parquetSchema(metadata))).children.map(
        (child) => child.element,
      );
      const text = (value: unknown, column: number, row: number): string =>
        cellText(
          columns[column]!.type === "FLOAT" && typeof value === "number" ? asWritten(value) : value,
          label,
          row,
        );
      await use([
        {
          rows: [{ cells: columns.map((column) => column.name), number: 0 }],
          decimalComma: false,
          async each(onRow) {
            let number = 0;
            for (const group of metadata.row_groups) {
              let rows: unknown[][] = [];
              const range = { rowStart: number, rowEnd: number + Number(group.num_rows) };
              const onComplete = (all: unknown[][]): void => void (rows = all);
              await guarded(() =>
                parquetRead({ file, metadata, compressors, onComplete, ...range }),
              );
              for (const row of rows) {
                number++;
                onRow({ cells: row.map((value, i) => text(value, i, number)), number }, true);
              }
            }
          },
        },
      ]);
    },
  };
};
