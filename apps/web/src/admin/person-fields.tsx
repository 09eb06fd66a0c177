import type { Request } from '@paraph/client';
import { useState } from 'preact/hooks';
import type { Account } from '../account/records';
import * as t from '../text';
import { Field, Tick, type Submitted, type Values } from '../ui/form';

const words = t.admin.people;

export function PersonFields({ person }: { person?: Account['person'] }) {
  const [isEmailNew, setEmailNew] = useState(false);
  return (
    <>
      <Field name="username" label={t.signIn.username} defaultValue={person?.username} maxLength={254} />
      <Field name="name" label={words.name} defaultValue={person?.name ?? ''} maxLength={200} optional />
      <Field
        name="email"
        type="email"
        label={words.email}
        defaultValue={person?.email ?? ''}
        optional
        onInput={({ currentTarget }) => setEmailNew(Boolean(person?.email) && currentTarget.value !== person?.email)}
      />
      {/* The tick was for the old address, so a new one gets a fresh box. */}
      <Tick
        key={isEmailNew}
        name="flags"
        value="emailVerified"
        {...words.emailVerified}
        defaultChecked={!isEmailNew && person?.emailVerified}
      />
      <Tick name="flags" value="admin" {...words.admin} defaultChecked={person?.admin} />
      {person && <Tick name="flags" value="active" {...words.active} defaultChecked={person.active} />}
    </>
  );
}

export const personIn = ({ text, ticked }: Values): Request<'createPerson'> => ({
  username: text('username'),
  name: text('name') || null,
  email: text('email') || null,
  emailVerified: text('email') !== '' && ticked('flags').includes('emailVerified'),
  admin: ticked('flags').includes('admin'),
});

export function personChangesIn(submitted: Submitted): Omit<Request<'updatePerson'>, 'id'> {
  const changes = submitted.changed((values) => ({
    ...personIn(values),
    active: values.ticked('flags').includes('active'),
  }));
  // The server takes a new address for unverified unless it is told otherwise.
  return 'email' in changes ? { ...changes, emailVerified: personIn(submitted).emailVerified } : changes;
}
