import type * as z from "zod";
import { GROUPING, MEASURE, nonViable, requestSchema, where } from "../../engine/request.js";
import { mapping, names, nonEmptyList } from "../../model/schema.js";

export const cellsRequest = requestSchema("cells", {
  ...GROUPING,
  measures: nonEmptyList(mapping(MEASURE)),
  /** The units that are averaged. Each revision is one, if absent. */
  pairedBy: names.optional(),
  /** The keys whose units are not independent. Parent and target, if absent. */
  clusterBy: names.optional(),
  /** Cells that the design leaves empty on purpose. */
  emptyCells: nonEmptyList(where).optional(),
  nonViable,
});

export type CellsRequest = z.input<typeof cellsRequest>;
