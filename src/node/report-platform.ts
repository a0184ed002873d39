import type { ReportPlatform } from "../report/platform.js";
import { readBuiltFile } from "./package-files.js";

export const nodePlatform: ReportPlatform = {
  pageStyle: () => readBuiltFile("page.css"),
  pageScript: () => readBuiltFile("page.js"),
};
