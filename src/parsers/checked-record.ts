import type * as z from "zod";
import { InputError } from "../model/problems.js";

/** A record of a system's log, or a refusal that names the first field that is not as the system writes it. */
export function checkedRecord<Shape extends z.ZodType>(
  shape: Shape,
  record: unknown,
  place: string,
  system: string,
): z.output<Shape> {
  const { data, error } = shape.safeParse(record);
  if (!error) return data;
  const field = error.issues[0]!.path.join(".") || "the record";
  throw new InputError(
    place,
    `${field} is missing, or is not as ${system} writes it.`,
    "Restore the file. If it is of a version that wasn't tried, write its scores as tables.",
  );
}
