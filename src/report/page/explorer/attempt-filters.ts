// The filters that a report's attempts allow, and which attempts pass them.
import { groupBy } from "../../../model/collections.js";
import { compareNaturally } from "../../../model/text.js";
import { capital } from "../../number-text.js";
import { NO_AGENT, type Choice } from "./choice.js";
import { aimOf, conditionOf, repairWord, runLabel } from "./entry-text.js";
import type { Attempt, ExploredRun } from "./explored-run.js";
import { vocabularyOf } from "./vocabulary.js";

interface FilterOption {
  value: string;
  label: string;
  admits: (attempt: Attempt) => boolean;
}

export interface Filter {
  label: string;
  options: FilterOption[];
  valueIn: (choice: Choice) => string | undefined;
  /** The change that sets it, or with no value clears it. */
  changeTo: (value: string | undefined, choice: Choice) => Partial<Choice>;
}

/** A factor with more levels is an id, and is left to the search. */
const MOST_LEVELS = 300;

export function filtersFor(runs: readonly ExploredRun[]): Filter[] {
  const attempts = runs.flatMap((run) => run.attempts);
  const thatOccur = (filter: Filter): Filter => ({
    ...filter,
    options: filter.options.filter(({ admits }) => attempts.some(admits)),
  });
  return [
    ...(runs.length > 1 ? [runFilter(runs)] : []),
    ...factorFilters(attempts),
    thatOccur(targetFilter(runs)),
    thatOccur(outcomeFilter(runs)),
  ].filter(({ options }) => options.length > 0);
}

function runFilter(runs: readonly ExploredRun[]): Filter {
  return {
    label: "Run",
    options: runs
      .toSorted((a, b) => compareNaturally(a.name, b.name))
      .map((run) => ({
        value: run.name,
        label: runLabel(run),
        admits: (attempt) => attempt.run === run,
      })),
    valueIn: ({ run }) => run,
    changeTo: (run) => (run === undefined ? { run } : { run, ...NO_AGENT, task: undefined }),
  };
}

function factorFilters(attempts: readonly Attempt[]): Filter[] {
  const pairs = attempts.flatMap(({ revision }) => Object.entries(revision.factors ?? {}));
  return [...groupBy(pairs, ([factor]) => factor)].flatMap(([factor, ofFactor]) => {
    const levels = [...new Set(ofFactor.map(([, level]) => level))].sort(compareNaturally);
    const tellsApart = levels.length > 1 || ofFactor.length < attempts.length;
    return tellsApart && levels.length <= MOST_LEVELS ? factorFilter(factor, levels) : [];
  });
}

function factorFilter(factor: string, levels: readonly string[]): Filter {
  return {
    label: capital(factor),
    options: levels.map((level) => ({
      value: level,
      label: level,
      admits: ({ revision }) => revision.factors?.[factor] === level,
    })),
    valueIn: (choice) => choice.levels.get(factor),
    changeTo(level, choice) {
      const levels = new Map(choice.levels);
      if (level === undefined) levels.delete(factor);
      else levels.set(factor, level);
      return { levels };
    },
  };
}

function targetFilter(runs: readonly ExploredRun[]): Filter {
  const hasSeveral = runs.some(({ attempts }) => attempts.some((each) => aimOf(each).length > 1));
  return {
    label: `Target ${repairWord(runs)}`,
    options: [
      {
        value: "yes",
        label: hasSeveral ? "Yes, one or more" : "Yes",
        admits: ({ tally }) => !!tally && tally.repaired > 0,
      },
      {
        value: "no",
        label: "No",
        admits: ({ tally }) => !!tally && tally.compared > 0 && tally.repaired === 0,
      },
      {
        value: "not-evaluated",
        label: "Not evaluated",
        admits: ({ tally }) => !!tally && tally.targets > 0 && tally.compared === 0,
      },
      { value: "none", label: "No target", admits: ({ tally }) => tally?.targets === 0 },
    ],
    valueIn: ({ target }) => target,
    changeTo: (target) => ({ target }),
  };
}

function outcomeFilter(runs: readonly ExploredRun[]): Filter {
  const words = vocabularyOf(runs.map(({ data }) => data));
  return {
    label: "Outcome",
    options: [
      { value: "viable", label: capital(words.viable), admits: ({ revision }) => revision.viable },
      {
        value: "not-kept",
        label: `${capital(words.viable)}, not kept`,
        admits: ({ revision }) => revision.viable && revision.kept === false,
      },
      {
        value: "not-viable",
        label: capital(words.notViable),
        admits: ({ revision }) => !revision.viable,
      },
      {
        value: "no-child",
        label: capital(words.noChild),
        admits: ({ agent }) => agent === undefined,
      },
    ],
    valueIn: ({ outcome }) => outcome,
    changeTo: (outcome) => ({ outcome }),
  };
}

/** A filter that is set to a value that it lacks, as by an address from another report, admits nothing. */
export function attemptsMatching(
  attempts: readonly Attempt[],
  filters: readonly Filter[],
  choice: Choice,
): Attempt[] {
  const tests = filters.flatMap((filter) => {
    const chosen = filter.valueIn(choice);
    if (chosen === undefined) return [];
    return filter.options.find(({ value }) => value === chosen)?.admits ?? (() => false);
  });
  const terms = choice.search?.toLowerCase().match(/not \S+|\S+/g) ?? [];
  return attempts.filter(
    (attempt) => tests.every((admits) => admits(attempt)) && hasTerms(attempt, terms),
  );
}

/** An outcome is matched whole, since "working" is a part of "not working". */
function hasTerms(attempt: Attempt, terms: readonly string[]): boolean {
  if (terms.length === 0) return true;
  const { run, revision, agent } = attempt;
  const { words } = run;
  const outcomes = revision.viable ? [words.viable, "viable"] : [words.notViable, "not viable"];
  const names = [agent, run.name, revision.parent, revision.otherParent, revision.status];
  const text = [...names, ...aimOf(attempt), ...conditionOf(attempt)].join("\n").toLowerCase();
  return terms.every((term) => outcomes.includes(term) || text.includes(term));
}
