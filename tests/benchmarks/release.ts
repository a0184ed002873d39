// The last release, which every timing is compared with.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { commandIn, ROOT } from "../../scripts/package-json.js";
import { PLAIN_ENV } from "./measure.js";

/** Change this after each release. */
const RELEASE_COMMIT = "a7e936a";

/** A problem that the person who runs the benchmark can mend. It is shown without a stack trace. */
export class SetupError extends Error {}

/** The folder of the built release: the one given, or else one that is built once and kept in out/. */
export function findRelease(givenFolder: string | undefined): string {
  if (givenFolder !== undefined) return checkBuilt(resolve(givenFolder));
  // A build may hold bytecode that only this version of Node can use.
  const folder = join(ROOT, "out", `release-${RELEASE_COMMIT}-node-${process.versions.node}`);
  if (!existsSync(folder)) buildRelease(folder);
  return checkBuilt(folder);
}

function checkBuilt(folder: string): string {
  if (existsSync(join(folder, "package.json")) && existsSync(commandIn(folder))) return folder;
  throw new SetupError(
    `${folder} holds no built release. Check out commit ${RELEASE_COMMIT} there, and run npm ci.`,
  );
}

function buildRelease(folder: string): void {
  const archive = spawnSync("git", ["archive", RELEASE_COMMIT], { cwd: ROOT, maxBuffer: 1 << 30 });
  if (archive.status !== 0) {
    throw new SetupError(
      `The last release is commit ${RELEASE_COMMIT}, and git can't find it here. ` +
        "In a shallow clone, run git fetch --unshallow. Otherwise build the release elsewhere, " +
        "and name its folder: npm run bench -- --release DIR",
    );
  }

  console.log(`Building the release, commit ${RELEASE_COMMIT}, in ${folder}`);
  // The folder gets its name last, so that an interrupted build is never taken for a whole one.
  const unfinished = `${folder}.unfinished`;
  rmSync(unfinished, { recursive: true, force: true });
  mkdirSync(unfinished, { recursive: true });
  execFileSync("tar", ["-x"], { cwd: unfinished, input: archive.stdout });
  const options = { cwd: unfinished, stdio: "inherit" } as const;
  execFileSync("npm", ["ci", "--include=dev", "--ignore-scripts"], options);
  execFileSync("npm", ["run", "build"], { ...options, env: PLAIN_ENV });
  renameSync(unfinished, folder);
}
