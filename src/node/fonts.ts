import { readFileSync } from "node:fs";
import type { Face } from "../report/platform.js";
import { packageFilePath } from "./package-files.js";

const FONT_FILES: Record<Face, string> = {
  regular: "@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf",
  bold: "@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf",
};

/** The entries of a font's name table that hold its copyright, its licence and the licence's address. */
const NOTICE_NAME_IDS = [0, 13, 14];

export function readFontFile(face: Face): Buffer {
  return readFileSync(packageFilePath(FONT_FILES[face]));
}

/**
 * Cuts a face down to some characters. It keeps its notices, as the Open Font License asks of every copy.
 * It is left uncompressed, so that its bytes don't depend on a compressor's version.
 */
export async function fontSubset(face: Face, characters: string): Promise<Uint8Array> {
  const { default: subsetFont } = await import("subset-font");
  return subsetFont(readFontFile(face), characters, {
    targetFormat: "sfnt",
    preserveNameIds: NOTICE_NAME_IDS,
  });
}
