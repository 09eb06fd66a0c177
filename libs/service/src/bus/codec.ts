import type { ProblemDocument } from '@paraph/contracts';
import { Encoder } from 'cbor-x';

/** Messages are CBOR, which carries typed arrays as they are and numbers without printing them. */
export const codec = new Encoder({ useRecords: false, copyBuffers: true });

/** What a request is answered with. Requests and events have no envelope, since their subject says what they are. */
export type ReplyEnvelope<Response = unknown> = { response: Response } | { err: ProblemDocument };
