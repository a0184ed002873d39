/** Independent units with this SD would give the same standard error, which allows for clusters. */
export function unitSd(standardError: number, units: number): number {
  return standardError * Math.sqrt(units);
}
