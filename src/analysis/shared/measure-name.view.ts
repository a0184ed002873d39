import type { Measure } from "../../engine/measures.js";

/** "net change on test", "repair of rule on test". */
export function measureName(measure: Measure): string {
  const name = nameWithoutSplit(measure);
  return measure.split === undefined ? name : `${name} on ${measure.split}`;
}

/** A net change is in points. Every other measure is a share, in per cent. */
export function isInPoints({ measure }: Measure): boolean {
  return measure === "net-change";
}

export function unitOf(measure: Measure): string {
  return isInPoints(measure) ? "points" : "%";
}

function nameWithoutSplit({ measure, cause }: Measure): string {
  const causes = cause === undefined ? "the target's cause" : [cause].flat().join(" or ");
  if (measure === "cause-repair") return `repair of ${causes}`;
  if (measure === "neutralized") return `neutralizing ${causes}`;
  return measure.replace("-", " ");
}
