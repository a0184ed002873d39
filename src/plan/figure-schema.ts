import * as z from "zod";
import { COLOUR, FIGURE_ID, type FigureSettings } from "../model/figure-settings.js";
import { mapping, names, text, wholeNumberFrom } from "../model/schema.js";

const width = z.union([z.enum(["single", "double"]), z.number().min(60).max(600)], {
  error: "Give single, double, or millimetres from 60 to 600.",
});

const colour = z.string({ error: 'Give a colour in quotes, as in "#0072b2".' }).regex(COLOUR);

export const figureSettings = mapping({
  id: z.string({ error: "Give lower-case letters, digits and hyphens." }).regex(FIGURE_ID),
  title: text.optional(),
  panels: names.optional(),
  width: width.optional(),
  height: z.number({ error: "Give millimetres, from 15 to 600." }).min(15).max(600).optional(),
  columns: wholeNumberFrom(1, 6).optional(),
  labels: z.record(z.string(), text, { error: "Give names, each with its label." }).optional(),
  order: names.optional(),
  colours: z.record(z.string(), colour, { error: "Give series, each with its colour." }).optional(),
  revision: text.optional(),
  run: text.optional(),
}) satisfies z.ZodType<FigureSettings>;
