import { Problem } from '@paraph/contracts';
import type { OpenOption } from './options';

export class Unreadable extends Problem {
  constructor(
    detail: string,
    /** The options that could make the file readable. The command line offers flags for them, and a page fields. */
    readonly settledBy: OpenOption[] = [],
  ) {
    super('bad-capture', detail);
  }
}

/** A file that is about something else. Beside the files of a recording it is passed over. */
export class NoRecording extends Unreadable {}

/** Quotes a piece of a file for a message, with no control characters. */
export const quoted = (text: string): string => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);

export const messageOf = (error: unknown): string =>
  (error instanceof Error ? error.message : String(error)).replace(/\p{Cc}+/gu, ' ').slice(0, 200);

/** Puts a file's name before the message of any problem with it. */
export async function naming<Result>(name: string, step: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    if (error instanceof Problem) error.message = `${name.replace(/\p{Cc}/gu, '?')}: ${error.message}`;
    throw error;
  }
}
