import type { Warn, Warning } from "./problems.js";
import { listOf } from "./text.js";

/** One warning, and all that it was given for. */
interface LoggedWarning {
  code: string;
  message: string;
  runs: Set<string>;
  /** The labels of groups of attempts, with "pooled" for the pooled runs. */
  groups: Set<string>;
}

/** Collects warnings, and says once what holds for several runs. */
export class WarningLog {
  private readonly warnings = new Map<string, LoggedWarning>();

  /** Warns with a message that itself names its file or subject. */
  readonly general: Warn = (code, message) => {
    this.logged(code, message);
  };

  /** Warns about the pooled runs. */
  readonly pooled = this.within("pooled");

  /** Warns about a group of attempts. An empty label stands for all of them. */
  within(label: string): Warn {
    return (code, message) => {
      const { groups } = this.logged(code, message);
      if (label) groups.add(label);
    };
  }

  /** Warns about one run. */
  about(run: string): Warn {
    return (code, message) => {
      this.logged(code, message).runs.add(run);
    };
  }

  /** The warnings, in the order in which each was first given. */
  list(): Warning[] {
    return [...this.warnings.values()].map(toWarning);
  }

  private logged(code: string, message: string): LoggedWarning {
    const key = `${code} ${message}`;
    const logged = this.warnings.get(key) ?? { code, message, runs: new Set(), groups: new Set() };
    this.warnings.set(key, logged);
    return logged;
  }
}

/** Puts the runs and groups that a warning concerns in front of its message. */
function toWarning({ code, message, runs, groups }: LoggedWarning): Warning {
  // Brackets keep a label with commas from reading as several.
  const labels = [...groups].map((label) => (label.includes(",") ? `[${label}]` : label));
  const subjects = [listOf([...runs]), listOf(labels)].filter(Boolean).join(", and ");
  const warning: Warning = { code, message: subjects ? `${subjects}: ${message}` : message };
  if (runs.size > 0) warning.runs = [...runs];
  return warning;
}
