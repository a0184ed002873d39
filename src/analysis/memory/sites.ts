// How much a site's workflows overlap, and how much of its trajectories they cover.
import { absences, type Absent } from "../../engine/absence.js";
import { distinct, groupBy, sumBy } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import type { Steps, StreamData } from "../../model/stream-data.js";
import { count, listOf } from "../../model/text.js";
import { mean } from "../../stats/libraries.js";
import type { PhraseTest } from "./phrase.js";

export interface Site {
  site: string;
  workflows: number;
  steps: number;
  /** The share of its steps that lie in a run of two or more that another workflow has too. */
  overlap: number;
  trajectories: number;
  /** The mean share of a trajectory's steps that lie in such a run of a workflow. */
  coverage?: number;
  /** The share of trajectories with any. */
  utility?: number;
  /** Workflows that hold the phrase. */
  holding?: number;
  absent?: Absent;
}

export function sitesOf(
  workflows: StreamData["workflows"],
  trajectories: readonly Steps[],
  holdsPhrase: PhraseTest | undefined,
  warn: Warn,
): Site[] {
  const sites = distinct(workflows.map(({ site }) => site));
  if (sites.length > 0) warnOfUnknownSites(trajectories, sites, warn);
  return sites.map((site) => {
    const siteWorkflows = workflows.filter((workflow) => workflow.site === site);
    const siteTrajectories = trajectories.filter((trajectory) => trajectory.site === site);
    return {
      ...measureSite(site, siteWorkflows, siteTrajectories),
      holding: holdsPhrase && siteWorkflows.filter(({ text }) => holdsPhrase(text)).length,
    };
  });
}

function warnOfUnknownSites(
  trajectories: readonly Steps[],
  sites: readonly string[],
  warn: Warn,
): void {
  const unused = trajectories.filter(({ site }) => !sites.includes(site));
  if (unused.length === 0) return;
  const unknownSites = distinct(unused.map(({ site }) => site));
  warn(
    "unknown-site",
    `No workflows belong to the site ${listOf(unknownSites)}, so ` +
      `${count(unused.length, "trajectory", "trajectories")} went unused. Name each file of ` +
      "workflows after its site.",
  );
}

function measureSite(
  site: string,
  workflows: readonly Steps[],
  trajectories: readonly Steps[],
): Site {
  // A pair counts once for each workflow that has it, so a workflow doesn't overlap with itself.
  const pairs = workflows.flatMap((workflow) => [...new Set(adjacentPairsIn(workflow))]);
  const occurrences = groupBy(pairs, (pair) => pair);
  const inAnyWorkflow = (pair: string): boolean => occurrences.has(pair);
  const inSeveralWorkflows = (pair: string): boolean => occurrences.get(pair)!.length > 1;

  const steps = sumBy(workflows, (workflow) => workflow.steps.length);
  const sharedSteps = sumBy(workflows, (workflow) => stepsInPairs(workflow, inSeveralWorkflows));
  const coveredShares = trajectories.map(
    (trajectory) => stepsInPairs(trajectory, inAnyWorkflow) / (trajectory.steps.length || 1),
  );
  const whyAbsent = trajectories.length === 0 && "It needs trajectories of this site.";
  return {
    site,
    workflows: workflows.length,
    steps,
    trajectories: trajectories.length,
    overlap: sharedSteps / steps,
    coverage: whyAbsent ? undefined : mean(coveredShares),
    utility: whyAbsent ? undefined : mean(coveredShares.map((share) => Number(share > 0))),
    ...absences({ coverage: whyAbsent, utility: whyAbsent }),
  };
}

/** Each step with the one after it, as one text. */
function adjacentPairsIn({ steps }: Steps): string[] {
  return steps.slice(1).map((step, index) => JSON.stringify([steps[index], step]));
}

/** A step lies in a shared run of two or more exactly if it lies in a shared pair. */
function stepsInPairs(sequence: Steps, isShared: (pair: string) => boolean): number {
  const shared = adjacentPairsIn(sequence).map(isShared);
  return sequence.steps.filter((_, index) => shared[index - 1] || shared[index]).length;
}
