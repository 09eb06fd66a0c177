import type { Response } from '@paraph/client';
import { useState } from 'preact/hooks';
import { callAsIs, useSession } from '../session/session';
import * as t from '../text';
import { Tick } from '../ui/form';
import { Loaded, useLoad } from '../ui/loaded';
import { Notice } from '../ui/notice';
import { Paged } from '../ui/paged';
import { Row, Rows, Section } from '../ui/section';
import { usePoll } from '../ui/use-poll';

const PERIODS_DAYS = [1, 7, 30];
const MAIL_POLL_MS = 3000;

function UnenrolledRow({ entry }: { entry: Response<'listUnenrolled'>['items'][number] }) {
  const words = t.rollout.unenrolled;
  const { person, sheetExpiresAt, invitationExpiresAt, mail, hasBadge } = entry;
  const hasFailed = mail?.state === 'failed';
  return (
    <Row
      name={person.username}
      href={`/admin/people/${person.id}`}
      badges={[hasFailed && words.mail.failed, !sheetExpiresAt && !invitationExpiresAt && words.uninvited]}
      facts={[
        person.name,
        sheetExpiresAt && words.sheet({ instant: sheetExpiresAt }),
        !hasFailed && mail && words.mail[mail.state],
        hasFailed ? mail.failure : invitationExpiresAt && words.link({ instant: invitationExpiresAt }),
        hasBadge && words.hasBadge,
      ]}
    />
  );
}

export function Unenrolled({ groupId, version }: { groupId?: string; version: number }) {
  const { call } = useSession();
  const words = t.rollout.mail;
  const [onlyFailed, setOnlyFailed] = useState(false);
  const status = useLoad(() => call('getMailStatus'), [version]);
  const { waiting = 0, failed = 0, holdUp } = status.value ?? {};
  // The page must not ask for a new sign-in by itself, so it stops following the mail when the present one grows old.
  const [stoppedAt, setStoppedAt] = useState<number>();
  const follow = () => callAsIs('getMailStatus').then(status.reload, () => setStoppedAt(version));
  usePoll(waiting > 0 && stoppedAt !== version, follow, MAIL_POLL_MS);
  const mail = onlyFailed && failed ? 'failed' : undefined;
  return (
    <Section title={t.rollout.unenrolled.title}>
      <Notice>
        {waiting > 0 && [words.waiting({ count: waiting }), holdUp && words.holdUp({ reason: holdUp })].join(' ')}
      </Notice>
      {failed > 0 && (
        <Tick
          name="failed"
          label={words.onlyFailed({ count: failed })}
          defaultChecked={onlyFailed}
          onChange={(event) => setOnlyFailed(event.currentTarget.checked)}
        />
      )}
      <Paged
        key={[groupId, mail].join()}
        version={[version, waiting].join()}
        load={(after) => call('listUnenrolled', { groupId, mail, after, limit: 20 })}
      >
        {(entries) => (
          <Rows of={entries} empty={mail ? t.lists.nothingFound : t.rollout.unenrolled.none}>
            {(entry) => <UnenrolledRow key={entry.person.id} entry={entry} />}
          </Rows>
        )}
      </Paged>
    </Section>
  );
}

export function Expiring({ groupId }: { groupId?: string }) {
  const { call } = useSession();
  const words = t.rollout.expiring;
  return (
    <Section title={words.title} about={words.about}>
      <Paged key={groupId} load={(after) => call('listExpiring', { groupId, after, limit: 20 })}>
        {(entries) => (
          <Rows of={entries} empty={words.none}>
            {({ person, gesturesExpireAt: instant }) => (
              <Row
                key={person.id}
                name={person.username}
                href={`/admin/people/${person.id}`}
                badges={[!person.email && words.noAddress]}
                facts={[person.name, words.until({ instant })]}
              />
            )}
          </Rows>
        )}
      </Paged>
    </Section>
  );
}

export function Failing({ groupId }: { groupId?: string }) {
  const { call } = useSession();
  const words = t.rollout.failing;
  const [days, setDays] = useState(7);
  const report = useLoad(() => call('listFailing', { groupId, days }), [groupId, days]);
  const devices = report.value?.devices.slice(0, 10) ?? [];
  return (
    <>
      <Section title={words.title} about={words.about}>
        <div class="filters">
          <label>
            {words.period}
            <select value={days} onChange={(event) => setDays(Number(event.currentTarget.value))}>
              {PERIODS_DAYS.map((period) => (
                <option key={period} value={period}>
                  {words.days({ count: period })}
                </option>
              ))}
            </select>
          </label>
        </div>
        <Loaded of={report}>
          {({ people }) => (
            <Rows of={people} empty={words.none}>
              {({ person, ...failing }) => (
                <Row
                  key={person.id}
                  name={person.username}
                  href={`/admin/people/${person.id}`}
                  badges={[failing.refusedInARow > 1 && words.stuck({ count: failing.refusedInARow })]}
                  facts={[
                    person.name,
                    words.refused({ refused: failing.refused, all: failing.refused + failing.accepted }),
                    ...failing.devices
                      .slice(0, 3)
                      .map((device) => words.on({ ...device, all: device.refused + device.accepted })),
                    failing.causes.at(0)?.words,
                    words.last({ instant: failing.lastRefusedAt }),
                  ]}
                />
              )}
            </Rows>
          )}
        </Loaded>
      </Section>
      {devices.length > 0 && (
        <Section title={words.devices} about={words.aboutDevices}>
          <Rows of={devices}>
            {(device) => (
              <Row
                key={device.id}
                name={device.name ?? ''}
                facts={[
                  device.pool,
                  words.refused({ refused: device.refused, all: device.refused + device.accepted }),
                  words.people({ count: device.people }),
                ]}
              />
            )}
          </Rows>
        </Section>
      )}
    </>
  );
}
