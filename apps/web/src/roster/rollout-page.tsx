import { useState } from 'preact/hooks';
import { allGroups } from '../admin/policy-options';
import { useMay } from '../admin/rights';
import { useSession } from '../session/session';
import * as t from '../text';
import { Loaded, useLoad } from '../ui/loaded';
import { Opens } from '../ui/opens';
import { Section } from '../ui/section';
import { useKept } from '../ui/use-kept';
import { Badges, Mails, Sheets } from './batches';
import { ImportPage } from './import-page';
import { Expiring, Failing, Unenrolled } from './reports';
import './roster.css';

const words = t.rollout;

function Overview() {
  const { call } = useSession();
  const may = useMay();
  const [groupId, setGroupId] = useKept<string | undefined>('group', undefined);
  const [version, setVersion] = useState(0);
  const groups = useLoad(() => allGroups(call));
  const progress = useLoad(() => call('listUnenrolled', { groupId, limit: 1 }), [groupId, version]);
  const whom = groupId ? { groupId } : { everyone: true as const };
  const onClosed = () => setVersion(version + 1);
  return (
    <>
      <Section
        title={words.title}
        about={words.about}
        actions={
          may('importPeople') && (
            <a class="button" href="/admin/rollout/import">
              {t.peopleImport.title}
            </a>
          )
        }
      >
        <div class="filters">
          <label>
            {words.group}
            <select value={groupId ?? ''} onChange={(event) => setGroupId(event.currentTarget.value || undefined)}>
              <option value="">{words.everyone}</option>
              {groups.value?.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        </div>
        <Loaded of={progress}>
          {({ people, unenrolled }) => (
            <label class="field">
              {words.progress({ enrolled: people - unenrolled, all: people })}
              <progress class="rollout" value={people - unenrolled} max={people || 1} />
            </label>
          )}
        </Loaded>
        <div class="actions">
          {may('issueSheets') && (
            <Opens class="primary" label={words.sheets.label} onClosed={onClosed}>
              {(close) => <Sheets {...{ whom, close }} mayBadge={may('issueBadges')} />}
            </Opens>
          )}
          {may('issueBadges') && (
            <Opens label={words.badges.label} onClosed={onClosed}>
              {(close) => <Badges {...{ whom, close }} />}
            </Opens>
          )}
          {may('mailInvitations') && (
            <Opens label={words.mail.label} onClosed={onClosed}>
              {(close) => <Mails {...{ whom, close }} />}
            </Opens>
          )}
        </div>
      </Section>
      <Unenrolled {...{ groupId, version }} />
      <Failing groupId={groupId} />
      <Expiring groupId={groupId} />
    </>
  );
}

export default function RolloutPage({ id }: { id?: string }) {
  const may = useMay();
  return id === 'import' && may('importPeople') ? <ImportPage /> : <Overview />;
}
