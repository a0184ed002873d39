// A quantity that the data can't give is absent, with the reason. It is never 0 or NaN.

/** For each key that the data can't give, the reason. */
export type Absent = Record<string, string>;

/** An estimate, or else the reason that there is none, with any of the `Kept` counts. */
export type OrReason<Estimate, Kept extends keyof Estimate> =
  | (Estimate & { reason?: undefined })
  | ({ reason: string } & { [K in keyof Estimate]?: K extends Kept ? Estimate[K] : undefined });

/** A result's `absent` key, from the reasons that apply. A key that is present has `false`. */
export function absences(reasons: Record<string, string | false>): { absent?: Absent } {
  const absent: Absent = {};
  for (const [key, reason] of Object.entries(reasons)) {
    if (reason !== false) absent[key] = reason;
  }
  return Object.keys(absent).length > 0 ? { absent } : {};
}
