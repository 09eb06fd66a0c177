import * as z from 'zod';
import type { MessageId, Wording } from './messages';
import type { ProblemCode } from './problem-codes';
import { Problem } from './problems';

function messageIdOf(issue: z.core.$ZodIssue): MessageId {
  switch (issue.code) {
    case 'too_small':
      if (issue.origin === 'number') return 'field-too-small';
      return issue.minimum === 1 ? 'field-missing' : 'field-too-short';
    case 'too_big':
      if (issue.origin === 'number') return 'field-too-large';
      return issue.origin === 'array' ? 'field-too-many' : 'field-too-long';
    case 'custom':
      return (issue.params as Partial<Wording> | undefined)?.messageId ?? 'field-invalid';
    default:
      return 'field-invalid';
  }
}

function wordingOf(issue: z.core.$ZodIssue): Wording {
  const field = issue.path.findLast((step) => typeof step === 'string') ?? '';
  const limit = issue.code === 'too_small' ? issue.minimum : issue.code === 'too_big' ? issue.maximum : undefined;
  return { messageId: messageIdOf(issue), parameters: { field, ...(limit !== undefined && { limit: Number(limit) }) } };
}

/** Checks input from outside, and throws a problem that names the first field at fault. */
export function parse<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  code: ProblemCode = 'bad-request',
): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const { path, message } = issue;
  const inCapture = path.includes('capture') || (path.includes('captures') && path.at(-1) !== 'captures');
  const detail = path.length ? `${z.core.toDotPath(path)}: ${message}` : message;
  throw inCapture ? new Problem('bad-capture', detail) : new Problem(code, detail, wordingOf(issue));
}
