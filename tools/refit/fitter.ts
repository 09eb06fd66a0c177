/** Refits the tuned constants of one method. The same corpora must give the same constants. */
export interface Fitter {
  /** The JSON file that holds them, from the root of the repository. */
  file: string;
  /** `folder` holds the corpora, as `NAME.jsonl.gz`. Throws `TooLittleData` if they do not suffice. */
  fit(folder: string): object | Promise<object>;
}

/** The constants stay as they are. The message says what is missing. */
export class TooLittleData extends Error {}

/** The result of the work, or nothing if it has too little data, which is reported under the name. */
export function unlessTooLittle<Result>(name: string, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof TooLittleData)) throw error;
    console.error(`Left out ${name}: ${error.message}`);
    return undefined;
  }
}
