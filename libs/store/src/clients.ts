import type { ClientSettings } from '@paraph/contracts';
import type { Write } from './queries';
import { Repository } from './repository';

export interface Client extends ClientSettings {
  secretHash: Buffer | null;
  source: 'api' | 'file' | 'demo';
  createdAt: Date;
}

type Row = Omit<Client, keyof ClientSettings> & { settings: ClientSettings };

const clientOf = ({ settings, ...row }: Row): Client => ({ ...settings, ...row });

export class ClientsRepository extends Repository {
  async list(): Promise<Client[]> {
    return (await this.sql<Row[]>`select * from clients order by id`).map(clientOf);
  }

  /** The id may come straight from a request, and Postgres refuses text that holds a NUL. */
  async find(id: string): Promise<Client | undefined> {
    if (id.includes('\0')) return undefined;
    return (await this.sql<Row[]>`select * from clients where id = ${id}`).map(clientOf).at(0);
  }

  add(settings: ClientSettings, secretHash: Buffer | null, source: Client['source']): Write {
    const { sql } = this;
    return sql`insert into clients values (${settings.id}, ${sql.json(settings)}, ${secretHash}, ${source}, ${new Date()})`;
  }

  update(settings: ClientSettings, secretHash: Buffer | null, source: Client['source']): Write {
    const { sql } = this;
    return sql`
      update clients set settings = ${sql.json(settings)}, secret_hash = ${secretHash}, source = ${source}
      where id = ${settings.id}`;
  }

  /** Voids its tokens, and queues its logouts. */
  endSessions(id: string): Write {
    return this.sql`
      with voided as (delete from oidc_records where client_id = ${id}) delete from visits where client_id = ${id}`;
  }

  /** It belongs in a transaction. Sessions end first, while there is still an address to send their logouts to. */
  async remove(id: string): Promise<void> {
    await this.endSessions(id);
    await this.sql`delete from clients where id = ${id}`;
  }

  /** Within a transaction, makes other changes to clients wait. */
  lock(): Write {
    return this.sql`lock table clients in share row exclusive mode`;
  }
}
