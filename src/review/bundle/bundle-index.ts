// bundle.json, which says where a bundle holds each part of a study.
import { z } from "zod";
import { InputError } from "../../model/problems.js";

export const INDEX_FILE = "bundle.json";
export const NOTE_FILE = "README.md";
export const REPORT_FOLDER = "report";
/** Holds the data that can't lie where the plan says. */
export const MOVED_INPUTS_FOLDER = "inputs";

/** Every path is inside the bundle, with `/` between its names. */
export interface BundleIndex {
  bundleVersion: 1;
  /** The release that packed it. */
  tool: string;
  plan: string;
  claims: string[];
  /** One for each of the plan's inputs, in order: `null` for one that is simulated. */
  inputs: (string | null)[];
  /** Each path of held-out scores as the plan writes it, with its place in the bundle. */
  heldOut: Record<string, string>;
  /** The files and folders at the bundle's top that hold data. */
  data: string[];
}

const innerPath = z.string().refine(staysInside, "it leads out of the bundle");

const indexSchema = z.object({
  bundleVersion: z.literal(1, "this release reads only version 1"),
  tool: z.string(),
  plan: innerPath,
  claims: z.array(innerPath),
  inputs: z.array(innerPath.nullable()),
  heldOut: z.record(z.string(), innerPath),
  data: z.array(innerPath),
});

export function checkedIndex(json: unknown, file: string): BundleIndex {
  const { data, error } = indexSchema.safeParse(json);
  if (data) return data;
  const { path, message } = error.issues[0]!;
  throw new InputError(
    path.length > 0 ? `${file}, at ${path.join(".")}` : file,
    `${message}.`,
    "Ask for the bundle as the tool wrote it, or upgrade directedness.",
  );
}

function staysInside(path: string): boolean {
  return !/^($|[\\/]|[a-z]:)/i.test(path) && !path.split(/[\\/]/).includes("..");
}
