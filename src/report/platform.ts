/** The faces of the bundled font, Arimo. */
export type Face = "regular" | "bold";

/** What a report needs from the machine that makes it. node/report-platform.ts gives this for Node. */
export interface ReportPlatform {
  /** The page's style, as the build leaves it. */
  pageStyle: () => string;
  /** The page's script, as the build leaves it. */
  pageScript: () => string;
  /** A whole TrueType file. */
  fontFile: (face: Face) => Uint8Array;
  /** A TrueType file with only these characters. The same characters give the same bytes. */
  fontSubset: (face: Face, characters: string) => Promise<Uint8Array>;
  toPdf: (svg: string, title: string) => Promise<Uint8Array>;
  toPng: (svg: string) => Promise<Uint8Array>;
}
