import type { RequirementName } from './assurance';
import type { MessageId, Wording } from './messages';
import { PROBLEMS, type ProblemCode } from './problem-codes';

export const REFUSAL_REASONS = [
  'inconsistent',
  'too-simple',
  'unfit-sensor',
  'repeated-sample',
  'like-own-gesture',
  'id-taken',
] as const;
export type RefusalReason = (typeof REFUSAL_REASONS)[number];

/** What a problem may say besides its code and detail. */
export interface ProblemFacts extends Partial<Wording> {
  /** Which of the request's gestures is at fault, counted from 0. */
  gesture?: number;
  /** Which of that gesture's enrolment samples, counted from 0. */
  sample?: number;
  /** Why an enrolment was refused. */
  reason?: RefusalReason;
  /** What the sign-in lacks. */
  missing?: RequirementName;
  retryAfterSeconds?: number;
}

export interface ProblemDocument extends ProblemFacts {
  type: string;
  title: string;
  status: number;
  code: ProblemCode;
  detail: string;
  messageId: MessageId;
}

/** An error whose code, message and facts are safe to show to a client. Its `cause` is private. */
export class Problem extends Error {
  override readonly name = 'Problem';

  constructor(
    readonly code: ProblemCode,
    detail: string = PROBLEMS[code].title,
    readonly facts: ProblemFacts = {},
    options?: ErrorOptions,
  ) {
    super(detail, options);
  }

  static fromJSON({ type, title, status, code, detail, ...facts }: ProblemDocument): Problem {
    return new Problem(code, detail, facts);
  }

  /** The same problem, saying more. */
  with(facts: ProblemFacts): Problem {
    return new Problem(this.code, this.message, { ...this.facts, ...facts }, { cause: this.cause });
  }

  toJSON(): ProblemDocument {
    const { code, message: detail, facts } = this;
    const messageId = facts.messageId ?? (facts.missing ? (`needs-${facts.missing}` as const) : code);
    return { type: `urn:paraph:problem:${code}`, ...PROBLEMS[code], code, detail, ...facts, messageId };
  }
}
