import * as z from 'zod';
import { Capture, CaptureKind } from './captures';
import { MethodName, Purpose, Sensor, Strictness } from './vocabulary';

export const ServiceName = z.enum(['gateway', 'preprocess', 'verifier', 'identifier', 'trainer']);
export type ServiceName = z.infer<typeof ServiceName>;

/** A credential at the versions that the sender has just read, so that no cache is ever stale. */
export const CredentialRef = z.object({ id: z.string(), templateVersion: z.int(), modelVersion: z.int() });
export type CredentialRef = z.infer<typeof CredentialRef>;

/** What a method made of a capture. Only that method knows its shape. */
const Signal = z.unknown();
const Empty = z.object({});

const claim = {
  method: MethodName,
  /** Absent for an unknown name, which takes the same path as a known one. */
  credential: CredentialRef.optional(),
  asked: z.string().optional(),
  pin: z.string().optional(),
};

const verification = {
  /** Whose credentials they are. It only lets the verifier read their replay memory in the same round trip. */
  personId: z.string().optional(),
  purpose: Purpose,
  strictness: Strictness,
  /** Whether the gesture stands alone at a shared device, where a higher bar applies. */
  sharedDevice: z.boolean(),
  /** Until when, in Unix ms, the gateway still counts the verdict, and so a template may learn from it. */
  learnUntil: z.number(),
};

/**
 * A `near-miss` looks like the right passcode but falls short of the bar, and so spends a try of a shared device's budget.
 * A `mismatch` is something else altogether, and a `replay` matched but is a copy. A client is never told which it was.
 */
const Verdict = z.object({ outcome: z.enum(['accepted', 'near-miss', 'mismatch', 'replay']) });

const search = {
  method: MethodName,
  sensor: Sensor,
  kind: CaptureKind,
  /** Search only among those who may use this pool's devices. */
  poolId: z.string().optional(),
  exceptPersonId: z.string().optional(),
};

const Identified = z.object({ personId: z.string().optional() });

/** Requests, by subject. The first word is the service that answers, as a queue group. */
export const REQUESTS = {
  'preprocess.ping': { message: Empty, reply: Empty },
  'preprocess.normalise': {
    message: z.object({ method: MethodName, capture: Capture }),
    reply: z.object({ signal: Signal }),
  },
  'preprocess.verify': {
    message: z.object({ ...verification, claims: z.array(z.object({ ...claim, capture: Capture })).min(1) }),
    reply: Verdict,
  },
  'preprocess.identify': { message: z.object({ ...search, capture: Capture }), reply: Identified },

  'identifier.ping': { message: Empty, reply: Empty },
  'identifier.identify': { message: z.object({ ...search, signal: Signal }), reply: Identified },

  'verifier.ping': { message: Empty, reply: Empty },
  'verifier.verify': {
    message: z.object({ ...verification, claims: z.array(z.object({ ...claim, signal: Signal })).min(1) }),
    reply: Verdict,
  },
  'verifier.confirm': {
    message: z.object({ signal: Signal, candidates: z.array(CredentialRef), allowTies: z.boolean() }),
    reply: z.object({ credentialId: z.string().optional() }),
  },
  'verifier.enrol': {
    message: z.object({
      credentialId: z.string(),
      method: MethodName,
      purpose: Purpose,
      signals: z.array(Signal).min(1),
      text: z.string().optional(),
      pin: z.string().optional(),
      /** A credential whose latest samples make up the number. */
      addTo: z.string().optional(),
      /** The person's credentials that this one must not resemble. */
      unlike: z.array(z.string()),
    }),
    reply: z.object({ strength: z.number() }),
  },
  /** Refused tries that their owner has confirmed. One that is another passcode, or a copy, is silently left out. */
  'verifier.learn': { message: z.object({ credential: CredentialRef, signals: z.array(Signal) }), reply: Empty },
  'verifier.roll-back': { message: z.object({ credentialId: z.string() }), reply: Empty },
  'verifier.export': {
    message: z.object({ credentialId: z.string() }),
    reply: z.object({ format: z.int(), samples: z.array(z.unknown()), learnt: z.array(z.unknown()) }),
  },

  'trainer.ping': { message: Empty, reply: Empty },
  'trainer.start': { message: z.object({ populationId: z.string() }), reply: Empty },
  'trainer.roll-back': { message: z.object({ populationId: z.string() }), reply: Empty },
};

export type Subject = keyof typeof REQUESTS;
export type Message<Name extends Subject> = z.infer<(typeof REQUESTS)[Name]['message']>;
export type Reply<Name extends Subject> = z.infer<(typeof REQUESTS)[Name]['reply']>;

/** Events reach every replica that listens. They only hasten what a query would find anyway, so one may be lost. */
export const EVENTS = {
  'template.updated': z.object({ credentialId: z.string() }),
  'model.updated': z.object({ credentialId: z.string().optional() }),
};

export type EventName = keyof typeof EVENTS;
export type BusEvent<Name extends EventName> = z.infer<(typeof EVENTS)[Name]>;
