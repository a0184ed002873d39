// What an agent's memory holds, how it grew, and how the agent fared when it drew on it.
import type { Context } from "../../engine/context.js";
import type { Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import { distinct, groupBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import type { Episode, Patch, StreamData } from "../../model/stream-data.js";
import { compareNaturally } from "../../model/text.js";
import { clopperPearson } from "../../stats/clopper-pearson.js";
import { clusteredRateInterval } from "../../stats/clustered-rate.js";
import type { Interval } from "../../stats/conventions.js";
import { usesBootstrap } from "../shared/bootstrap-intervals.js";
import { bankGrowthOf, type BankGrowth } from "./bank-growth.js";
import { phraseTest, type PhraseTest } from "./phrase.js";
import type { MemoryRequest } from "./request.js";
import { sitesOf, type Site } from "./sites.js";

export interface Accuracy {
  episodes: number;
  passed: number;
  /** Absent without an episode. */
  rate?: number;
  /** Clopper–Pearson's. Absent where a task recurs, since its episodes are not independent. */
  exactInterval?: Interval;
  /** With templates, chains or else tasks as the units. It is Clopper–Pearson's where each has one episode. */
  interval?: Interval;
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

export interface MemoryEntry extends Requested, Memory {
  kind: "memory";
}

/** Names the unit that an episode belongs to. Episodes of one unit tend to fare alike. */
type UnitOf = (episode: Episode) => string;

export function computeMemory(
  { id, kind, phrase }: MemoryRequest,
  data: Dataset,
  { place, log, options }: Context,
): MemoryEntry {
  const { workflows, trajectories, banks, patches, episodes, tasks } = data.streams!;
  // An empty list says that nothing was retrieved, and no list says nothing.
  const loggedEpisodes = episodes.filter(({ retrieved }) => retrieved !== undefined);
  if (workflows.length + banks.length + patches.length + loggedEpisodes.length === 0) {
    throw new InputError(
      place,
      "there is no memory to analyse.",
      "Give workflows, a ReasoningBank file, patches, or episodes with a retrieved column.",
    );
  }
  const holdsPhrase = phrase === undefined ? undefined : phraseTest(phrase);
  return {
    id,
    kind,
    phrase,
    sites: sitesOf(workflows, trajectories, holdsPhrase, log.general),
    banks: banks.map((bank) => bankGrowthOf(bank, banks, loggedEpisodes, holdsPhrase)),
    patches: countPatches(patches, holdsPhrase),
    retrieval: accuracyByRetrieval(
      loggedEpisodes,
      usesBootstrap({ options }) ? undefined : unitsUnder(tasks),
    ),
  };
}

function countPatches(
  patches: readonly Patch[],
  holdsPhrase: PhraseTest | undefined,
): Memory["patches"] {
  if (patches.length === 0) return undefined;
  const types = patches.flatMap(({ types }) => (types.length > 0 ? distinct(types) : ["(none)"]));
  return {
    total: patches.length,
    holding: holdsPhrase && patches.filter(({ text }) => holdsPhrase(text)).length,
    byType: countNames(types),
    byChain: countNames(patches.map(({ chain }) => chain)),
  };
}

function countNames(names: readonly string[]): { name: string; count: number }[] {
  const byName = groupBy(names.toSorted(compareNaturally), (name) => name);
  return [...byName].map(([name, occurrences]) => ({ name, count: occurrences.length }));
}

function unitsUnder(listedTasks: StreamData["tasks"]): UnitOf {
  const listings = groupBy(listedTasks, ({ task }) => task);
  return ({ group, task, template, chain }) => {
    const listing = listings
      .get(task)
      ?.find((listed) => !listed.group || !group || listed.group === group);
    const family = template ?? listing?.template ?? chain;
    return JSON.stringify(family === undefined ? { group, task } : { group, family });
  };
}

/** Without `unitOf`, only Clopper and Pearson's intervals are given. */
function accuracyByRetrieval(
  episodes: readonly Episode[],
  unitOf: UnitOf | undefined,
): Memory["retrieval"] {
  return distinct(episodes.map(({ system }) => system)).map((system) => {
    const scored = episodes.filter(
      (episode) => episode.system === system && !Number.isNaN(episode.score),
    );
    return {
      system,
      retrieved: accuracyOf(
        scored.filter(({ retrieved }) => retrieved!.length > 0),
        unitOf,
      ),
      none: accuracyOf(
        scored.filter(({ retrieved }) => retrieved!.length === 0),
        unitOf,
      ),
    };
  });
}

function accuracyOf(episodes: readonly Episode[], unitOf: UnitOf | undefined): Accuracy {
  const total = episodes.length;
  if (total === 0) return { episodes: 0, passed: 0 };
  const passed = episodes.filter((episode) => episode.passed).length;
  const tasks = new Set(episodes.map(({ group, task }) => JSON.stringify([group, task])));
  const exactInterval = tasks.size === total ? clopperPearson(passed, total) : undefined;
  const interval = unitOf && intervalOverUnits(episodes, unitOf);
  return { episodes: total, passed, rate: passed / total, exactInterval, interval };
}

function intervalOverUnits(episodes: readonly Episode[], unitOf: UnitOf): Interval {
  const units = [...groupBy(episodes, unitOf).values()];
  return clusteredRateInterval(
    units.map((unit) => ({ sum: unit.filter(({ passed }) => passed).length, size: unit.length })),
  );
}
