// Each run's agents as a tree, with time from left to right.
import type { CoreResults } from "../../engine/core-results.js";
import { groupBy } from "../../model/collections.js";
import type { GridRevision, GridScale } from "../../model/task-grid.js";
import { sizeOf } from "../../report/change-text.js";
import type { Line, Panel, Plot } from "../../report/figures/plot.js";
import { tallyTargets, type ScoredGrid } from "../../report/grid-reader.js";
import { printable } from "../../report/number-text.js";
import { sizes } from "../../report/panel-parts.js";
import { scoredGridsOf } from "../../report/scored-grids.js";
import { ATTEMPTS_AXIS } from "../shared/attempts-axis.view.js";
import type { LineageNode } from "./compute.js";
import type { Course } from "./course.view.js";

/** A reader could not tell more agents apart. */
const MOST_AGENTS = 300;
/** More trees than this don't fit on a page. */
const MOST_RUNS = 6;

/** How a run's children are told apart. */
interface Marking {
  /** In the order of the legend. */
  series: { yes: string; no: string; unknown: string; some?: string };
  /** The end of a sentence about the children. */
  caption: string;
  seriesOf(revision: GridRevision, scale: GridScale): string;
}

function byTargets(done: string, caption: string): Marking {
  const series = {
    yes: `Target ${done}`,
    no: `Target not ${done}`,
    unknown: "No target evaluated",
    some: `Some targets ${done}`,
  };
  return {
    series,
    caption,
    seriesOf({ marks = [] }, scale) {
      const { compared, repaired } = tallyTargets(marks, scale);
      if (compared === 0) return series.unknown;
      if (repaired === 0) return series.no;
      return repaired === compared ? series.yes : series.some;
    },
  };
}

const BY_REPAIR = byTargets("repaired", "whether it repaired its targets");
const BY_IMPROVEMENT = byTargets("improved", "whether it scored better on its targets");

/** A screen lets through only children that repaired a target, even those of a blind editor. */
const BY_CHANGE: Marking = {
  series: {
    yes: "Better than its parent",
    no: "No better than its parent",
    unknown: "Not compared",
  },
  caption:
    "its full evaluation against its parent's, since doing better on the tasks shown is what got " +
    "it through the screen",
  seriesOf({ changes = [] }, scale) {
    // Held-out splits come last, and the loop didn't see them.
    const [change] = changes;
    if (!change) return this.series.unknown;
    const gain = sizeOf(change, scale) * (scale.lowerIsBetter ? -1 : 1);
    return gain > 0 ? this.series.yes : this.series.no;
  },
};

const WITHOUT_TARGETS: Marking = {
  ...BY_CHANGE,
  caption: "whether it scored better than its parent",
};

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

export function lineagePanel(allRuns: readonly Course[], results: CoreResults): Panel | undefined {
  const withChildren = allRuns.filter(({ result }) => result.lineage.length > 1);
  const runs = withChildren.slice(0, MOST_RUNS);
  if (runs.length === 0) return undefined;
  const childCounts = runs.map(
    ({ result }) => result.lineage.filter(({ parent }) => parent !== undefined).length,
  );
  const isCut = runs.some(({ result }) => result.lineage.length > MOST_AGENTS);
  const cutNote = isCut ? ` Only a run's first ${MOST_AGENTS} agents are drawn.` : "";
  const runsNote =
    withChildren.length > MOST_RUNS
      ? ` Only the first ${MOST_RUNS} of ${withChildren.length} runs are drawn; the page's explorer has them all.`
      : "";
  const grids = scoredGridsOf(results);
  const trees = runs.map((course) => {
    const grid = grids.find(({ run }) => run === course.run)!;
    return { course, grid, marking: markingOf(grid, results) };
  });
  const captions = [...new Set(trees.map(({ marking }) => marking.caption))];
  return {
    name: "lineage",
    figure: "lineage",
    title: "Lineage",
    caption:
      `Each working child (${sizes(childCounts)}) is joined to its parent, or a merge to its ` +
      `first, and marked by ${captions.join(", or by ")}.${cutNote}${runsNote}`,
    plots: trees.map(({ course, grid, marking }) => treePlot(course, grid, marking)),
  };
}

function markingOf(grid: ScoredGrid, { runs }: CoreResults): Marking {
  const draw = runs.find(({ run }) => run === grid.run)?.draw;
  if (draw === "screened") return BY_CHANGE;
  if (draw === "none") return WITHOUT_TARGETS;
  return grid.scale.passFail ? BY_REPAIR : BY_IMPROVEMENT;
}

function treePlot(course: Course, grid: ScoredGrid, marking: Marking): Plot {
  const makers = new Map(grid.revisions.map((revision) => [revision.child, revision]));
  const seriesOf = ({ id, repaired }: LineageNode): string => {
    const revision = makers.get(id);
    // Of a large run, results stored by 0.1.0 say only this of a child's targets.
    if (marking === BY_REPAIR && !revision?.marks && repaired !== undefined) {
      return repaired ? marking.series.yes : marking.series.no;
    }
    return revision ? marking.seriesOf(revision, grid.scale) : marking.series.unknown;
  };
  const { label, result } = course;
  const placed = placeAgents(result.lineage.slice(0, MOST_AGENTS));
  const lastRow = Math.max(-1, ...placed.map(({ row }) => row));
  return {
    kind: "lines",
    heading: label,
    lines: placed.map((agent) => ({ ...edgeOf(agent, course), series: seriesOf(agent.agent) })),
    series: Object.values(marking.series),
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
    points: [
      [from.attempts, -from.row],
      [from.attempts, -row],
      [agent.attempts, -row],
    ],
    dots: "last",
    tip: `${name}: ${score}`,
  };
}
