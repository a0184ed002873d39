import { dgm } from "./dgm/format.js";
import { baseName } from "../io/source.js";
import type { Parser } from "./parser.js";
import { counts, tables } from "./tables/format.js";

const isJson = (path: string): boolean => /\.jsonl?$/.test(path) && !path.includes("/predictions/");

const hgm: Parser = {
  format: "hgm",
  looksLike: "an HGM or MGM run (hgm_metadata.jsonl)",
  recognizes: ({ files }) => files.includes("hgm_metadata.jsonl"),
  wants: isJson,
  ownsFolders: true,
  read: async (...args) => (await import("./hgm/format.js")).readHgm(...args),
};

const hyperagents: Parser = {
  format: "hyperagents",
  looksLike: "a HyperAgents run (archive.jsonl)",
  recognizes: ({ files, folders }) =>
    files.includes("archive.jsonl") && folders.some((name) => name.startsWith("gen_")),
  wants: isJson,
  ownsFolders: true,
  read: async (...args) => (await import("./hyperagents/format.js")).readHyperAgents(...args),
};

const gepa: Parser = {
  format: "gepa",
  looksLike: "a GEPA run (gepa_state.bin)",
  recognizes: ({ files, folders }, inside) =>
    files.includes("gepa_state.bin") ||
    files.includes("run_log.json") ||
    (folders.includes("iterations") && inside("iterations").folders.includes("seed")),
  wants: (path) => baseName(path) === "gepa_state.bin" || isJson(path),
  ownsFolders: true,
  read: async (...args) => (await import("./gepa/format.js")).readGepa(...args),
};

/** The first that recognizes a folder reads it. */
export const PARSERS: readonly Parser[] = [dgm, hgm, hyperagents, tables, gepa, counts];
