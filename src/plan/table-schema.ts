import * as z from "zod";
import { FIGURE_ID } from "../model/figure-settings.js";
import { switchOption } from "../model/options.js";
import { mapping, names, oneOf, text } from "../model/schema.js";
import type { TableSettings } from "../model/table-settings.js";
import { labels } from "./style-schema.js";

const width = z.union([z.enum(["single", "double"]), z.number().min(60).max(600)], {
  error: "Give single, double, or millimetres from 60 to 600.",
});

export const tableSettings = mapping({
  id: z.string({ error: "Give lower-case letters, digits and hyphens." }).regex(FIGURE_ID),
  from: text.optional(),
  caption: text.optional(),
  notes: z.array(text, { error: "Give a list of sentences, or [] for none." }).optional(),
  columns: names.optional(),
  intervals: oneOf(["apart", "joined"]).optional(),
  across: text.optional(),
  labels: labels.optional(),
  order: names.optional(),
  width: width.optional(),
  long: switchOption,
  bare: switchOption,
}) satisfies z.ZodType<TableSettings>;
