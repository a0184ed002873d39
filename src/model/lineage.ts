// The checks that make a run's parents and children a family tree.
import { InputError } from "./problems.js";
import type { Revision } from "./run.js";
import { quote } from "./text.js";

/** An attempt's part in the lineage. A parser adds whatever it needs to say where it was read. */
export interface Link {
  /** Absent if the attempt made none. */
  child?: string;
  parents: readonly string[];
  /** When it happened, where the log records the order of events. A parent must come earlier. */
  turn?: number;
}

/** What is wrong, at which link, and with which agent. `maker` is the link that made that agent. */
export type LineageFault<L extends Link> = { link: L; agent: string } & (
  | { kind: "duplicate-child"; maker: L }
  | { kind: "unknown-parent" }
  | { kind: "late-parent"; maker: L }
  | { kind: "cycle" }
);

export interface LineageRules<L extends Link> {
  /** Whether an agent may be a parent although no link made it. If this is absent, any may. */
  isRoot?: (agent: string) => boolean;
  /** Puts a fault in the words of the input, and names its place. */
  explain: (fault: LineageFault<L>) => InputError;
}

/** The link that made each child. A reader of rows can use it to stop at the first duplicate. */
export class Makers<L extends { child?: string }> {
  private readonly byChild = new Map<string, L>();

  constructor(private readonly explainDuplicate: (link: L, maker: L) => InputError) {}

  add(link: L): void {
    if (link.child === undefined) return;
    const maker = this.byChild.get(link.child);
    if (maker) throw this.explainDuplicate(link, maker);
    this.byChild.set(link.child, link);
  }

  of(agent: string): L | undefined {
    return this.byChild.get(agent);
  }
}

/**
 * Refuses a child that is made twice, a parent that is unknown or no older than its child, and a
 * cycle, in that order. Building a run applies this anyway. A parser calls it sooner only to say
 * more: the row or file at fault, which agents are roots, or the order of events.
 */
export function checkLineage<L extends Link>(links: readonly L[], rules: LineageRules<L>): void {
  const { isRoot = () => true, explain } = rules;
  const makers = new Makers<L>((link, maker) =>
    explain({ kind: "duplicate-child", link, agent: link.child!, maker }),
  );
  for (const link of links) makers.add(link);

  for (const link of links) {
    for (const agent of link.parents) {
      const maker = makers.of(agent);
      if (!maker && !isRoot(agent)) throw explain({ kind: "unknown-parent", link, agent });
      if (maker && isTooLate(maker, link)) {
        throw explain({ kind: "late-parent", link, agent, maker });
      }
    }
  }

  const link = firstOnCycle(links, makers);
  if (link) throw explain({ kind: "cycle", link, agent: link.child! });
}

/** The check that every run gets when it is built, in words that suit any format. */
export function checkRevisions(
  revisions: readonly Partial<Pick<Revision, "parent" | "otherParent" | "child">>[],
  place: string,
): void {
  const links = revisions.map((revision) => ({
    child: revision.child,
    parents: parentsOf(revision),
  }));
  checkLineage(links, { explain: (fault) => explainFault(fault, place) });
}

/** A merge has two parents. */
export function parentsOf(revision: { parent?: string; otherParent?: string }): string[] {
  return [revision.parent, revision.otherParent].filter((agent) => agent !== undefined);
}

/** The parents that no attempt made, in the order of their first attempts. */
export function rootsOf(revisions: readonly Revision[]): string[] {
  const children = new Set(revisions.map(({ child }) => child));
  return [...new Set(revisions.map(({ parent }) => parent))].filter((id) => !children.has(id));
}

/** Words for a parser that has a place to name, but nothing else of its own to say. */
export function explainFault({ kind, agent }: LineageFault<Link>, place: string): InputError {
  switch (kind) {
    case "duplicate-child":
      return new InputError(
        place,
        `the child ${quote(agent)} is made by two attempts.`,
        "Remove the repeated attempt, or give each child its own id.",
      );
    case "unknown-parent":
    case "late-parent":
      return new InputError(
        place,
        `the parent ${quote(agent)} is unknown, or no older than its child.`,
        "Restore the parent's record, or correct the id.",
      );
    case "cycle":
      return new InputError(
        place,
        `${quote(agent)} is its own ancestor, so the lineage has a cycle.`,
        "Correct the parent or the child.",
      );
  }
}

function isTooLate(maker: Link, link: Link): boolean {
  return maker.turn !== undefined && link.turn !== undefined && maker.turn >= link.turn;
}

/** A depth-first search with its own stack, since a chain can be deeper than the call stack. */
function firstOnCycle<L extends Link>(links: readonly L[], makers: Makers<L>): L | undefined {
  const cleared = new Set<L>();
  const unclearedMakerOf = ({ parents }: L): L | undefined =>
    parents.map((agent) => makers.of(agent)).find((maker) => maker && !cleared.has(maker));

  for (const start of links) {
    if (start.child === undefined) continue;
    const path = [start];
    const entered = new Set(path);
    while (path.length > 0) {
      const maker = unclearedMakerOf(path.at(-1)!);
      if (!maker) {
        cleared.add(path.pop()!);
      } else if (entered.has(maker)) {
        return maker;
      } else {
        path.push(maker);
        entered.add(maker);
      }
    }
  }
  return undefined;
}
