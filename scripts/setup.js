// Installs the dependencies, unless they are as new as the lock file.
// This is JavaScript because it runs before anything that could run TypeScript is installed.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

/** `npm install` writes the lock file and its own record within moments, in either order. */
const SLACK_MS = 5000;

/**
 * @param {string} file
 * @returns {number} When the file last changed, or 0 if there is none.
 */
function modifiedAt(file) {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

if (modifiedAt("node_modules/.package-lock.json") < modifiedAt("package-lock.json") - SLACK_MS) {
  execSync("npm ci --include=dev --ignore-scripts", { stdio: "inherit" });
}
