// The keys of a plan that say how its report looks: style, figures and tables.
import * as z from "zod";
import { COLOUR, FIGURE_ID, type FigureSettings } from "../model/figure-settings.js";
import { switchOption } from "../model/options.js";
import { LARGEST_FONT_SIZE, SMALLEST_FONT_SIZE, type ReportStyle } from "../model/report-style.js";
import { mapping, names, numberFrom, oneOf, text, wholeNumberFrom } from "../model/schema.js";
import type { TableSettings } from "../model/table-settings.js";

const colour = z.string({ error: 'Give a colour in quotes, as in "#0072b2".' }).regex(COLOUR);

const labels = z.record(z.string(), text, { error: "Give names, each with its label." });

const colours = z.record(z.string(), colour, {
  error: "Give series, each with its colour.",
});

const id = z.string({ error: "Give lower-case letters, digits and hyphens." }).regex(FIGURE_ID);

const width = z.union([z.enum(["single", "double"]), z.number().min(60).max(600)], {
  error: "Give single, double, or millimetres from 60 to 600.",
});

export const reportStyle = mapping({
  numbering: oneOf(["appearance", "paper"]).optional(),
  labels: labels.optional(),
  order: names.optional(),
  colours: colours.optional(),
  fontSize: numberFrom(SMALLEST_FONT_SIZE, LARGEST_FONT_SIZE).optional(),
}) satisfies z.ZodType<ReportStyle>;

export const figureSettings = mapping({
  id,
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

export const tableSettings = mapping({
  id,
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
