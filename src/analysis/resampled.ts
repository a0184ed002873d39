// How an analysis says which of its values another seed would change.

/** The dotted paths to a result's numbers and intervals. A list adds nothing to a path. */
export type PathOf<Value> = Value extends readonly (infer Item)[]
  ? PathOf<Item>
  : Value extends object
    ? { [Key in keyof Value & string]-?: PathThrough<Key, Value[Key]> }[keyof Value & string]
    : never;

type PathThrough<Key extends string, Value> = Value extends number | readonly (number | null)[]
  ? Key
  : `${Key}.${PathOf<Value>}`;

/** The values of a result that carry Monte Carlo error, by what sets the size of that error. */
export interface Resampled<Path extends string = string> {
  /** Percentiles of resamples, as `[low, high]`. */
  intervals?: readonly Path[];
  /** Shares of resamples, such as a p. Each stands beside its `monteCarloError`. */
  shares?: readonly Path[];
  /** The `median` and `band` of simulated runs. */
  simulated?: readonly Path[];
  /** Summaries of the gain's posterior draws, whose number doesn't follow `resamples`. */
  posterior?: readonly Path[];
}

/** Every one of `paths` below every one of `prefixes`. */
export function below<const Prefix extends string, const Path extends string>(
  prefixes: readonly Prefix[],
  paths: readonly Path[],
): `${Prefix}.${Path}`[] {
  return prefixes.flatMap((prefix) => paths.map((path) => `${prefix}.${path}` as const));
}
