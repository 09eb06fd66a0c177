import { createHmac } from 'node:crypto';
import { hostname } from 'node:os';
import { Problem } from '@paraph/contracts';
import { Encoder } from 'cbor-x';
import { decrypt, encrypt } from './cipher';
import { HASHING_VERSION, listDataKeys, unwrap, wrap, WRONG_KEY, type DataKey } from './data-keys';
import type { Queries } from './queries';

const FORMAT = 1;
const HEADER_BYTES = 5;

/** The arrays in an opened value are views of its plaintext, which is not shared with any other value. */
const cbor = new Encoder({ useRecords: false });

/** How a value that is sealed under this data key begins. */
export function headerOf(version: number): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, FORMAT);
  header.writeUInt32BE(version, 1);
  return header;
}

/**
 * Gives the site key as it is now, and during a rotation the one before it too. It may make one only for a site that has
 * no data yet.
 */
export type SiteKeySource = (site: { isNew: boolean }) => Promise<Buffer[]>;

/**
 * Encryption at rest. A value is sealed as CBOR under a data key, and data keys are stored wrapped under the site key.
 * `place` names the row that a value belongs in, and it opens nowhere else.
 */
export class Vault {
  private readonly keys = new Map<number, Buffer>();
  private sealingVersion = 1;

  constructor(private readonly source: SiteKeySource) {}

  /** Makes the data keys of a new site, or opens those that there are. */
  async unlock(sql: Queries): Promise<void> {
    if (!(await listDataKeys(sql)).length) {
      const [siteKey] = await this.source({ isNew: true });
      const rows = [HASHING_VERSION, 1].map((version) => ({ version, wrapped: wrap(siteKey, version), active: true }));
      await sql`insert into data_keys ${sql(rows)}`;
    }
    await this.refresh(sql);
  }

  /** Follows a rotation. If this process cannot open the next data key it says so, and the rotation does not go on. */
  async refresh(sql: Queries): Promise<void> {
    const rows = await listDataKeys(sql);
    const unknown = rows.filter(({ version }) => !this.keys.has(version));
    const siteKeys = unknown.length ? await this.sourceOrReport(sql) : [];
    for (const row of unknown) await this.learn(sql, row, siteKeys);
    this.sealingVersion = Math.max(...rows.filter(({ active }) => active).map(({ version }) => version));
  }

  seal(place: string, value: unknown): Buffer {
    return this.sealBytes(place, cbor.encode(value));
  }

  open(place: string, sealed: Buffer): unknown {
    return cbor.decode(this.openBytes(place, sealed));
  }

  /** The same value, under the data key that is now in use. */
  reseal(place: string, sealed: Buffer): Buffer {
    return this.sealBytes(place, this.openBytes(place, sealed));
  }

  /** A keyed hash, for what is too guessable for a plain one. `use` keeps its purposes apart. */
  hash(use: string, text: string): Buffer {
    return createHmac('sha256', this.key(HASHING_VERSION)).update(`${use}\0${text}`).digest();
  }

  private sourceOrReport(sql: Queries): Promise<Buffer[]> {
    return this.source({ isNew: false }).catch(async (error: unknown) => {
      await this.reportMissed(sql);
      throw error;
    });
  }

  private async learn(sql: Queries, row: DataKey, siteKeys: Buffer[]): Promise<void> {
    const key = unwrap(siteKeys, row);
    if (key) this.keys.set(row.version, key);
    else if (row.active) throw new Error(WRONG_KEY);
    else await this.reportMissed(sql);
  }

  private async reportMissed(sql: Queries): Promise<void> {
    await sql`update data_keys set missed_by = ${`process ${process.pid} on ${hostname()}`} where not active`;
  }

  private sealBytes(place: string, plain: Uint8Array): Buffer {
    return Buffer.concat([headerOf(this.sealingVersion), encrypt(this.key(this.sealingVersion), place, plain)]);
  }

  private openBytes(place: string, sealed: Buffer): Buffer {
    if (sealed[0] !== FORMAT) throw new Error(`${place} is sealed in an unknown format`);
    return decrypt(this.key(sealed.readUInt32BE(1)), place, sealed.subarray(HEADER_BYTES));
  }

  private key(version: number): Buffer {
    const key = this.keys.get(version);
    if (!key) throw new Problem('unavailable', `Data key ${version} is not loaded yet`, { retryAfterSeconds: 2 });
    return key;
  }
}
