import type { Response } from '@paraph/client';
import type { Scope } from '@paraph/contracts';
import { KeyRound } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { useSession } from '../session/session';
import * as t from '../text';
import { Field, Tick, type Values } from '../ui/form';
import { Loaded, useLoad } from '../ui/loaded';
import { Asks } from '../ui/opens';
import { Row, Rows, Section } from '../ui/section';
import { ShownOnce } from './shown-once';

type Token = Response<'listApiTokens'>['items'][number];

const words = t.admin.tokens;

const descendantsOf = ({ id }: Token, all: Token[]): Token[] =>
  all.filter(({ parentId }) => parentId === id).flatMap((child) => [child, ...descendantsOf(child, all)]);

function TokenFields() {
  const [neverExpires, setNeverExpires] = useState(false);
  return (
    <>
      <Field name="name" label={t.lists.name} maxLength={100} />
      <fieldset>
        <legend>{words.may}</legend>
        {Object.entries(words.scopes).map(([scope, label]) => (
          <Tick key={scope} name="scopes" value={scope} label={label} />
        ))}
      </fieldset>
      {!neverExpires && <Field name="days" type="number" label={words.days} defaultValue="365" min={1} max={3650} />}
      <Tick name="never" {...words.never} onChange={({ currentTarget }) => setNeverExpires(currentTarget.checked)} />
    </>
  );
}

function OneToken({ token, all, reload }: { token: Token; all: Token[]; reload: () => void }) {
  const { call } = useSession();
  const { id, name, scopes, expiresAt, expiresSoon, parentId } = token;
  const parent = all.find((each) => each.id === parentId);
  const dependants = descendantsOf(token, all).map((each) => each.name);
  return (
    <Row
      icon={KeyRound}
      name={name}
      badges={[expiresSoon && words.expiresSoon]}
      facts={[scopes.join(', '), t.lists.expiry(expiresAt), parent && words.madeBy(parent.name)]}
    >
      <Asks
        class="quiet"
        danger
        {...words.revoke(name, dependants)}
        run={() => call('revokeApiToken', { id })}
        onClosed={reload}
      />
    </Row>
  );
}

export function ApiTokens() {
  const { call } = useSession();
  const tokens = useLoad(() => call('listApiTokens'));
  const create = ({ text, ticked }: Values) =>
    call('createApiToken', {
      name: text('name'),
      scopes: ticked('scopes') as Scope[],
      ...(text('never') ? { neverExpires: true } : { days: Number(text('days')) }),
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
          <TokenFields />
        </Asks>
      }
    >
      <Loaded of={tokens}>
        {({ items }) => (
          <Rows of={items} empty={t.lists.none}>
            {(token) => <OneToken key={token.id} token={token} all={items} reload={tokens.reload} />}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}

export function ExpiringTokens() {
  const { call } = useSession();
  const tokens = useLoad(() => call('listApiTokens')).value?.items ?? [];
  return tokens.map(
    ({ id, name, expiresAt, expiresSoon }) =>
      expiresSoon &&
      expiresAt && (
        <div key={id} class="offer">
          <p>{words.notice(name, expiresAt)}</p>
          <a class="button" href="/admin/settings">
            {words.toTokens}
          </a>
        </div>
      ),
  );
}
