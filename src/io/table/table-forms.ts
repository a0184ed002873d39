import type { Source } from "../source.js";
import type { Form, TableFile } from "./cell-grid.js";
import { GZIPPED_TABLE } from "./table-stem.js";

/** The form is told by the file's extension, and anything else is taken for delimited text. */
export function tableAt(source: Source, path: string): TableFile {
  const gzipped = GZIPPED_TABLE.exec(path);
  const extension = (gzipped ?? /\.(\w+)$/.exec(path))?.[1]?.toLowerCase();
  return {
    label: source.label(path),
    async open(warn, use) {
      const form = await loadForm(extension);
      if (!gzipped) return form(source, path).open(warn, use);
      const { gunzipped } = await import("../gzip.js");
      return form(gunzipped(source), path).open(warn, use);
    },
  };
}

/** A folder of Parquet files that are the parts of one table. */
export function datasetAt(source: Source, folder: string): TableFile {
  return {
    label: source.label(folder),
    async open(warn, use) {
      const { parquetFolder } = await import("./parquet.js");
      return parquetFolder(source, folder).open(warn, use);
    },
  };
}

/** A form's library is loaded only when a file needs it. */
async function loadForm(extension: string | undefined): Promise<Form> {
  switch (extension) {
    case "json": {
      const { json } = await import("./json-table.js");
      return json;
    }
    case "jsonl":
    case "ndjson": {
      const { jsonLines } = await import("./json-table.js");
      return jsonLines;
    }
    case "parquet": {
      const { parquet } = await import("./parquet.js");
      return parquet;
    }
    case "xlsx": {
      const { workbook } = await import("./workbook.js");
      return workbook;
    }
    default: {
      const { delimited } = await import("./csv-table.js");
      return delimited;
    }
  }
}
