import { api } from '../api';
import { bindDevice } from '../devices/known-devices';
import * as t from '../text';
import { Field, Form } from '../ui/form';
import { Screen } from '../ui/screen';
import type { SignInProps } from './sign-in-props';

export function PairingForm({ code, onSignedIn, children }: SignInProps & { code?: string }) {
  const pair = async (typed: string) =>
    onSignedIn(await bindDevice((device) => api.call('pairDevice', { code: typed, device })));
  return (
    <Screen title={t.newDevice.pairing.name} lead={code ? t.newDevice.ownOnly : t.newDevice.pairingLead}>
      <Form submit={t.newDevice.pair} onSubmit={({ text }) => pair(text('code'))}>
        <Field
          name="code"
          label={t.newDevice.pairingCode}
          class="code"
          autocomplete="one-time-code"
          defaultValue={code}
        />
      </Form>
      {children}
    </Screen>
  );
}

export function RecoveryForm({ username, onSignedIn, children }: SignInProps) {
  const recover = async (request: { username: string; code: string }) =>
    onSignedIn(await bindDevice((device) => api.call('recover', { ...request, device })));
  return (
    <Screen title={t.newDevice.recovery.name} lead={t.newDevice.ownOnly}>
      <Form
        submit={t.signIn.title}
        onSubmit={({ text }) => recover({ username: username ?? text('username'), code: text('code') })}
      >
        {!username && <Field name="username" label={t.signIn.username} autocomplete="username" />}
        <Field name="code" label={t.newDevice.recoveryCode} class="code" />
      </Form>
      {children}
    </Screen>
  );
}
