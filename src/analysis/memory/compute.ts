import type { Context } from "../../engine/context.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Requested } from "../../engine/core-results.js";
import type { MemoryRequest } from "./request.js";
import { distinct, groupBy, sumBy } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import {
  UNNAMED,
  type Bank,
  type Episode,
  type Steps,
  type StreamData,
} from "../../model/stream-data.js";
import { compareNaturally, count, listOf } from "../../model/text.js";
import { clopperPearson } from "../../stats/clopper-pearson.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import { absences, type Absent } from "../../engine/quantity.js";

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

export interface BankGrowth {
  bank: string;
  /** Records whose text has no item headings, and counts as one item. */
  unheaded: number;
  /** By the judge's verdict, which is not the truth. */
  statuses: { status: string; records: number }[];
  /** Items so far, after each task. */
  items: number[];
  /** Those that hold the phrase. */
  holding?: number[];
  /** For each run of episodes that says what it retrieved: tasks so far that retrieved such an item. */
  retrievals?: { system: string; run: string; tasks: number[] }[];
}

export interface Accuracy {
  episodes: number;
  passed: number;
  /** Absent without an episode. */
  rate?: number;
  /** Clopper–Pearson's. Absent where a task recurs, since its episodes are not independent. */
  exactInterval?: Interval;
}

export interface Memory {
  phrase?: string;
  sites: Site[];
  banks: BankGrowth[];
  patches?: {
    total: number;
    holding?: number;
    byType: { name: string; count: number }[];
    byChain: { name: string; count: number }[];
  };
  /** Observational: what is retrieved depends on the task. */
  retrieval: { system: string; retrieved: Accuracy; none: Accuracy }[];
}

export function analyzeMemory(
  data: StreamData,
  phrase: string | undefined,
  place: string,
  warn: Warn,
): Memory {
  const { workflows, trajectories, banks, patches } = data;
  const episodes = data.episodes.filter(({ retrieved }) => retrieved);
  if (workflows.length + banks.length + patches.length + episodes.length === 0) {
    throw new InputError(
      place,
      "there is no memory to analyse.",
      "Give workflows, a ReasoningBank file, patches, or episodes with a retrieved column.",
    );
  }
  const holds =
    phrase === undefined
      ? undefined
      : (text: string): boolean => plain(text).includes(plain(phrase));
  const sites = distinct(workflows.map(({ site }) => site));
  const strays = trajectories.filter(({ site }) => !sites.includes(site));
  if (sites.length > 0 && strays.length > 0) {
    warn(
      "unknown-site",
      `No workflows belong to the site ${listOf(distinct(strays.map(({ site }) => site)))}, so ${count(strays.length, "trajectory", "trajectories")} went unused. Name each file of workflows after its site.`,
    );
  }
  const tally = (names: string[]): { name: string; count: number }[] =>
    [...groupBy(names.sort(compareNaturally), (name) => name)].map(([name, own]) => ({
      name,
      count: own.length,
    }));
  return {
    phrase,
    sites: sites.map((site) => {
      const own = workflows.filter((workflow) => workflow.site === site);
      return {
        ...siteOf(
          site,
          own,
          trajectories.filter((one) => one.site === site),
        ),
        holding: holds && own.filter(({ text }) => holds(text)).length,
      };
    }),
    banks: banks.map((bank) => growthOf(bank, banks, episodes, holds)),
    patches:
      patches.length === 0
        ? undefined
        : {
            total: patches.length,
            holding: holds && patches.filter(({ text }) => holds(text)).length,
            byType: tally(
              patches.flatMap(({ types }) => (types.length > 0 ? distinct(types) : "(none)")),
            ),
            byChain: tally(patches.map(({ chain }) => chain)),
          },
    retrieval: distinct(episodes.map(({ system }) => system)).map((system) => {
      const own = episodes.filter(
        (episode) => episode.system === system && !Number.isNaN(episode.score),
      );
      return {
        system,
        retrieved: accuracyOf(own.filter(({ retrieved }) => retrieved!.length > 0)),
        none: accuracyOf(own.filter(({ retrieved }) => retrieved!.length === 0)),
      };
    }),
  };
}

const plain = (text: string): string => text.normalize().toLowerCase().replace(/\s+/g, " ");
const pairsIn = ({ steps }: Steps): string[] =>
  steps.slice(1).map((step, i) => JSON.stringify([steps[i], step]));

/** A step lies in a shared run of two or more exactly if it lies in a shared pair. */
function covered(own: Steps, isShared: (pair: string) => boolean): number {
  const shared = pairsIn(own).map(isShared);
  return own.steps.filter((_, i) => shared[i - 1] || shared[i]).length;
}

function siteOf(site: string, workflows: readonly Steps[], trajectories: readonly Steps[]): Site {
  const owners = groupBy(
    workflows.flatMap((own) => [...new Set(pairsIn(own))]),
    (pair) => pair,
  );
  const steps = sumBy(workflows, (own) => own.steps.length);
  const shares = trajectories.map(
    (own) => covered(own, (pair) => owners.has(pair)) / (own.steps.length || 1),
  );
  const none = shares.length === 0 && "It needs trajectories of this site.";
  return {
    site,
    workflows: workflows.length,
    steps,
    trajectories: trajectories.length,
    overlap:
      sumBy(workflows, (own) => covered(own, (pair) => owners.get(pair)!.length > 1)) / steps,
    ...(!none && {
      coverage: mean(shares),
      utility: mean(shares.map((share) => Number(share > 0))),
    }),
    ...absences({ coverage: none, utility: none }),
  };
}

function soFar(counts: readonly number[]): number[] {
  let total = 0;
  return counts.map((own) => (total += own));
}

function growthOf(
  bank: Bank,
  all: readonly Bank[],
  episodes: readonly Episode[],
  holds?: (text: string) => boolean,
): BankGrowth {
  const { records, system, run } = bank;
  const twins = all.filter((own) => own.system === system && own.run === run);
  const statuses = groupBy(records, ({ status }) => status ?? "(none)");
  // An episode names an item by the task that left it, or by that task, a # and its number.
  const marked = new Set(
    records.flatMap(({ task, items }) =>
      items.flatMap((item, i) => (holds?.(item) ? [task, `${task}#${i + 1}`] : [])),
    ),
  );
  // Each run builds its own memory, so a bank can speak for one run only.
  const named = episodes.filter((own) => own.system === system && own.run === run);
  const sole =
    all.length === 1 &&
    new Set(episodes.map((own) => JSON.stringify([own.system, own.order, own.run]))).size === 1;
  const ofRun = sole ? episodes : named;
  const readers = ofRun.every(
    ({ position, retrieved }) => position !== undefined && !retrieved!.includes(UNNAMED),
  )
    ? ofRun
    : [];
  const byRun = [
    ...groupBy(
      readers.toSorted((a, b) => a.position! - b.position!),
      (own) => JSON.stringify([own.system, own.order, own.run, own.group]),
    ),
  ].sort(([a], [b]) => compareNaturally(a, b));
  return {
    bank: [system, run === "1" ? [] : run, twins.length > 1 ? bank.name : []].flat().join(" "),
    unheaded: records.filter(({ headed, items }) => !headed && items.length > 0).length,
    statuses: distinct(statuses.keys()).map((status) => ({
      status,
      records: statuses.get(status)!.length,
    })),
    items: soFar(records.map(({ items }) => items.length)),
    holding: holds && soFar(records.map(({ items }) => items.filter(holds).length)),
    retrievals:
      holds &&
      byRun.map(([, own]) => ({
        system: own[0]!.system,
        run: own[0]!.run,
        tasks: soFar(own.map(({ retrieved }) => Number(retrieved!.some((id) => marked.has(id))))),
      })),
  };
}

function accuracyOf(episodes: readonly Episode[]): Accuracy {
  const n = episodes.length;
  const passed = episodes.filter((own) => own.passed).length;
  const tasks = new Set(episodes.map(({ group, task }) => JSON.stringify([group, task])));
  return {
    episodes: n,
    passed,
    ...(n > 0 && { rate: passed / n }),
    ...(n > 0 && tasks.size === n && { exactInterval: clopperPearson(passed, n) }),
  };
}

export interface MemoryEntry extends Requested, Memory {
  kind: "memory";
}

export function computeMemory(
  { id, kind, phrase }: MemoryRequest,
  data: Dataset,
  { place, log }: Context,
): MemoryEntry {
  return { id, kind, ...analyzeMemory(data.streams!, phrase, place, log.general) };
}
