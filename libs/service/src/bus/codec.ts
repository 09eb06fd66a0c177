import type { ProblemDocument } from '@paraph/contracts';
import { addExtension, Encoder } from 'cbor-x';

/** A shorter list is not worth packing. */
const LEAST_PACKED = 16;
/** It spells "para". It is not registered, since only Paraph's services read it. */
const NUMBER_LIST_TAG = 0x70617261;

/**
 * A capture's column on its way over the bus: one block of doubles, which arrives as a plain array again. The library
 * would write and read each number apart, and allocate an object for each.
 */
class NumberList {
  constructor(readonly bytes: Uint8Array) {}

  /** Nothing, unless it is a long list of numbers alone. */
  static of(list: unknown[]): NumberList | undefined {
    if (list.length < LEAST_PACKED) return undefined;
    const bytes = Buffer.allocUnsafe(8 * list.length);
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    for (let i = 0; i < list.length; i++) {
      const value = list[i];
      if (typeof value !== 'number') return undefined;
      view.setFloat64(8 * i, value, true);
    }
    return new NumberList(bytes);
  }
}

addExtension<NumberList, Uint8Array>({
  Class: NumberList,
  tag: NUMBER_LIST_TAG,
  encode: ({ bytes }, encode) => encode(bytes),
  decode(bytes) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const numbers = new Array<number>(bytes.length >> 3);
    for (let i = 0; i < numbers.length; i++) numbers[i] = view.getFloat64(8 * i, true);
    return numbers as unknown as NumberList;
  },
});

function withNumberLists(value: unknown): unknown {
  if (Array.isArray(value)) return NumberList.of(value) ?? value.map(withNumberLists);
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  const copy: Record<string, unknown> = { ...value };
  for (const name in copy) if (typeof copy[name] === 'object') copy[name] = withNumberLists(copy[name]);
  return copy;
}

const cbor = new Encoder({ useRecords: false });

/** Messages are CBOR, which carries typed arrays as they are and numbers without printing them. */
export const codec = {
  encode: (message: unknown): Uint8Array => cbor.encode(withNumberLists(message)),
  decode: (bytes: Uint8Array): unknown => cbor.decode(bytes),
};

/** What a request is answered with. Requests and events have no envelope, since their subject says what they are. */
export type ReplyEnvelope<Response = unknown> = { response: Response } | { err: ProblemDocument };
