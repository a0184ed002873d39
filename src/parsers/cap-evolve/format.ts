// cap-evolve: a run's own folder, the dashboard's export of it, or both.
import type { Format } from "../format.js";
import { isJsonRecord } from "../json-logs.js";
import { allSitesAt, EVENTS_FILE, sitesAt, sitesInProject } from "./run-sites.js";

export const capEvolve: Format<"cap-evolve"> = {
  name: "cap-evolve",
  looksLike: `a cap-evolve run (${EVENTS_FILE} with baseline.json, or its dashboard's export)`,
  words: {
    attempt: ["iteration", "iterations"],
    child: ["candidate", "candidates"],
    working: "scored",
  },

  detect(at, source) {
    if (at.kind === "file") return undefined;
    const sites = sitesAt(at, source);
    if (sites.length > 0) return { ownsFolders: sites.some(({ folder }) => folder !== undefined) };
    return sitesInProject(at, source).length > 0 ? { lastResort: true } : undefined;
  },

  async read(at, source, context) {
    const { readCapEvolve } = await import("./read-cap-evolve.js");
    return at.kind === "folder" ? readCapEvolve(allSitesAt(at, source), source, context) : [];
  },

  async readTexts(at, source, agents, warn) {
    const { readCapabilities } = await import("./capabilities.js");
    const sites = at.kind === "folder" ? allSitesAt(at, source) : [];
    return readCapabilities(sites, source, agents, warn);
  },

  wants: (path) => isJsonRecord(path) || path.endsWith("/INSTRUCTIONS.md"),
};
