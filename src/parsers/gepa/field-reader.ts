import { isObject, type JsonObject } from "../../io/json.js";
import { keyOf, UNREADABLE_KEY } from "../../io/pickle-values.js";
import { checkLimit } from "../../model/limits.js";
import { InputError } from "../../model/problems.js";
import { isWholeNumber } from "../json-logs.js";
import type { Candidate, Minibatch } from "./history.js";

/** The keys under which a layout keeps the parent's and the child's minibatch scores. */
export interface ScoreKeys {
  before: string;
  after: string;
}

/** Reads the fields of one file, and says which one is not as GEPA writes it. */
export class FieldReader {
  private itemsRead = 0;

  constructor(readonly label: string) {}

  list(value: unknown, key: string): unknown[] {
    if (!Array.isArray(value)) this.refuse(key, "a list");
    this.countItems(value.length);
    return value;
  }

  index(value: unknown, key: string): number {
    const fits = isWholeNumber(value) && Number.isSafeInteger(value);
    return fits ? value : this.refuse(key, "a whole number");
  }

  /** `prefix` is the path to the record within the file, for messages. */
  minibatch(record: JsonObject, keys: ScoreKeys, prefix: string): Minibatch {
    const idsKey = `${prefix}subsample_ids`;
    const shown = this.list(record.subsample_ids ?? [], idsKey).map(
      (id) => keyOf(id) ?? this.refuse(idsKey, "a list of ids"),
    );
    return {
      shown,
      before: this.minibatchScores(record[keys.before], prefix + keys.before, shown.length),
      after: this.minibatchScores(record[keys.after], prefix + keys.after, shown.length),
    };
  }

  /** Old versions write a list, and newer ones a dict by id. */
  validation(value: unknown, key: string): Candidate["validation"] {
    if (!Array.isArray(value) && !isObject(value)) this.refuse(key, "scores by task");
    if (UNREADABLE_KEY in value) this.refuse(key, "keyed by ids that are text or numbers");
    return new Map(this.entries(value).map(([id, score]) => [id, this.score(score, key)]));
  }

  /** The items of a list or a dict, each with its position or key. Anything else has none. */
  entries(value: unknown): [string, unknown][] {
    if (!Array.isArray(value) && !isObject(value)) return [];
    const entries = Object.entries<unknown>(value as JsonObject);
    this.countItems(entries.length);
    return entries;
  }

  refuse(key: string, wanted: string): never {
    throw new InputError(
      this.label,
      `${key} is missing or is not ${wanted}.`,
      "Restore the file as GEPA wrote it, or write the run as tables.",
    );
  }

  private minibatchScores(value: unknown, key: string, size: number): number[] | undefined {
    if (value === undefined || value === null) return undefined;
    const scores = this.list(value, key);
    if (scores.length !== size) this.refuse(key, "as long as subsample_ids");
    return scores.map((score) => this.score(score, key));
  }

  private score(value: unknown, key: string): number {
    if (value === null) return NaN;
    if (typeof value !== "number" && typeof value !== "boolean") {
      this.refuse(key, "made of numbers");
    }
    return Number.isFinite(Number(value)) ? Number(value) : NaN;
  }

  /** A small pickle can refer to one long list many times, so its size is no limit. */
  private countItems(items: number): void {
    this.itemsRead += items;
    checkLimit("outcomes", this.itemsRead, this.label);
  }
}
