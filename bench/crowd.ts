import { KeyObject, sign } from 'node:crypto';
import { setFlagsFromString } from 'node:v8';
import { Device } from '@paraph/client';
import { ROUTES, SIGNATURE_HEADER, type ProblemDocument } from '@paraph/contracts';
import { Pool } from 'undici';
import { bindDevice, type Reachable } from '../test/site/people';
import { range } from './timing';
import type { Writer } from './writers';

// The crowd's own full collections would stall it, and be counted as the server's latency.
setFlagsFromString('--heap-growing-percent=1000');

/** How many enrol one at a time, to be timed. The rest enrol side by side. */
const TIMED_ENROLMENTS = 100;
const ENROLLING_AT_ONCE = 4;

interface Signer {
  deviceId: string;
  key: KeyObject;
}

const signerOf = ({ identity }: Device): Signer => ({ deviceId: identity.id, key: KeyObject.from(identity.key) });

interface Person extends Signer {
  username: string;
  writer: Writer;
  written: number;
}

/** A sign-in whose capture is already recorded and printed, as it would be by a device with a processor of its own. */
export interface Prepared {
  signer: Signer;
  /** At a kiosk. */
  username?: string;
  gestures: Buffer;
}

/** `accepted`, or a problem's code. */
export interface Answer {
  outcome: string;
  attemptMs: number;
}

/** Many enrolled people, behind a client light enough to share the server's cores. */
export class Crowd {
  /** For the first people, from the last sample to a credential that works. */
  readonly enrolmentsMs: number[] = [];
  private readonly people: Person[] = [];
  private readonly kiosks: Signer[] = [];
  private readonly connections;
  private turn = 0;

  constructor(private readonly site: Reachable) {
    this.connections = new Pool(site.url.replace('localhost', '127.0.0.1'), { connections: 128 });
  }

  get size(): number {
    return this.people.length;
  }

  /** Enrols writers, each on a device of their own, until there are `size`. The enrolment gate may refuse some. */
  async grow(size: number, writerOf: (account: number) => Writer): Promise<void> {
    while (this.size < size) {
      const atOnce = this.size < TIMED_ENROLMENTS ? 1 : Math.min(ENROLLING_AT_ONCE, size - this.size);
      const enrolled = await Promise.all(range(atOnce).map(() => this.enrol(this.turn++, writerOf)));
      this.people.push(...enrolled.filter((person) => person !== undefined));
    }
  }

  /** From now on people give their names at shared devices, which they take in turn. */
  async moveToKiosks(count: number): Promise<void> {
    const { url, admin } = this.site;
    const { id } = await admin.call('createPool', { name: 'Kiosks', everyone: true });
    const { poolToken } = await admin.call('issuePoolToken', { id });
    for (const n of range(count)) this.kiosks.push(signerOf(await Device.joinPool(url, poolToken, `Kiosk ${n}`)));
  }

  /** The next people's sign-ins, each with a capture that has not been used. */
  prepare(count: number): Prepared[] {
    return range(count).map(() => {
      const person = this.people[this.turn++ % this.people.length];
      const kiosk = this.kiosks.at(this.turn % this.kiosks.length);
      const gestures = Buffer.from(JSON.stringify([{ capture: person.writer.sample(person.written++) }]));
      return { signer: kiosk ?? person, username: kiosk && person.username, gestures };
    });
  }

  /** Both requests of a sign-in. */
  async signIn({ signer, username, gestures }: Prepared): Promise<Answer> {
    const challenge = await this.post(
      ROUTES.createChallenge[1],
      JSON.stringify({ deviceId: signer.deviceId, username }),
    );
    if (challenge.code) return { outcome: challenge.code, attemptMs: 0 };
    const body = Buffer.concat([Buffer.from(`{"nonce":"${challenge.nonce}","gestures":`), gestures, Buffer.from('}')]);
    const signature = sign('sha256', body, { key: signer.key, dsaEncoding: 'ieee-p1363' }).toString('base64url');
    const startedMs = performance.now();
    const { code } = await this.post(ROUTES.attempt[1], body, { [SIGNATURE_HEADER]: signature });
    return { outcome: code ?? 'accepted', attemptMs: performance.now() - startedMs };
  }

  close(): Promise<void> {
    return this.connections.close();
  }

  private async enrol(account: number, writerOf: (account: number) => Writer): Promise<Person | undefined> {
    const { url, admin } = this.site;
    const [username, writer] = [`person-${account}`, writerOf(account)];
    const { id } = await admin.call('createPerson', { username });
    const { code } = await admin.call('invitePerson', { id });
    const gestures = [{ captures: range(5).map((n) => writer.sample(n)) }];
    try {
      const { device } = await bindDevice(url, async (newDevice, api) => {
        const startedMs = performance.now();
        const request = { code, device: newDevice, gestures, consent: true, cohort: true } as const;
        const accepted = await api.call('acceptInvitation', request);
        if (this.size < TIMED_ENROLMENTS) this.enrolmentsMs.push(performance.now() - startedMs);
        return accepted;
      });
      return { ...signerOf(device), username, writer, written: 5 };
    } catch (error) {
      if ((error as ProblemDocument).code !== 'enrolment-refused') throw error;
      await admin.call('erasePerson', { id });
      return undefined;
    }
  }

  /** By undici's lowest call, since a stream for each answer would cost more than the gateway's routing. */
  private post(path: string, body: string | Buffer, headers = {}): Promise<{ code?: string; nonce: string }> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      this.connections.dispatch(
        { method: 'POST', path, body, headers: { 'content-type': 'application/json', ...headers } },
        {
          onRequestStart: () => undefined,
          onResponseData: (_, chunk) => void chunks.push(chunk),
          onResponseEnd: () => resolve(JSON.parse(Buffer.concat(chunks).toString()) as { nonce: string }),
          onResponseError: (_, error) => reject(error),
        },
      );
    });
  }
}
