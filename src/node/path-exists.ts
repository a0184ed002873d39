export { existsSync as pathExists } from "node:fs";
