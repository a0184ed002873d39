import type * as z from "zod";
import { requestSchema } from "../../engine/request.js";
import { MARGINS } from "../../model/options.js";

/** It takes no filter, since the best was chosen from among all the attempts. */
export const gainRequest = requestSchema("gain", { ...MARGINS });

export type GainRequest = z.input<typeof gainRequest>;
