import * as z from "zod";
import { FIGURE_ID, type FigureSettings } from "../model/figure-settings.js";
import { mapping, names, text, wholeNumberFrom } from "../model/schema.js";
import { colours, labels, reportStyle } from "./style-schema.js";

const width = z.union([z.enum(["single", "double"]), z.number().min(60).max(600)], {
  error: "Give single, double, or millimetres from 60 to 600.",
});

export const figureSettings = mapping({
  id: z.string({ error: "Give lower-case letters, digits and hyphens." }).regex(FIGURE_ID),
  title: text.optional(),
  caption: text.optional(),
  panels: names.optional(),
  width: width.optional(),
  height: z.number({ error: "Give millimetres, from 15 to 600." }).min(15).max(600).optional(),
  columns: wholeNumberFrom(1, 6).optional(),
  fontSize: reportStyle.shape.fontSize,
  colour: text.optional(),
  facet: text.optional(),
  labels: labels.optional(),
  order: names.optional(),
  colours: colours.optional(),
  revision: text.optional(),
  run: text.optional(),
}) satisfies z.ZodType<FigureSettings>;
