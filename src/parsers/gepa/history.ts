// What every layout of a GEPA run comes to.
import { checkLimit } from "../../model/limits.js";
import { InputError } from "../../model/problems.js";
import { isObject } from "../../io/json.js";
import { keyOf } from "../../io/pickle-values.js";

export interface Candidate {
  /** None for the seed, and two for a merge. */
  parents: number[];
  validation: [id: string, score: number][];
}

/** One try at a child, accepted or not. */
export interface Proposal {
  step: number;
  /** Its place among its step's proposals, where there are several. */
  position?: number;
  parents: number[];
  shown: string[];
  before?: number[];
  /** Absent if no child came of it. */
  after?: number[];
  /** The candidates that its step is said to have added. */
  added: number[];
}

export interface History {
  label: string;
  /** By index. One that the layout lacks is absent. */
  candidates: Map<number, Candidate>;
  proposals: Proposal[];
  /** Steps that ended before a parent was chosen. */
  idleSteps: number;
  /** Whether its cache could hand out training scores as validation scores. */
  leakyCache: boolean;
}

/** Reads the fields of one file, and says which one is not as GEPA writes it. */
export class Fields {
  private items = 0;

  constructor(readonly label: string) {}

  list(value: unknown, key: string): unknown[] {
    if (!Array.isArray(value)) this.refuse(key, "a list");
    this.count(value.length);
    return value;
  }

  index(value: unknown, key: string): number {
    const fits = Number.isSafeInteger(value) && (value as number) >= 0;
    return fits ? (value as number) : this.refuse(key, "a whole number");
  }

  /** The ids shown, with the parent's scores and the child's. */
  minibatch(
    record: Record<string, unknown>,
    keys: [before: string, after: string],
    place: string,
  ): Pick<Proposal, "shown" | "before" | "after"> {
    const name = `${place}subsample_ids`;
    const shown = this.list(record.subsample_ids ?? [], name).map(
      (id) => keyOf(id) ?? this.refuse(name, "a list of ids"),
    );
    const [before, after] = keys.map((key) => {
      if (record[key] === undefined || record[key] === null) return undefined;
      const scores = this.list(record[key], place + key);
      if (scores.length !== shown.length) this.refuse(place + key, "as long as subsample_ids");
      return scores.map((score) => this.score(score, place + key));
    });
    return { shown, before, after };
  }

  /** A list in old versions, and then a dict by id. */
  validation(value: unknown, key: string): Candidate["validation"] {
    if (!Array.isArray(value) && !isObject(value)) this.refuse(key, "scores by task");
    const entries = Object.entries<unknown>(value as Record<string, unknown>);
    this.count(entries.length);
    return entries.map(([id, score]) => [id, this.score(score, key)]);
  }

  refuse(key: string, wanted: string): never {
    throw new InputError(
      this.label,
      `${key} is missing or is not ${wanted}.`,
      "Restore the file as GEPA wrote it, or write the run as tables.",
    );
  }

  private score(value: unknown, key: string): number {
    if (value === null) return NaN;
    if (typeof value !== "number" && typeof value !== "boolean")
      this.refuse(key, "made of numbers");
    return Number.isFinite(Number(value)) ? Number(value) : NaN;
  }

  /** A small pickle can refer to one long list many times. */
  private count(items: number): void {
    checkLimit("outcomes", (this.items += items), this.label);
  }
}
