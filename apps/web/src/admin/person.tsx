import { useLocation } from 'preact-iso';
import type { AccountProps } from '../account/records';
import { DeviceRow, GestureRow } from '../account/rows';
import { useSession } from '../session/session';
import * as t from '../text';
import { Action } from '../ui/action';
import { Loaded, useLoad } from '../ui/loaded';
import { Asks } from '../ui/opens';
import { Row, Rows, Section } from '../ui/section';
import { Outcome } from './outcome';
import { personChangesIn, PersonFields } from './person-fields';
import { showInvitation } from './shown-once';

const words = t.admin.person;

function Summary({ account: { person, groups, hasPassword, recoveryCodesLeft, failures }, reload }: AccountProps) {
  const { call } = useSession();
  const { id } = person;
  const failing = failures.filter(({ count }) => count > 0);
  return (
    <Section
      title={person.username}
      actions={
        <>
          {person.active && <Asks {...words.invite} run={() => call('invitePerson', { id })} then={showInvitation} />}
          <Asks
            label={t.lists.edit}
            submit={t.shell.save}
            run={(values) => call('updatePerson', { id, ...personChangesIn(values) })}
            onClosed={reload}
          >
            <PersonFields person={person} />
          </Asks>
        </>
      }
    >
      <ul class="rows">
        <Row
          name={words.profile}
          badges={[person.admin && t.admin.people.admin.label, !person.active && t.admin.people.inactive]}
          facts={[person.name, person.email, t.lists.added(person.createdAt)]}
        />
        <Row name={t.admin.tabs.groups} facts={groups.length ? groups.map(({ name }) => name) : [t.lists.none]} />
        <Row name={t.account.fallbacks.title} facts={words.fallbacks(hasPassword, recoveryCodesLeft)} />
        <Row
          name={words.failures}
          badges={[failing.some(({ closed }) => closed) && words.locked]}
          facts={failing.length ? failing.map(words.failure) : [t.lists.none]}
        >
          {failing.length > 0 && <Action run={() => call('unlockPerson', { id }).then(reload)}>{words.unlock}</Action>}
        </Row>
      </ul>
    </Section>
  );
}

function WaysIn({ account, reload }: AccountProps) {
  const { gestures, devices } = account;
  const { call } = useSession();
  return (
    <>
      <Section title={t.account.gestures.title}>
        <Rows of={gestures} empty={t.lists.none}>
          {(gesture) => (
            <GestureRow
              key={gesture.id}
              {...{ account, gesture }}
              remove={() => call('revokeGesture', { id: gesture.id })}
              reload={reload}
            >
              <Asks class="quiet" {...words.rollBack} run={() => call('rollBackGesture', { id: gesture.id })} />
            </GestureRow>
          )}
        </Rows>
      </Section>
      <Section title={t.account.devices.title}>
        <Rows of={devices} empty={t.lists.none}>
          {(device) => (
            <DeviceRow
              key={device.id}
              {...{ account, device }}
              rename={(name) => call('renameDevice', { id: device.id, name })}
              remove={() => call('revokeDevice', { id: device.id })}
              reload={reload}
            />
          )}
        </Rows>
      </Section>
    </>
  );
}

export function Person({ id }: { id: string }) {
  const { call } = useSession();
  const { route } = useLocation();
  const loading = useLoad(() => call('getPerson', { id }));
  const { reload } = loading;
  return (
    <Loaded of={loading}>
      {(account) => (
        <>
          <Summary {...{ account, reload }} />
          <WaysIn {...{ account, reload }} />
          <Section
            {...words.lastResorts}
            actions={
              <>
                <Asks
                  danger
                  {...words.reset(account.person)}
                  run={() => call('resetPerson', { id })}
                  then={({ link, expiresAt }, close) =>
                    link && expiresAt ? (
                      showInvitation({ link, expiresAt }, close)
                    ) : (
                      <Outcome {...words.resetInactive} onDone={close} />
                    )
                  }
                  onClosed={reload}
                />
                <Asks
                  danger
                  {...words.erase(account.person.username)}
                  run={() => call('erasePerson', { id }).then(() => route('/admin/people'))}
                />
              </>
            }
          />
        </>
      )}
    </Loaded>
  );
}
