import type { InputHash } from "../model/provenance.js";
import { relative, sep } from "node:path";
import { compareText, count, listOf } from "../model/text.js";
import type { Hashes } from "../io/hashed-source.js";
import { sha256 } from "./canonical.js";
import type { Change } from "./changes.js";

const MOST_LISTED = 1000;

export function inputHash(input: string, path: string, hashes: Hashes): InputHash {
  const routes = [...hashes.keys()].map((label) => relative(path, label).split(sep));
  // An archive often wraps its files in one more folder.
  let shared = 0;
  while (
    routes.length > 0 &&
    routes.every((route) => route.length > shared + 1 && route[shared] === routes[0]![shared])
  )
    shared++;
  const files = [...hashes.values()]
    .map((hash, i) => ({ path: routes[i]!.slice(shared).join("/") || "-", sha256: hash }))
    .sort((a, b) => compareText(a.path, b.path));
  const listing = files.map((file) => `${file.sha256}  ${file.path}\n`).join("");
  return {
    input,
    sha256: sha256(listing),
    fileCount: files.length,
    files: files.length > MOST_LISTED ? undefined : files,
  };
}

export const short = (hash: string): string => hash.slice(0, 12);

/** Only inputs that both sides know can have changed. */
export function dataChanges(before: readonly InputHash[], after: readonly InputHash[]): Change[] {
  return after.flatMap((now) => {
    const known = before.filter(({ input }) => input === now.input);
    const [was] = known;
    if (!was || known.some((own) => own.sha256 === now.sha256)) return [];
    const [old, current] = [was, now].map(
      ({ files = [] }) => new Map(files.map((file) => [file.path, file.sha256])),
    );
    const paths = was.files && now.files ? [...new Set([...old!.keys(), ...current!.keys()])] : [];
    const differing = paths
      .filter((path) => old!.get(path) !== current!.get(path) && path !== "-")
      .map((path) => `${path}${!old!.has(path) ? " (new)" : current!.has(path) ? "" : " (gone)"}`);
    const state = (own: InputHash): string =>
      `${short(own.sha256)}, ${count(own.fileCount, "file")}`;
    return {
      kind: "data",
      what: `The data of the input ${now.input} changed${differing.length > 0 ? `: ${listOf(differing)}` : ""}.`,
      before: state(was),
      after: state(now),
    };
  });
}
