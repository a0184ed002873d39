// The values that an earlier release got wrong. An audit lists them, and takes none for a discrepancy.
// Each entry is as narrow as it can be, since a value that it covers could have been edited unseen.
import { isObject } from "../io/json.js";
import { FIRST_RELEASE } from "./first-release.js";
import { isAt, type Site } from "./result-site.js";

export interface KnownFault {
  /** The release that was wrong. */
  release: string;
  kinds: readonly string[];
  /** Each covers all that lies inside it. */
  paths: readonly string[];
  /** Whether the rerun shows the fault's cause at this site. Without it, the fault was everywhere. */
  applies?: (site: Site) => boolean;
  reason: string;
}

function getsNoVerdict({ owners }: Site): boolean {
  return owners.some(({ verdict }) => isObject(verdict) && verdict.answer === "cant-tell");
}

function isScreened({ runs }: Site): boolean {
  return runs.some(({ draw }) => draw === "screened");
}

function sharesDraws({ owners }: Site): boolean {
  return owners.some(({ sharedDraws }) => sharedDraws !== undefined);
}

const FAULTS: readonly KnownFault[] = [
  {
    release: FIRST_RELEASE,
    kinds: ["directedness"],
    paths: ["upperBound.points", "detectable.points"],
    reason:
      "An odds ratio in points is the targets' repair rate minus the other failures'. It was the rise in the targets' rate alone, which is smaller.",
  },
  {
    release: FIRST_RELEASE,
    kinds: ["directedness", "spread"],
    paths: ["interpretation", "anytimeValid"],
    applies: (site) => getsNoVerdict(site) || isScreened(site),
    reason: "The test doesn't hold its level for this design, and was called a test all the same.",
  },
  {
    release: FIRST_RELEASE,
    kinds: ["directedness", "spread"],
    paths: ["p"],
    applies: sharesDraws,
    reason: "Revisions that share a draw of targets were tested as if they were independent.",
  },
];

/** The fault of a release that explains another value at this site, if one does. */
export function faultAt(site: Site, release: string): KnownFault | undefined {
  return FAULTS.find(
    (fault) =>
      fault.release === release &&
      fault.kinds.includes(site.kind) &&
      isAt(site, fault.paths) &&
      (fault.applies?.(site) ?? true),
  );
}
