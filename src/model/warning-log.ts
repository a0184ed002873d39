import type { Warn, Warning, WarningDetail } from "./problems.js";

const MOST_SUBJECTS = 5;
const MOST_DETAILS = 3;
/** No further item is named once a list has this many characters. */
const LONGEST_LIST = 160;

/** The details of each run or group, by its name. */
type Subjects = Map<string, Set<string>>;

/** One warning, and all that it was given for. */
interface LoggedWarning {
  code: string;
  message: string;
  runs: Subjects;
  /** By the labels of groups of attempts, with "pooled" for the pooled runs. */
  groups: Subjects;
  /** The details that belong to no run or group, such as files. */
  places: Set<string>;
}

/**
 * Collects warnings, and says once what holds for several runs, groups or files. These stand in
 * front of the message, each with its details: "a (53), b (18) and c (28): Some evaluations ...".
 */
export class WarningLog {
  private readonly warnings = new Map<string, LoggedWarning>();

  /** Warns about no run in particular. A detail, such as a file, stands where a run's name would. */
  readonly general = this.within("");

  /** Warns about the pooled runs. */
  readonly pooled = this.within("pooled");

  /** Warns about a group of attempts. An empty label stands for all of them. */
  within(label: string): Warn {
    return (code, message, detail) => {
      const { groups, places } = this.logged(code, message);
      if (label) addSubject(groups, label, detail);
      else if (detail) places.add(detail);
    };
  }

  /** Warns about one run. */
  about(run: string): Warn {
    return (code, message, detail) => {
      addSubject(this.logged(code, message).runs, run, detail);
    };
  }

  /** The warnings, in the order in which each was first given. */
  list(): Warning[] {
    return [...this.warnings.values()].map(toWarning);
  }

  private logged(code: string, message: string): LoggedWarning {
    const key = `${code} ${message}`;
    const logged = this.warnings.get(key) ?? {
      code,
      message,
      runs: new Map(),
      groups: new Map(),
      places: new Set(),
    };
    this.warnings.set(key, logged);
    return logged;
  }
}

function addSubject(subjects: Subjects, name: string, detail: string | undefined): void {
  const details = subjects.get(name) ?? new Set();
  if (detail) details.add(detail);
  subjects.set(name, details);
}

function toWarning(logged: LoggedWarning): Warning {
  const { code, message, runs, groups } = logged;
  const subjects = nameSubjects(logged);
  const warning: Warning = { code, message: subjects ? `${subjects}: ${message}` : message };
  if (runs.size > 0) warning.runs = [...runs.keys()];
  if (groups.size > 0) warning.groups = [...groups.keys()];
  const details = detailsOf(logged);
  if (details.length > 0) warning.details = details;
  return warning;
}

function detailsOf({ runs, groups, places }: LoggedWarning): WarningDetail[] {
  return [
    ...[...runs].flatMap(([run, texts]) => [...texts].map((text) => ({ run, text }))),
    ...[...groups].flatMap(([group, texts]) => [...texts].map((text) => ({ group, text }))),
    ...[...places].map((text) => ({ text })),
  ];
}

function nameSubjects({ runs, groups, places }: LoggedWarning): string {
  const runNames = [...runs].map(([run, details]) => withDetails(run, details));
  // Brackets keep a label with commas from reading as several.
  const groupNames = [...groups].map(([label, details]) =>
    withDetails(label.includes(",") ? `[${label}]` : label, details),
  );
  return [runNames, groupNames, [...places]]
    .filter((names) => names.length > 0)
    .map(listSubjects)
    .join(", and ");
}

function listSubjects(names: readonly string[]): string {
  const shown = firstFew(names, MOST_SUBJECTS);
  const last = shown.pop()!;
  return shown.length > 0 ? `${shown.join(", ")} and ${last}` : last;
}

/** Semicolons part a subject's details, since a detail may be a list itself. */
function withDetails(name: string, details: ReadonlySet<string>): string {
  if (details.size === 0) return name;
  return `${name} (${firstFew([...details], MOST_DETAILS).join("; ")})`;
}

/** The items that fit, followed by "4 more" if that many don't. */
function firstFew(items: readonly string[], most: number): string[] {
  const shown: string[] = [];
  let length = 0;
  for (const item of items) {
    if (shown.length === most || length >= LONGEST_LIST) break;
    shown.push(item);
    length += item.length;
  }
  const hidden = items.length - shown.length;
  return hidden > 0 ? [...shown, `${hidden} more`] : shown;
}
