// Lists the names that a build offers. `record.ts` stores a release's lists, and the tests make the
// same lists from this build.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";

/** Names, grouped by what holds them: a command's flags, or the keys of an object at some path. */
export type Names = Record<string, string[]>;

/** Runs a build's command in a folder. */
export type Command = (
  args: string[],
  cwd: string,
) => { status: number | null; stdout: string; stderr: string };

/** The file names and LaTeX macro keys in an output folder. */
export interface FolderNames {
  files: Names;
  macros: Names;
}

/** What one use of the command gave. */
export interface Use extends FolderNames {
  args: string[];
  exitCode: number | null;
  keys: Names;
}

/** A release's `offered.json`. */
export interface Offered {
  version: string;
  package: Names;
  /** Each export, with the properties of a type. Those that exist at run time are also in `values`. */
  exports: Names;
  values: string[];
  flags: Names;
  schemas: Record<string, Names>;
  planHash: string;
  /** Of the numbers in `claims.yaml`, in order. */
  verdicts: string[];
  /** The report that the release drew from its `results.json`. */
  report: FolderNames;
  uses: Use[];
}

type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const readJson = <Value>(...path: string[]): Value =>
  JSON.parse(readFileSync(join(...path), "utf8")) as Value;

function addName(names: Names, holder: string, name: string): void {
  const known = names[holder] ?? [];
  if (!known.includes(name)) names[holder] = [...known, name];
}

/** The names that were offered and are gone. Additions don't count. */
export function lost(offered: Names, present: Names): string[] {
  return Object.entries(offered).flatMap(([holder, names]) => {
    const kept = present[holder];
    if (kept === undefined) return [holder];
    return names.filter((name) => !kept.includes(name)).map((name) => `${holder}: ${name}`);
  });
}

/** The package's commands, its export paths, and the files that those paths reach. */
export function packageNames(root: string): Names {
  const manifest = readJson<{ bin: JsonObject; exports: JsonObject }>(root, "package.json");
  return {
    bin: Object.keys(manifest.bin),
    exports: Object.keys(manifest.exports),
    data: readdirSync(join(root, "data")).sort(),
    schemas: readdirSync(join(root, "schemas")).sort(),
  };
}

/** The entries under a heading of `--help`, each joined into one line. */
function helpEntries(help: string, heading: string): string[] {
  const section = help.split(`\n${heading}:\n`)[1]?.split("\n\n")[0] ?? "";
  const entries = section.split(/^ {2}(?=\S)/m).slice(1);
  return entries.map((entry) => entry.replace(/\s*\n\s*/g, " "));
}

export function commandsIn(help: string): string[] {
  return helpEntries(help, "Commands").map((entry) => entry.split(" ")[0]!);
}

/** Each way to write a flag: `--json` alone, `--seed VALUE`, or `--errors omit` for a choice. */
export function flagsIn(help: string): string[] {
  return helpEntries(help, "Options").flatMap((entry) => {
    const usage = entry.split("  ")[0]!;
    const flags = usage.match(/(?<!\S)--?[\w-]+/g) ?? [];
    if (!usage.includes("<")) return flags;
    const listed = /\(choices: ((?:"[^"]*"(?:, )?)+)/.exec(entry)?.[1];
    const values = listed?.match(/[^", ]+/g) ?? [];
    return flags.flatMap((flag) => ["VALUE", ...values].map((value) => `${flag} ${value}`));
  });
}

/** The keys at every path. A list's items share a path, but for analyses of different kinds. */
export function keysIn(value: unknown, path = "$", names: Names = {}): Names {
  if (Array.isArray(value)) {
    for (const item of value as unknown[]) {
      const kind = path.endsWith(".analyses") && isObject(item) ? String(item.kind) : "";
      keysIn(item, `${path}[${kind}]`, names);
    }
  } else if (isObject(value)) {
    for (const [key, part] of Object.entries(value)) {
      addName(names, path, key);
      keysIn(part, `${path}.${key}`, names);
    }
  }
  return names;
}

interface Schema {
  $ref?: string;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  items?: Schema | Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
}

function definitionOf(root: Schema, reference: string): Schema {
  let definition: unknown = root;
  for (const key of reference.split("/").slice(1)) {
    definition = (definition as JsonObject)[decodeURIComponent(key)];
  }
  return definition as Schema;
}

/** The keys that a JSON Schema allows at every path, which include those that few inputs give. */
export function keysAllowedBy(root: Schema): Names {
  const names: Names = {};
  const visit = (schema: Schema, path: string, followed: string[]): void => {
    // A formula holds formulas, so a reference is followed once on the way down.
    if (schema.$ref !== undefined && !followed.includes(schema.$ref)) {
      visit(definitionOf(root, schema.$ref), path, [...followed, schema.$ref]);
    }
    for (const form of [schema.anyOf, schema.oneOf, schema.allOf].flatMap((forms) => forms ?? [])) {
      visit(form, path, followed);
    }
    for (const item of [schema.items ?? []].flat()) visit(item, `${path}[]`, followed);
    if (schema.additionalProperties) visit(schema.additionalProperties, `${path}.*`, followed);
    for (const [key, property] of Object.entries(schema.properties ?? {})) {
      addName(names, path, key);
      visit(property, `${path}.${key}`, followed);
    }
  };
  visit(root, "$", []);
  return names;
}

/** Groups paths by all that comes before their last slash. */
function byFolder(paths: string[]): Names {
  const names: Names = {};
  for (const path of paths) {
    const slash = path.lastIndexOf("/");
    addName(names, path.slice(0, slash + 1) || "./", path.slice(slash + 1));
  }
  return names;
}

export function namesInFolder(folder: string): FolderNames {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"));
  const macrosFile = join(folder, "macros.tex");
  const latex = existsSync(macrosFile) ? readFileSync(macrosFile, "utf8") : "";
  const macros = latex.match(/(?<=^\\defineresult\{)[^}]+|(?<=^\\gdef)\\\w+/gm) ?? [];
  return { files: byFolder(files.sort()), macros: byFolder(macros) };
}

/** Runs the command, and lists the keys that it printed and what it wrote to a folder in `out/`. */
export function observeUse(command: Command, args: string[], cwd: string): Use {
  const { status, stdout, stderr } = command(args, cwd);
  if (status !== 0 && status !== 1) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  const folder = args.find((arg) => arg.startsWith("out/"));
  const written = folder ? namesInFolder(join(cwd, folder)) : { files: {}, macros: {} };
  const keys = args.includes("--json") ? keysIn(JSON.parse(stdout)) : {};
  return { args, exitCode: status, keys, ...written };
}

/**
 * The recorded keys that must still be there. A reason under `absent` may go once its value is given,
 * and a list of warnings may be empty.
 */
export function stillOwed(recorded: Names, present: Names): Names {
  const owed = { ...recorded };
  for (const [holder, names] of Object.entries(recorded)) {
    if (!holder.endsWith(".absent")) continue;
    const parent = holder.slice(0, -".absent".length);
    owed[holder] = names.filter((name) => !present[parent]?.includes(name));
    if (owed[holder].length > 0) continue;
    delete owed[holder];
    owed[parent] = owed[parent].filter((name) => name !== "absent");
  }
  if (!present["$.warnings[]"]) delete owed["$.warnings[]"];
  return owed;
}
