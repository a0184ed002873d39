// A small DGM run, written as DGM writes one.
import { gzipSync } from "node:zlib";
import { pack } from "tar-stream";
import { ZipFile } from "yazl";
import type { Tree } from "./files.js";

/** The id of a SWE-bench task. The first three are in one repository, and the rest in another. */
export const swe = (n: number) => (n <= 3 ? `django__django-${n}` : `sympy__sympy-${n}`);

/** An agent's `overall_performance`, from the numbers of its tasks. */
export function performance(resolved, unresolved, empty = [], errors = 0, id = swe) {
  return {
    total_submitted_instances: resolved.length + unresolved.length + empty.length + errors,
    total_resolved_ids: resolved.map(id),
    total_unresolved_ids: unresolved.map(id),
    total_emptypatch_ids: empty.map(id),
  };
}

/** The text of an agent's metadata.json. */
export const node = (parent, entry, overall, rest = {}) =>
  JSON.stringify({ parent_commit: parent, entry, overall_performance: overall, ...rest }, null, 4);

/** The text of one generation in dgm_metadata.jsonl. */
export const record = (generation, entries, children, compiled = children) =>
  `${JSON.stringify({ generation, selfimprove_entries: entries, children, children_compiled: compiled }, null, 2)}\n`;

export const RECORDS = [
  // The children finished in the other order than their entries.
  record(
    0,
    [
      ["initial", swe(1)],
      ["initial", swe(4)],
    ],
    ["b", "a"],
  ),
  // The attempt on task 3 crashed, and left no child.
  record(
    1,
    [
      ["a", swe(3)],
      ["a", "solve_empty_patches"],
      ["b", swe(2)],
    ],
    ["c", "d"],
    ["c"],
  ),
];

export const RUN: Tree = {
  "dgm_metadata.jsonl": RECORDS.join(""),
  "initial/metadata.json": node(undefined, undefined, performance([7, 8], [1, 2, 3, 4, 5], [6])),
  "a/metadata.json": node("initial", swe(1), performance([1, 2, 6, 7], [3, 4, 5, 8])),
  "b/metadata.json": node("initial", swe(4), performance([3, 7, 8], [1, 2, 4], [], 1)),
  "c/metadata.json": node("a", "solve_empty_patches", performance([1, 2, 3], [4, 5, 6, 7, 8])),
  "d/metadata.json": node("b", swe(2), null),
};

/** A run of one attempt. */
export const oneAttempt = (entry, parent, child, childRest = {}, parentRest = {}): Tree => ({
  "dgm_metadata.jsonl": record(0, [["initial", entry]], ["a"]),
  "initial/metadata.json": node(undefined, undefined, parent, parentRest),
  "a/metadata.json": node("initial", entry, child, childRest),
});

async function collect(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return Buffer.concat(chunks);
}

export function zipOf(tree: Tree, compress = true) {
  const zip = new ZipFile();
  for (const [path, text] of Object.entries(tree)) {
    zip.addBuffer(Buffer.from(text), path, { compress });
  }
  zip.end();
  return collect(zip.outputStream);
}

export async function tarGzOf(tree: Tree, hardLinks: Record<string, string> = {}) {
  const tar = pack();
  for (const [name, text] of Object.entries(tree)) tar.entry({ name }, Buffer.from(text));
  for (const [name, linkname] of Object.entries(hardLinks)) {
    tar.entry({ name, type: "link", linkname });
  }
  tar.finalize();
  return gzipSync(await collect(tar));
}
