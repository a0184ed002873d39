// How every reader accounts for a log's records, and reconciles them with the totals that it states.
import type { Account, RecordCount, TotalDifference } from "../model/account.js";
import { sumBy } from "../model/collections.js";
import type { Warn } from "../model/problems.js";

/** A stated mean may have been rounded, or kept in single precision. */
const TOLERANCE = 1e-6;

const UNEXPLAINED = "for no known reason";

/** Gathers the accounts of the logs that are read. */
export interface Accounting {
  accounts: LogAccount[];
}

/** Starts the account of one log. It is closed, and warns, once all inputs are read. */
export function openAccount({ accounts }: Accounting, place: string): LogAccount {
  const account = new LogAccount(place);
  accounts.push(account);
  return account;
}

export class LogAccount {
  private readonly records = new Map<string, RecordCount>();
  private readonly differences: TotalDifference[] = [];
  private totalsChecked = 0;

  constructor(readonly place: string) {}

  /** Call this on the raw log, before any record is judged, so that one that is dropped later shows. */
  found(kind: string, amount = 1): void {
    this.countOf(kind).found += amount;
  }

  used(kind: string, amount = 1): void {
    this.countOf(kind).used += amount;
  }

  /** The reason follows a number, as in "3 superseded by a rerun". It gives no warning by itself. */
  leftOut(kind: string, reason: string, amount = 1): void {
    if (amount === 0) return;
    const { leftOut } = this.countOf(kind);
    leftOut[reason] = (leftOut[reason] ?? 0) + amount;
  }

  /** Compares what the log states with what was read. Nothing is checked if either is missing. */
  reconcile<Total extends number | string>(
    what: string,
    stated: Total | undefined,
    read: Total | undefined,
    tolerance = TOLERANCE,
  ): void {
    if (stated === undefined || read === undefined) return;
    this.totalsChecked++;
    if (!agree(stated, read, tolerance)) this.differences.push({ what, stated, read });
  }

  close(warn: Warn): Account {
    const { place, totalsChecked, differences } = this;
    const records = [...this.records.values()];
    for (const { kind, found, used, leftOut } of records) {
      const unexplained = found - used - sumBy(Object.values(leftOut), (amount) => amount);
      if (unexplained === 0) continue;
      this.leftOut(kind, UNEXPLAINED, unexplained);
      warn(
        "records-unaccounted",
        "The records that were used or left out don't add up to those in the log, so the results " +
          "may be wrong. The log may be of a version that wasn't tried: write its scores as tables.",
        `${place} (${found} ${kind} found, ${found - unexplained} accounted for)`,
      );
    }
    if (differences.length > 0) {
      warn(
        "log-totals-differ",
        "A log's records don't give the totals that it states, and the records were used. Restore " +
          "the whole log, or run the evaluation again.",
        `${place} (${describe(differences)})`,
      );
    }
    return { place, records, totalsChecked, differences };
  }

  private countOf(kind: string): RecordCount {
    const known = this.records.get(kind) ?? { kind, found: 0, used: 0, leftOut: {} };
    this.records.set(kind, known);
    return known;
  }
}

function agree(stated: number | string, read: number | string, tolerance: number): boolean {
  if (typeof stated === "string" || typeof read === "string") return stated === read;
  if (Number.isInteger(stated) && Number.isInteger(read))
    return Math.abs(stated - read) <= tolerance;
  return stated === read || Math.abs(stated - read) <= tolerance * Math.max(1, Math.abs(read));
}

function describe(differences: readonly TotalDifference[]): string {
  const { what, stated, read } = differences[0]!;
  const first = `${what}: it states ${shown(stated)}, and its records give ${shown(read)}`;
  return differences.length > 1 ? `${first}; ${differences.length - 1} more` : first;
}

function shown(total: number | string): number | string {
  return typeof total === "string" || Number.isInteger(total)
    ? total
    : Number(total.toPrecision(7));
}
