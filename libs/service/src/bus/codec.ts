import type { Capture, ProblemDocument } from '@paraph/contracts';
import { addExtension, Encoder } from 'cbor-x';

/** Messages are CBOR, which carries typed arrays as they are and numbers without printing them. */
export const codec = new Encoder({ useRecords: false, copyBuffers: true });

/** What a request is answered with. Requests and events have no envelope, since their subject says what they are. */
export type ReplyEnvelope<Response = unknown> = { response: Response } | { err: ProblemDocument };

class Column {
  constructor(readonly values: number[]) {}
}

addExtension<Column, Float64Array>({
  Class: Column,
  tag: 50_001,
  encode: ({ values }, encode) => encode(new Float64Array(values)),
  decode(block) {
    if (!(block instanceof Float64Array)) throw new TypeError('A column must be a block of numbers');
    // `Array.from` would go through an iterator.
    const values = [];
    for (let i = 0; i < block.length; i++) values.push(block[i]);
    return values as unknown as Column;
  },
});

const isColumn = (value: unknown): value is number[] => Array.isArray(value) && typeof value[0] === 'number';

/** For sending only: it arrives as the same capture, but each column crosses as one block and not number by number. */
export const inBlocks = (capture: Capture): Capture =>
  Object.fromEntries(
    Object.entries(capture).map(([name, value]) => [name, isColumn(value) ? new Column(value) : value]),
  ) as unknown as Capture;
