import type { Source } from "../../io/source.js";
import { tableAt } from "../../io/table/table-forms.js";
import type { InputError } from "../../model/problems.js";
import { readEpisodeTable } from "./episode-table.js";
import { originOf } from "./path-names.js";
import type { StreamContext } from "./stream-context.js";

/** Reads a file as a table of a stream. If it is none, the reason is returned. */
export function readStreamTable(
  source: Source,
  path: string,
  context: StreamContext,
): Promise<InputError | undefined> {
  return readEpisodeTable(tableAt(source, path), originOf(source, path), context);
}
