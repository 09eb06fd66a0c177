import { Injectable } from '@nestjs/common';
import type { ClientSettings } from '@paraph/contracts';
import { AuditRepository, ClientsRepository, GroupsRepository, Transactions, type Client } from '@paraph/store';

export interface AppChange {
  before?: Client;
  settings: ClientSettings;
  secretHash: Buffer | null;
  source: Client['source'];
  actor: string;
}

export const settingsOf = ({ allowedGroups, secretHash, source, createdAt, ...settings }: Client): ClientSettings =>
  settings;

/** The apps that people sign in to, which OpenID Connect calls clients. */
@Injectable()
export class AppsService {
  constructor(
    private readonly clients: ClientsRepository,
    private readonly groups: GroupsRepository,
    private readonly audit: AuditRepository,
    private readonly transactions: Transactions,
  ) {}

  save(change: AppChange): Promise<void> {
    const { before, settings, secretHash, source, actor } = change;
    return this.transactions.run(async () => {
      await (before
        ? this.clients.update(settings, secretHash, source)
        : this.clients.add(settings, secretHash, source));
      const groups = settings.groups.map(async (name) => ({ name, groupId: await this.groupIdOf(name, change) }));
      await this.clients.setGroups(settings.id, await Promise.all(groups));
      await this.audit.record({ event: before ? 'client.changed' : 'client.created', actor, detail: settings });
    });
  }

  remove(id: string, actor: string): Promise<void> {
    return this.transactions.run(async () => {
      await this.clients.remove(id);
      await this.audit.record({ event: 'client.deleted', actor, detail: { id } });
    });
  }

  /**
   * A file goes on using a renamed group's old name, and must keep meaning that group even if another has taken the name.
   * An admin chooses among present names.
   */
  private async groupIdOf(name: string, { before, source }: AppChange): Promise<string | null> {
    const earlier = before?.allowedGroups.find((group) => group.name.toLowerCase() === name.toLowerCase())?.groupId;
    const present = (await this.groups.named(name))?.id;
    return (source === 'file' ? (earlier ?? present) : (present ?? earlier)) ?? null;
  }
}
