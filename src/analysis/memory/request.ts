import type * as z from "zod";
import { requestSchema } from "../../engine/request.js";
import { text } from "../../model/schema.js";

/** These are the flags of the command `memory` too. */
export const PHRASE_OPTIONS = {
  phrase: text.optional().describe("follow this phrase through the memory"),
};

export const memoryRequest = requestSchema("memory", PHRASE_OPTIONS);

export type MemoryRequest = z.input<typeof memoryRequest>;
