// Only the command uses this. The library leaves signals to the program that calls it.

/**
 * Runs a synchronous write that SIGINT and SIGTERM can't end halfway. A signal that comes meanwhile
 * is dropped, as the command is about to finish. Before and after, either ends the process at once.
 */
export function withoutInterrupts(write: () => void): void {
  // A signal that has a listener doesn't end the process.
  const ignore = (): void => {};
  process.on("SIGINT", ignore).on("SIGTERM", ignore);
  try {
    write();
  } finally {
    process.off("SIGINT", ignore).off("SIGTERM", ignore);
  }
}
