/** What a report needs from the machine that makes it. node/report-platform.ts gives this for Node. */
export interface ReportPlatform {
  /** The page's style, as the build leaves it. */
  pageStyle(): string;
  /** The page's script, as the build leaves it. */
  pageScript(): string;
}
