import type { StreamData } from "../../model/stream-data.js";
import type { ReadContext } from "../parser.js";

/** What a reader of episodes or memories is told, and where it puts them. */
export interface StreamContext extends ReadContext {
  data: StreamData;
  passAt: number;
}
