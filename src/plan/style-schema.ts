import * as z from "zod";
import { COLOUR } from "../model/figure-settings.js";
import { LARGEST_FONT_SIZE, SMALLEST_FONT_SIZE, type ReportStyle } from "../model/report-style.js";
import { mapping, names, numberFrom, oneOf, text } from "../model/schema.js";

const colour = z.string({ error: 'Give a colour in quotes, as in "#0072b2".' }).regex(COLOUR);

export const labels = z.record(z.string(), text, { error: "Give names, each with its label." });

export const colours = z.record(z.string(), colour, {
  error: "Give series, each with its colour.",
});

export const reportStyle = mapping({
  numbering: oneOf(["appearance", "paper"]).optional(),
  labels: labels.optional(),
  order: names.optional(),
  colours: colours.optional(),
  fontSize: numberFrom(SMALLEST_FONT_SIZE, LARGEST_FONT_SIZE).optional(),
}) satisfies z.ZodType<ReportStyle>;
