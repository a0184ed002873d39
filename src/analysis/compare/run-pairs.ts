const SEED_IN_NAME = /seed[ _=-]?0*(\d+)/i;

/**
 * For each name of A, the index of its partner in B, if they pair up one to one: by the whole name,
 * or else by the number after "seed".
 */
export function partnersOf(a: readonly string[], b: readonly string[]): number[] | undefined {
  const seedOf = (name: string): string | undefined => SEED_IN_NAME.exec(name)?.[1];
  return matched(a, b) ?? matched(a.map(seedOf), b.map(seedOf));
}

type Keys = readonly (string | undefined)[];

function matched(a: Keys, b: Keys): number[] | undefined {
  if (a.length !== b.length || a.includes(undefined)) return undefined;
  const partners = a.map((key) => b.indexOf(key));
  return partners.includes(-1) || new Set(partners).size < b.length ? undefined : partners;
}
