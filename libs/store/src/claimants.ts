import type { BadgeKind, CredentialRef, Standing } from '@paraph/contracts';
import type { PendingQuery } from 'postgres';
import type { CredentialSlot } from './credentials';
import type { Person } from './people';
import type { Provisional } from './provisional';
import type { Queries } from './queries';
import { Repository } from './repository';
import { noticesWhere, type SecurityNotice } from './security-notices';
import { isNamed } from './usernames';

/** A security key is shown as a badge is. */
export type ShownKind = BadgeKind | 'security-key';

/** The person whom a sign-in claims to be, with all that it needs to know of them. */
export interface Claimant extends Person {
  /** Whether the device is theirs, or in a pool that is open to them. True if there is no device yet. */
  belongsOnDevice: boolean;
  /** `ceiling` is null unless the credential is provisional at this moment. */
  credentials: (CredentialRef & CredentialSlot & Pick<Provisional, 'ceiling'>)[];
  /** Without that of their first enrolment, unless it is disputed. So most people have none. */
  notices: SecurityNotice[];
  /** Of the site's present notice. */
  noticeVersion: number;
  /** Set if a badge named them. */
  badge?: { id: string; kind: ShownKind; state: 'valid' | 'expired' | 'revoked'; ceiling?: Standing | null };
}

/** Whom a sign-in is about. With neither, it is the device's owner. */
export interface Naming {
  username?: string;
  badge?: { kind: ShownKind; hash: Buffer };
}

export class ClaimantsRepository extends Repository {
  async find(name: string | Naming, deviceId?: string): Promise<Claimant | undefined> {
    const naming = typeof name === 'string' ? { username: name } : name;
    return (await this.batched((sql) => this.claimants(sql, naming, deviceId))).at(0);
  }

  private claimants(sql: Queries, { username, badge }: Naming, deviceId?: string): PendingQuery<Claimant[]> {
    const belongsOn = (id: string) => sql`exists (
      select from devices where id = ${id} and (devices.person_id = people.id or exists (
        select from pool_people where pool_people.pool_id = devices.pool_id and pool_people.person_id = people.id
      ))
    )`;
    const isClaimed = username
      ? isNamed(sql, username)
      : sql`id = (select person_id from devices where id = ${deviceId ?? null})`;
    // A card that was taken back may have been given to somebody else since.
    const holderOf = (hash: Buffer) => sql`people join (
      select person_id as id, json_build_object('id', badges.id, 'kind', kind, 'state', case
        when revoked_at is not null then 'revoked' when valid_until <= ${new Date()} then 'expired' else 'valid'
      end) as badge
      from badges where hash = ${hash} order by revoked_at desc nulls first limit 1
    ) shown using (id)`;
    const ceiling = sql`case when provisional_until is null or provisional_until > ${new Date()} then ceiling end`;
    const ownerOf = (hash: Buffer) => sql`people join (
      select person_id as id, json_build_object('id', passkeys.id, 'kind', 'security-key', 'ceiling', ${ceiling},
        'state', case when suspended_at is null then 'valid' else 'revoked' end) as badge
      from passkeys where credential_hash = ${hash}
    ) shown using (id)`;
    const shown = badge && (badge.kind === 'security-key' ? ownerOf : holderOf)(badge.hash);
    return sql<Claimant[]>`
      select *, ${deviceId ? belongsOn(deviceId) : sql`true`} as belongs_on_device,
        ${noticesWhere(sql, sql`person_id = people.id and (cause <> 'first-enrolment' or disputed_at is not null)`)} as notices,
        (select max(version) from consent_notices) as notice_version,
        (
          select coalesce(json_agg(json_build_object(
            'id', id, 'method', usable.method, 'purpose', usable.purpose, 'sensor', usable.sensor, 'kind', usable.kind,
            'templateVersion', template_version, 'modelVersion', model_version,
            'ceiling', ${ceiling}
          )), '[]') from usable_credentials usable join credentials using (id) where usable.person_id = people.id
        ) as credentials
      from ${shown ?? sql`people where ${isClaimed}`}`;
  }
}
