// Lets a scan go on past a run or a folder that can't be read.
import { InputError, type Warn } from "../model/problems.js";
import type { ReadContext } from "./read-context.js";

/** The parts of one input that were skipped, each with the error that reading it gave. */
export class SkippedParts {
  private readonly errors: InputError[] = [];

  /** Reads one part, or returns undefined if it is bad. Nothing that a bad part reported is kept. */
  async attempt<Context extends ReadContext, Result>(
    context: Context,
    read: (context: Context) => Promise<Result>,
  ): Promise<Result | undefined> {
    const warnings: Parameters<Warn>[] = [];
    const warn: Warn = (...warning) => warnings.push(warning);
    const logsBefore = context.logs.length;
    const accountsBefore = context.accounts.length;
    try {
      const result = await read({ ...context, warn });
      for (const warning of warnings) context.warn(...warning);
      return result;
    } catch (error) {
      this.skip(error);
      context.logs.length = logsBefore;
      context.accounts.length = accountsBefore;
      return undefined;
    }
  }

  /** Only bad input is skipped. Any other error is a fault of ours, and is thrown again. */
  readonly skip = (error: unknown): void => {
    if (!(error instanceof InputError)) throw error;
    if (!this.errors.some(({ message }) => message === error.message)) this.errors.push(error);
  };

  /** Names each skipped part in a warning. If nothing else was read, the first one's error is thrown. */
  report(anyWasRead: boolean, warn: Warn): void {
    const [first] = this.errors;
    if (first && !anyWasRead) throw first;
    for (const error of this.errors) {
      warn(
        "run-not-read",
        "This could not be read, and the results leave it out. The command inspect lists each such part.",
        asSubject(error),
      );
    }
  }
}

/** A warning's own words follow this, so the cure is set apart from them. */
function asSubject({ message, cure }: InputError): string {
  const withoutStop = (text: string): string => text.trimEnd().replace(/\.$/, "");
  const cureAt = message.lastIndexOf(cure);
  if (!cure || cureAt < 0) return withoutStop(message);
  return `${withoutStop(message.slice(0, cureAt))} (${withoutStop(message.slice(cureAt))})`;
}
