import type { Scope } from '@paraph/contracts';
import { KeyRound, ShieldCheck } from 'lucide-preact';
import { useSession } from '../session/session';
import * as t from '../text';
import { Field, Tick, type Values, type Submitted } from '../ui/form';
import { Loaded, useLoad } from '../ui/loaded';
import { Asks } from '../ui/opens';
import { Row, Rows, Section } from '../ui/section';
import { ShownOnce } from './shown-once';
import { StrictnessField, strictnessIn } from './strictness-field';

function Policy() {
  const { call } = useSession();
  const policy = useLoad(() => call('getPolicy'));
  const words = t.admin.strictness;
  async function save({ changed }: Submitted): Promise<void> {
    const { strictness } = changed((values) => ({ strictness: strictnessIn(values) }));
    if (strictness) await call('setPolicy', { strictness });
  }
  return (
    <Section title={words.label} about={words.about}>
      <Loaded of={policy}>
        {({ strictness }) => (
          <ul class="rows">
            <Row icon={ShieldCheck} name={words[strictness].label} facts={[words[strictness].hint]}>
              <Asks class="quiet" label={words.change} submit={t.shell.save} run={save} onClosed={policy.reload}>
                <StrictnessField current={strictness} />
              </Asks>
            </Row>
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

function ApiTokens() {
  const { call } = useSession();
  const tokens = useLoad(() => call('listApiTokens'));
  const words = t.admin.tokens;
  const create = ({ text, ticked }: Values) =>
    call('createApiToken', {
      name: text('name'),
      scopes: ticked('scopes') as Scope[],
      days: text('days') ? Number(text('days')) : undefined,
    });
  return (
    <Section
      title={words.title}
      about={words.about}
      actions={
        <Asks
          {...words.create}
          run={create}
          then={({ secret }, close) => <ShownOnce {...words.shown} value={secret} onDone={close} />}
          onClosed={tokens.reload}
        >
          <Field name="name" label={t.lists.name} maxLength={100} />
          <fieldset>
            <legend>{words.may}</legend>
            {Object.entries(words.scopes).map(([scope, label]) => (
              <Tick key={scope} name="scopes" value={scope} label={label} />
            ))}
          </fieldset>
          <Field name="days" type="number" {...words.days} defaultValue="365" optional />
        </Asks>
      }
    >
      <Loaded of={tokens}>
        {({ items }) => (
          <Rows of={items} empty={t.lists.none}>
            {({ id, name, scopes, expiresAt }) => (
              <Row
                key={id}
                icon={KeyRound}
                name={name}
                facts={[scopes.join(', '), expiresAt && words.expires(expiresAt)]}
              >
                <Asks
                  class="quiet"
                  danger
                  {...words.revoke(name)}
                  run={() => call('revokeApiToken', { id })}
                  onClosed={tokens.reload}
                />
              </Row>
            )}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}

export default function Settings() {
  return (
    <>
      <Policy />
      <ApiTokens />
    </>
  );
}
