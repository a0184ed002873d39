/** A test keeps this equal to the version in package.json. */
export const VERSION = "0.2.0";

/** The version of the project's tables that this release writes, and the newest that it reads. */
export const FORMAT_VERSION = 1;
