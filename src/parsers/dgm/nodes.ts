import { InputError, type Warn } from "../../model/problems.js";
import { count, listOf, quote } from "../../model/text.js";
import { join, type Source } from "../../io/source.js";
import { readText } from "../../io/decode.js";
import type { Attempt } from "./attempts.js";
import { NODE_FILE, parseNode, type Node } from "./node.js";
import { RECORDS_FILE, type Generation } from "./records.js";

export const ROOT = "initial";

/** The agents' folders in one run: what they hold, and what is missing or left over. */
export class NodeFolders {
  readonly nodes = new Map<string, Node>();
  private readonly folders: ReadonlySet<string>;

  constructor(
    private readonly source: Source,
    private readonly folder: string,
    private readonly warn: Warn,
  ) {
    this.folders = new Set(source.list(folder).folders);
  }

  readonly labelOf = (id: string): string => this.source.label(join(this.folder, id, NODE_FILE));

  /** Reads those of these agents that have a whole file. */
  async load(ids: Iterable<string>): Promise<void> {
    const wanted = [...new Set(ids)].filter((id) => !this.nodes.has(id) && this.hasFile(id));
    const idOf = new Map(wanted.map((id) => [join(this.folder, id, NODE_FILE), id]));
    await this.source.read([...idOf.keys()], async (path, bytes) => {
      const label = this.source.label(path);
      const node = parseNode(await readText(bytes, label, this.warn), label);
      if (node) this.nodes.set(idOf.get(path)!, node);
    });
  }

  checkRoot(): void {
    if (this.nodes.get(ROOT)?.first) return;
    const problem = this.nodes.has(ROOT) ? "has no overall_performance" : this.whyUnread(ROOT);
    throw new InputError(
      this.labelOf(ROOT),
      `the first agent's file ${problem}, and its children can't be compared without it.`,
      "Restore it from the run, or from the DGM checkout that started the run.",
    );
  }

  checkChildren(generations: readonly Generation[]): void {
    for (const child of generations.flatMap((generation) => generation.children)) {
      if (this.nodes.has(child) && this.nodes.get(child)!.parent === undefined) {
        throw new InputError(
          this.labelOf(child),
          'it has no "parent_commit".',
          "Restore the file as DGM wrote it.",
        );
      }
    }
  }

  checkParents(attempts: readonly Attempt[], generations: readonly Generation[]): void {
    const born = new Map(generations.flatMap((g) => g.children.map((id) => [id, g.number])));
    for (const { parent, child, generation } of attempts) {
      const place =
        child !== undefined && this.nodes.has(child)
          ? this.labelOf(child)
          : `${this.source.label(join(this.folder, RECORDS_FILE))}, line ${generation.line}`;
      if (!this.nodes.has(parent) && !born.has(parent)) {
        throw new InputError(
          place,
          `the parent ${quote(parent)} is unknown: no record names it, and its file ${this.whyUnread(parent)}.`,
          "Restore the parent's folder, or correct the id.",
        );
      }
      if ((born.get(parent) ?? -1) >= generation.number) {
        throw new InputError(
          place,
          `the parent ${quote(parent)} was made no earlier than its child, in generation ${born.get(parent)}.`,
          "Correct the id, or restore the file as DGM wrote it.",
        );
      }
    }
  }

  warnOfLost(attempts: readonly Attempt[], generations: readonly Generation[]): void {
    const placed = new Set(attempts.map((attempt) => attempt.child));
    for (const { children, viable } of generations) {
      for (const id of children.filter((child) => !this.nodes.has(child))) {
        const orphans = attempts.filter((attempt) => attempt.parent === id).length;
        this.warn(
          "unreadable-agent",
          `${this.labelOf(id)} ${this.whyUnread(id)}. Its attempt counts as not evaluated` +
            (viable.has(id) && !placed.has(id) ? " and, though it was viable, as not viable" : "") +
            (orphans > 0 ? `, and ${count(orphans, "attempt")} from it can't be analysed` : "") +
            ". Restore the file to include it.",
        );
      }
    }
  }

  warnOfUnrecorded(attempts: readonly Attempt[], generations: readonly Generation[]): void {
    const named = new Set([ROOT, ...generations.flatMap((generation) => generation.children)]);
    const others = [...this.folders].filter((id) => !named.has(id));
    const finished = others.filter((id) => this.hasFile(id));
    const unfinished = others.filter((id) => /^\d{8}_\d{6}/.test(id) && !this.hasFile(id));
    // A crashed attempt leaves a folder without a file, and is already counted by its entry.
    const unexplained = unfinished.length - (attempts.length - (named.size - 1));
    const left = [...finished, ...(unexplained > 0 ? unfinished.slice(-unexplained) : [])].sort();
    if (left.length === 0) return;
    this.warn(
      "unrecorded-folders",
      `${this.source.label(this.folder)}: ${count(left.length, "folder")} that no record in ` +
        `${RECORDS_FILE} names ${left.length === 1 ? "was" : "were"} left out (${listOf(left, 3)}). ` +
        "A run that is still going, or was killed, leaves these. Analyse it again when it ends.",
    );
  }

  private hasFile(id: string): boolean {
    return (
      this.folders.has(id) && this.source.list(join(this.folder, id)).files.includes(NODE_FILE)
    );
  }

  private whyUnread(id: string): string {
    return this.hasFile(id) ? "is cut off or is not JSON" : "is missing";
  }
}
