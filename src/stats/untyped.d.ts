// The parts that we use of two packages that ship no types.
declare module "jstat" {
  const jStat: {
    beta: { inv(p: number, a: number, b: number): number };
    gammaln(x: number): number;
    lowRegGamma(shape: number, x: number): number;
    ibeta(x: number, a: number, b: number): number;
    noncentralt: { cdf(t: number, df: number, shift: number): number };
    studentt: { inv(p: number, df: number): number };
    normal: {
      cdf(x: number, mean: number, sd: number): number;
      inv(p: number, mean: number, sd: number): number;
    };
  };
  export default jStat;
}

declare module "seedrandom/lib/xor4096.js" {
  export default function xor4096(seed: string): { int32: () => number };
}
