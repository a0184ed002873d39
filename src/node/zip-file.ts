import yauzl from "yauzl";
import type { Source } from "../io/source.js";
import { zipSource } from "../io/zip.js";

/** Reads a zip in place on the disk, so that its size costs no memory. */
export function openZipFile(file: string): Promise<Source> {
  return zipSource(file, () => yauzl.openPromise(file, { autoClose: false }));
}
