import { Injectable } from '@nestjs/common';
import {
  AuditRepository,
  ClientsRepository,
  GroupsRepository,
  Transactions,
  type AuditEvent,
  type Group,
} from '@paraph/store';
import { found } from '../http/found';

@Injectable()
export class GroupsService {
  constructor(
    private readonly groups: GroupsRepository,
    private readonly clients: ClientsRepository,
    private readonly audit: AuditRepository,
    private readonly transactions: Transactions,
  ) {}

  create(name: string, actor: string): Promise<Group> {
    return this.change('group.created', actor, () => this.groups.create(name));
  }

  rename(id: string, name: string, actor: string): Promise<Group> {
    return this.transactions.run(async () => {
      const before = found(await this.groups.lock(id), 'group');
      if (before.name === name) return before;
      return this.change('group.renamed', actor, () => this.groups.rename(id, name), before.name);
    });
  }

  remove(id: string, actor: string): Promise<void> {
    return this.transactions.run(async () => {
      const { name } = found(await this.groups.remove(id), 'group');
      await this.audit.record({ event: 'group.deleted', actor, detail: { id, name } });
    });
  }

  addMember(id: string, personId: string, actor: string): Promise<void> {
    return this.transactions.run(async () => {
      const { count } = await this.groups.addMember(id, personId);
      if (count) await this.audit.record({ event: 'group.joined', personId, actor, detail: { id } });
    });
  }

  removeMember(id: string, personId: string, actor: string): Promise<void> {
    return this.transactions.run(async () => {
      const { count } = await this.groups.removeMember(id, personId);
      if (count) await this.audit.record({ event: 'group.left', personId, actor, detail: { id } });
    });
  }

  /** An app may have named the group before it existed, as a clients file does before a directory's first sync. */
  private change(
    event: AuditEvent['event'],
    actor: string,
    write: () => Promise<Group | undefined>,
    was?: string,
  ): Promise<Group> {
    return this.transactions.run(async () => {
      const group = found(await write(), 'group');
      await this.clients.adoptGroup(group);
      await this.audit.record({ event, actor, detail: { id: group.id, name: group.name, was } });
      return group;
    });
  }
}
