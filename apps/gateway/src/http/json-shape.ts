import { LIMITS, Problem } from '@paraph/contracts';

/** Parsing costs time and memory for each part of a body, and far more for some than their bytes suggest. */
export interface ShapeLimits {
  values: number;
  lists: number;
  objects: number;
  /** Field names count too. */
  strings: number;
}

const [QUOTE, COMMA, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('",\\[]{}');
const PARTS = ['objects', 'strings', 'lists', 'values'] as const;
const MOST_OUTER_TEXTS = 100;
const LONGEST_FIELD_BYTES = 4096;

/** Follows JSON as it arrives, without building anything. Whether it is well formed is left to the parser. */
export class JsonShape {
  private scannedBytes = 0;
  private depth = 0;
  private readonly counts: ShapeLimits = { values: 1, lists: 0, objects: 0, strings: 0 };
  private isInText = false;
  private isEscaped = false;
  /** The positions of the quotes around the outermost object's names and strings. */
  private readonly outerQuotes: number[] = [];

  constructor(private readonly limits: ShapeLimits) {}

  /** Gives the problem with the body so far, if it has one. */
  scan(chunk: Buffer): Problem | undefined {
    const { counts } = this;
    let { depth, isInText, isEscaped } = this;
    for (let i = 0; i < chunk.length; i++) {
      const byte = chunk[i];
      if (isEscaped) isEscaped = false;
      else if (byte === QUOTE) {
        isInText = !isInText;
        if (isInText) counts.strings++;
        if (depth === 1 && this.outerQuotes.length < 2 * MOST_OUTER_TEXTS) this.outerQuotes.push(this.scannedBytes + i);
      } else if (isInText) isEscaped = byte === BACKSLASH;
      else if (byte < OPEN_LIST) {
        // Nearly all of a capture is numbers and commas. A branch for each comma would be mispredicted.
        let commas = 0;
        for (; i < chunk.length && chunk[i] < OPEN_LIST && chunk[i] !== QUOTE; i++) commas += +(chunk[i] === COMMA);
        counts.values += commas;
        i--;
      } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
      else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
        if (byte === OPEN_LIST) counts.lists++;
        else counts.objects++;
        if (++depth > LIMITS.jsonDepth)
          return new Problem('bad-request', `The body is nested more than ${LIMITS.jsonDepth} deep`);
      }
    }
    [this.depth, this.isInText, this.isEscaped] = [depth, isInText, isEscaped];
    this.scannedBytes += chunk.length;
    return this.excess();
  }

  /** A short string in the outermost object, given the bytes that have been scanned. */
  field(body: Buffer, name: string): string | undefined {
    const quotes = this.outerQuotes;
    for (let i = 0; i + 3 < quotes.length; i += 2) {
      const [nameStart, nameEnd, start, end] = quotes.slice(i, i + 4);
      if (end - nameStart > LONGEST_FIELD_BYTES || body.toString('utf8', nameStart + 1, nameEnd) !== name) continue;
      if (body.toString('utf8', nameEnd + 1, start).trim() !== ':') continue;
      try {
        return JSON.parse(body.toString('utf8', start, end + 1)) as string;
      } catch {
        return undefined;
      }
    }
    return undefined;
  }

  private excess(): Problem | undefined {
    const part = PARTS.find((each) => this.counts[each] > this.limits[each]);
    return part && new Problem('too-large', `The body is over this route's limit of ${this.limits[part]} ${part}`);
  }
}
