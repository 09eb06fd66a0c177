import { Capture, Problem } from '@paraph/contracts';
import { groups } from 'd3-array';
import * as z from 'zod';

const name = z.union([z.string(), z.number().transform(String)], { error: 'must be a name' });

/** One recording of a corpus. A forgery bears the writer and content of its victim. */
export const Take = z.object({
  writer: name,
  /** Equal for people who wrote the same thing. Without it, everyone wrote their own. */
  content: name.optional(),
  account: name.optional(),
  role: z.enum(['enroll', 'genuine', 'forgery']),
  /** The sitting in which it was recorded. Recordings from different days have different sessions. */
  session: z.union([z.number(), z.string()], { error: 'must be a number or a name' }).nullish(),
  capture: Capture,
});
export type Take = z.infer<typeof Take>;

/** One writer's one content. */
export interface Account {
  name: string;
  writer: string;
  content: string;
  /** The digits that its captures spell. */
  text?: string;
  enroll: Capture[];
  genuine: Capture[];
  forgery: Capture[];
  /** How many of `genuine` were recorded in the enrolment's sitting, if there were other sittings too. */
  inFirstSitting?: number;
}

function textOf({ content, capture, writer }: Take): string | undefined {
  if (capture.kind !== 'digits') return undefined;
  if (content && /^\d+$/.test(content)) return content;
  throw new Problem('bad-request', `The content of ${JSON.stringify(writer)}'s drawn digits must be those digits`);
}

function inFirstSitting(takes: Take[]): number | undefined {
  const honest = takes.filter(({ role }) => role !== 'forgery');
  if (new Set(honest.map(({ session }) => session)).size < 2) return undefined;
  const first = honest.find(({ role }) => role === 'enroll')?.session;
  return honest.filter(({ role, session }) => role === 'genuine' && session === first).length;
}

export function accountsOf(takes: Take[]): Account[] {
  return groups(takes, ({ writer, content, account }) => JSON.stringify([writer, content, account])).map(
    ([key, own]) => {
      const [{ writer, content, account }] = own;
      const withRole = (wanted: Take['role']): Capture[] =>
        own.filter(({ role }) => role === wanted).map(({ capture }) => capture);
      return {
        name: account ?? (content ? `${writer}/${content}` : writer),
        writer,
        content: content ?? key,
        text: textOf(own[0]),
        enroll: withRole('enroll'),
        genuine: withRole('genuine'),
        forgery: withRole('forgery'),
        inFirstSitting: inFirstSitting(own),
      };
    },
  );
}

/** Whether these are single drawn digits, from which PINs can be put together. */
export const areSingleDigits = (takes: Take[]): boolean =>
  takes.every(({ content = '', capture }) => capture.kind === 'touch' && /^\d$/.test(content)) &&
  new Set(takes.map(({ content }) => content)).size === 10;
