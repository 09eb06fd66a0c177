import { useLocation } from 'preact-iso';
import { administers } from '../account/records';
import { DeviceRow, GestureRow } from '../account/rows';
import { PasskeyRow } from '../passkeys/passkeys';
import { PersonBadges } from '../roster/person-badges';
import { useSession } from '../session/session';
import * as t from '../text';
import { Action } from '../ui/action';
import { linesOf } from '../ui/lines';
import { Loaded, useLoad } from '../ui/loaded';
import { Asks } from '../ui/opens';
import { Row, Rows, Section } from '../ui/section';
import { DisputesAlert } from './disputes';
import { EnrolAgain } from './enrolment-requests';
import { InviteButtons } from './invite-buttons';
import { Outcome } from './outcome';
import { PersonConsent } from './person-consent';
import { personChangesIn, PersonFields } from './person-fields';
import { useMay, type ManagedProps } from './rights';
import { showInvitation } from './shown-once';
import { SignIns } from './sign-ins';
import { heldRole } from './role-words';

const words = t.admin.person;

/** A counter of failures is named by its place, if it has one, and its way in. */
function wayInWords(counter: string): string {
  const [place, ...rest] = counter.split('-');
  const nameOf = (way: string) => t.wordFor(words.ways, way) ?? way;
  return t.wordFor(words.places, place, { way: nameOf(rest.join('-')) }) ?? nameOf(counter);
}

function Summary({ account, reload }: ManagedProps) {
  const { person, groups, roles, hasPassword, hasPin, recoveryCodesLeft, failures, needsSecond } = account;
  const { call } = useSession();
  const may = useMay();
  const { id } = person;
  const failing = failures.filter(({ count }) => count > 0);
  return (
    <Section
      title={person.username}
      about={administers(account) && !may('updatePerson') && t.roles.protected}
      actions={
        <>
          {person.active && may('invitePerson', account) && !needsSecond && <InviteButtons personId={id} />}
          {may('updatePerson') && (
            <Asks
              label={t.lists.edit}
              submit={t.shell.save}
              run={(values) => call('updatePerson', { id, ...personChangesIn(values, person) })}
              onClosed={reload}
            >
              <PersonFields person={person} />
            </Asks>
          )}
        </>
      }
    >
      <ul class="rows">
        <Row
          name={words.profile}
          badges={[person.admin && t.admin.people.admin.label, !person.active && t.admin.people.inactive]}
          facts={[person.name, person.email, t.lists.added({ instant: person.createdAt })]}
        />
        {Object.keys(person.attributes).length > 0 && (
          <Row name={t.release.attributesOfPerson} facts={linesOf(person.attributes)} />
        )}
        <Row name={t.admin.tabs.groups} facts={groups.length ? groups.map(({ name }) => name) : [t.lists.none]} />
        {roles.length > 0 && <Row name={t.roles.title} facts={roles.map(heldRole)} />}
        <Row
          name={t.account.fallbacks.title}
          facts={Object.values(t.fill(words.fallbacks, { hasPassword, hasPin, codes: recoveryCodesLeft }))}
        />
        <Row
          name={words.failures}
          badges={[failing.some(({ closed }) => closed) && words.locked]}
          facts={
            failing.length
              ? failing.map((each) => words.failure({ ...each, way: wayInWords(each.way) }))
              : [t.lists.none]
          }
        >
          {failing.length > 0 && may('unlockPerson', account) && (
            <Action run={() => call('unlockPerson', { id }).then(reload)}>{words.unlock}</Action>
          )}
        </Row>
      </ul>
    </Section>
  );
}

function WaysIn({ account, reload }: ManagedProps) {
  const { gestures, devices, passkeys } = account;
  const { call } = useSession();
  const may = useMay();
  return (
    <>
      <Section title={t.account.gestures.title}>
        <Rows of={gestures} empty={t.lists.none}>
          {(gesture) => (
            <GestureRow
              key={gesture.id}
              {...{ account, gesture }}
              remove={may('revokeGesture') ? () => call('revokeGesture', { id: gesture.id }) : undefined}
              reload={reload}
            >
              {may('rollBackGesture') && (
                <Asks class="quiet" {...words.rollBack} run={() => call('rollBackGesture', { id: gesture.id })} />
              )}
            </GestureRow>
          )}
        </Rows>
      </Section>
      {passkeys.length > 0 && (
        <Section title={t.passkeys.title}>
          <Rows of={passkeys}>
            {(passkey) => {
              const mayRevoke = may('revokePasskey', account) && (passkey.use === 'badge' || may('resetPerson'));
              const revoke = () => call('revokePasskey', { id: passkey.id });
              return (
                <PasskeyRow
                  key={passkey.id}
                  {...{ account, passkey, reload }}
                  remove={mayRevoke ? revoke : undefined}
                />
              );
            }}
          </Rows>
        </Section>
      )}
      <Section title={t.account.devices.title}>
        <Rows of={devices} empty={t.lists.none}>
          {(device) => (
            <DeviceRow
              key={device.id}
              {...{ account, device }}
              rename={may('renameDevice') ? (name) => call('renameDevice', { id: device.id, name }) : undefined}
              remove={may('revokeDevice') ? () => call('revokeDevice', { id: device.id }) : undefined}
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
  const may = useMay();
  const { route } = useLocation();
  const loading = useLoad(() => call('getPerson', { id }));
  const { reload } = loading;
  return (
    <Loaded of={loading}>
      {(account) => (
        <>
          {may('listDisputes') && account.suspended.length > 0 && <DisputesAlert personId={id} />}
          <Summary {...{ account, reload }} />
          <SignIns account={account} />
          {account.person.active && account.needsSecond && may('requestEnrolment', account) && (
            <EnrolAgain personId={id} />
          )}
          <PersonBadges {...{ account, reload }} />
          <WaysIn {...{ account, reload }} />
          <PersonConsent {...{ account, reload }} />
          {may('erasePerson') && (
            <Section
              {...words.lastResorts}
              actions={
                <>
                  <Asks
                    danger
                    {...t.fill(words.reset, account.person)}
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
                    {...t.fill(words.erase, { username: account.person.username })}
                    run={() => call('erasePerson', { id }).then(() => route('/admin/people'))}
                  />
                </>
              }
            />
          )}
        </>
      )}
    </Loaded>
  );
}
