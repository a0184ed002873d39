// Each run's agents as a tree, with time from left to right.
import { groupBy } from "../../model/collections.js";
import type { Line, Panel, Plot } from "../../report/figures/plot.js";
import { printable } from "../../report/number-text.js";
import { sizes } from "../../report/panel-parts.js";
import { ATTEMPTS_AXIS } from "../shared/attempts-axis.view.js";
import type { LineageNode } from "./compute.js";
import type { Course } from "./course.view.js";

/** A reader could not tell more agents apart. */
const MOST_AGENTS = 300;

const REPAIRED = "Target repaired";
const NOT_REPAIRED = "Target not repaired";
const NO_TARGET = "No target evaluated";

interface Position {
  attempts: number;
  row: number;
}

interface PlacedAgent {
  agent: LineageNode;
  row: number;
  /** Where its edge starts: at its parent, or at the agent itself if it is a root. */
  from: Position;
}

export function lineagePanel(allRuns: readonly Course[]): Panel | undefined {
  const runs = allRuns.filter(({ result }) => result.lineage.length > 1);
  if (runs.length === 0) return undefined;
  const childCounts = runs.map(
    ({ result }) => result.lineage.filter(({ parent }) => parent !== undefined).length,
  );
  const isCut = runs.some(({ result }) => result.lineage.length > MOST_AGENTS);
  const cutNote = isCut ? ` Only a run's first ${MOST_AGENTS} agents are drawn.` : "";
  const isGraded = runs.some(({ result }) => result.scores);
  const gradedNote = isGraded ? " A repair is a score that passes, not merely a better one." : "";
  return {
    name: "lineage",
    figure: "lineage",
    title: "Lineage",
    caption:
      `Each viable child (${sizes(childCounts)}) is joined to its parent, or a merge to its ` +
      `first, and marked by whether it repaired a target.${gradedNote}${cutNote}`,
    plots: runs.map(treePlot),
  };
}

function treePlot(course: Course): Plot {
  const { label, result } = course;
  const placed = placeAgents(result.lineage.slice(0, MOST_AGENTS));
  const lastRow = Math.max(-1, ...placed.map(({ row }) => row));
  return {
    kind: "lines",
    heading: label,
    lines: placed.map((agent) => edgeOf(agent, course)),
    series: [REPAIRED, NOT_REPAIRED, NO_TARGET],
    x: ATTEMPTS_AXIS,
    y: { title: "", categories: [] },
    height: Math.min(260, 30 + 5 * lastRow),
  };
}

/**
 * An agent's latest child stays in its row, and every other starts a new one. Later children thus
 * lie nearer to their parent's row, so that no edge crosses another.
 */
function placeAgents(agents: readonly LineageNode[]): PlacedAgent[] {
  const ids = new Set<string | undefined>(agents.map(({ id }) => id));
  // An agent whose parent is not drawn counts as a root.
  const childrenOf = groupBy(agents, ({ parent }) => (ids.has(parent) ? parent : undefined));
  const placed: PlacedAgent[] = [];
  let lastRow = -1;

  const placeChildren = (parentId?: string, parent?: Position): void => {
    const latestFirst = (childrenOf.get(parentId) ?? []).toReversed();
    for (const [index, agent] of latestFirst.entries()) {
      const staysInRow = parent !== undefined && index === 0;
      if (!staysInRow) lastRow += 1;
      const position = { attempts: agent.attempts, row: staysInRow ? parent.row : lastRow };
      placed.push({ agent, row: position.row, from: parent ?? position });
      placeChildren(agent.id, position);
    }
  };
  placeChildren();
  return placed;
}

/** An edge runs down to the agent's row, and then along it. */
function edgeOf({ agent, row, from }: PlacedAgent, { run, unit }: Course): Line {
  // The page's script finds the revision by this name.
  const name = printable(`${agent.id} of ${run}`);
  const value = agent.meanScore ?? agent.score;
  const score = value === undefined ? "no score" : `score ${unit.score(value)}`;
  return {
    series: fateOf(agent),
    points: [
      [from.attempts, -from.row],
      [from.attempts, -row],
      [agent.attempts, -row],
    ],
    dots: "last",
    tip: `${name}: ${score}`,
  };
}

function fateOf({ repaired }: LineageNode): string {
  if (repaired === undefined) return NO_TARGET;
  return repaired ? REPAIRED : NOT_REPAIRED;
}
