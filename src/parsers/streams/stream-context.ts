import type { StreamData } from "../../model/stream-data.js";
import type { ReadContext } from "../read-context.js";

export interface StreamContext extends ReadContext {
  /** Gathers all that is read. */
  data: StreamData;
}
