// Gives each agent one spelling, where the columns that name agents spell it differently.
import { parentsOf } from "../../model/lineage.js";
import type { Warn } from "../../model/problems.js";
import { warnOfJoined, warnOfLostDigits, warnOfUnclear } from "./join-warnings.js";
import type { RunDraft } from "./run-draft.js";
import { joinSpellings, mayBeRetyped } from "./spellings.js";

const AGENT_COLUMNS = ["parent", "otherParent", "child"] as const;

/** The parents of each child, as written. */
type Lineage = ReadonlyMap<string | undefined, string[]>;

/** Call this once the outcomes are read, since only they show which ids join as written. */
export function joinAgents(draft: RunDraft, place: string, warn: Warn): void {
  const columns = columnsOf(draft);
  const { joined, unclear } = joinSpellings(columns);
  const lineage: Lineage = new Map(draft.rows.map((row) => [row.child, parentsOf(row)]));
  const meant = new Map<string, string>();
  for (const group of joined) {
    if (!group.some((id) => draft.named.has(id))) continue;
    if (holdsAncestor(group, lineage)) {
      unclear.push(group);
      continue;
    }
    // Before a study, the agents are asked for by the names that the user gave.
    const name = draft.rows.length > 0 ? group[0]! : group.find((id) => draft.named.has(id))!;
    for (const id of group.filter((spelling) => spelling !== name)) meant.set(id, name);
  }
  const fits = unclear.flatMap((group) => doubtsIn(group, draft, lineage));
  if (meant.size > 0) rename(draft, meant);

  warnOfJoined(meant, place, warn);
  warnOfUnclear(fits, place, warn);
  const { named, builder } = draft;
  const unjoined = [...named, ...builder.agents.keys()].filter(
    (id) => !named.has(id) || !builder.agents.has(id),
  );
  warnOfLostDigits(unjoined, place, warn);
}

function columnsOf({ rows, named, builder, agentRows, minibatchRows }: RunDraft): Set<string>[] {
  const inRevisions = AGENT_COLUMNS.map((key) => new Set(rows.flatMap((row) => row[key] ?? [])));
  return [
    ...(rows.length > 0 ? inRevisions : [named]),
    new Set(builder.agents.keys()),
    new Set(agentRows.map(({ agent }) => agent)),
    new Set(minibatchRows.map(({ child }) => child)),
  ];
}

/** Ids may spell out the lineage, so that 1.0 or 01 is a child of 1, and no other spelling of it. */
function holdsAncestor(group: readonly string[], lineage: Lineage): boolean {
  const ancestors = new Set(group.flatMap((id) => lineage.get(id) ?? []));
  for (const id of ancestors) {
    for (const parent of lineage.get(id) ?? []) ancestors.add(parent);
  }
  return group.some((id) => ancestors.has(id));
}

/** The ids of a group that may have missed their match, each with the ids that it may stand for. */
function doubtsIn(
  group: readonly string[],
  { named, builder }: RunDraft,
  lineage: Lineage,
): [string, string[]][] {
  const mayStandFor = (id: string, other: string): boolean => {
    if (!named.has(other) || !mayBeRetyped(id, other)) return false;
    if (!named.has(id)) return true;
    // A child without outcomes may be the agent that no revision seems to have made.
    return !builder.agents.has(id) && !lineage.has(other) && !holdsAncestor([id, other], lineage);
  };
  return group
    .map((id): [string, string[]] => [id, group.filter((other) => mayStandFor(id, other))])
    .filter(([, others]) => others.length > 0);
}

function rename(draft: RunDraft, meant: ReadonlyMap<string, string>): void {
  const nameOf = (id: string): string => meant.get(id) ?? id;
  for (const row of draft.rows) {
    row.parent = nameOf(row.parent);
    row.otherParent &&= nameOf(row.otherParent);
    row.child &&= nameOf(row.child);
  }
  for (const row of draft.agentRows) row.agent = nameOf(row.agent);
  for (const row of draft.minibatchRows) row.child = nameOf(row.child);
  for (const [id, name] of meant) {
    for (const ids of [draft.named, draft.evaluated, draft.sharing]) {
      if (ids.delete(id)) ids.add(name);
    }
    moveEntry(draft.builder.agents, id, name);
    moveEntry(draft.tallies, id, name);
  }
}

function moveEntry<Value>(map: Map<string, Value>, from: string, to: string): void {
  const value = map.get(from);
  if (value === undefined) return;
  map.delete(from);
  map.set(to, value);
}
