import * as z from 'zod';
import { MethodName, Purpose } from '../vocabulary';
import { Id, Instant } from './fields';

export const NoticeCause = z.enum([
  'first-enrolment',
  'enrolled-again',
  'recovered',
  'added',
  'vouched',
  'tries-spent',
]);
export type NoticeCause = z.infer<typeof NoticeCause>;

export const Addition = z
  .object({
    id: z.string().describe("The credential's id, or `password` or `pin`"),
    kind: z.enum(['device', 'badge', 'card', 'gesture', 'password', 'pin', 'passkey', 'recovery-codes']),
    name: z.string().optional().describe('Of a device or a passkey, as whoever added it chose'),
    method: MethodName.optional(),
    purpose: Purpose.optional(),
    replaces: z.boolean().optional().describe('It took the place of one that the person had, or added samples to it'),
    addsSamples: z
      .boolean()
      .optional()
      .describe('Of a gesture that `replaces` one: it keeps that one, and has further samples'),
  })
  .meta({ id: 'Addition' });
export type Addition = z.infer<typeof Addition>;

export const SecurityNotice = z
  .object({
    id: Id,
    cause: NoticeCause,
    at: Instant,
    deviceName: z.string().nullable().describe('Where it happened'),
    actorName: z.string().nullable().describe('Who did it for them: a username, or the name of an API token'),
    added: z.array(Addition),
    text: z.string().describe("All of that but the time, in whole sentences and in the person's language"),
    isDisputed: z.boolean(),
  })
  .meta({ id: 'SecurityNotice' });
