// Darwinian Evolver: one file, each line of which lists the whole population so far.
import { baseName } from "../../io/source.js";
import type { Format } from "../format.js";

const RESULTS_FILE = "results.jsonl";
const POPULATION_KEYS = /"population"\s*:\s*\{\s*"organisms|"verification_failures"\s*:\s*\[/;
const OPENING_BYTES = 200;

export const darwinianEvolver: Format<"darwinian-evolver"> = {
  name: "darwinian-evolver",
  looksLike: `a Darwinian Evolver run (${RESULTS_FILE})`,
  words: {
    attempt: ["mutation", "mutations"],
    child: ["organism", "organisms"],
    working: "viable",
  },

  detect(at) {
    if (at.kind !== "file") return undefined;
    const mayBeLog = at.given ? at.path.endsWith(".jsonl") : baseName(at.path) === RESULTS_FILE;
    return mayBeLog ? {} : undefined;
  },

  async confirm(at, source) {
    const opening: number[] = [];
    await source.read([at.path], async (_, bytes) => {
      for await (const chunk of bytes) {
        opening.push(...chunk.subarray(0, OPENING_BYTES - opening.length));
        if (opening.length === OPENING_BYTES) break;
      }
    });
    // Dropping the zeros lets the keys be found in UTF-16 too.
    return POPULATION_KEYS.test(String.fromCharCode(...opening.filter((byte) => byte !== 0)));
  },

  async read(at, source, context) {
    const { readEvolver } = await import("./read-evolver.js");
    return readEvolver(source, at.path, context);
  },

  async readTexts(at, source, agents, warn) {
    const { readOrganismTexts } = await import("./organism-texts.js");
    return readOrganismTexts(source, at.path, agents, warn);
  },
};
