import { Problem } from '@paraph/client';
import type { ComponentChildren } from 'preact';
import { api } from '../api';
import { bindDevice, type KnownDevice } from '../devices/known-devices';
import { wasShownHere } from '../devices/own-pairing-code';
import { bindInsteadOfSharing, isFormerOwner } from '../devices/sharing';
import * as t from '../text';
import { Field, Form } from '../ui/form';
import { Screen } from '../ui/screen';
import type { Arrive } from './journey';

interface Props {
  onSignedIn: Arrive;
  children?: ComponentChildren;
}

export function PairingForm({ code, onSignedIn, children }: Props & { code?: string }) {
  async function pair(typed: string): Promise<void> {
    if (await wasShownHere(typed)) throw new Problem('forbidden', t.pairing.shownHere);
    await onSignedIn(await bindDevice((device) => api.call('pairDevice', { code: typed, device })));
  }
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

interface RecoveryProps extends Props {
  username?: string;
  /** Their key in this browser. The name that is kept with it may be out of date. */
  formerDeviceId?: string;
}

export function RecoveryForm({ username, formerDeviceId, onSignedIn, children }: RecoveryProps) {
  async function recover(request: { username: string; code: string }): Promise<void> {
    const signedIn = await bindDevice((device) => api.call('recover', { ...request, formerDeviceId, device }));
    await onSignedIn(signedIn, { usedRecoveryCode: true });
  }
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

/** Makes a shared browser personal again, for someone whose own it was. */
export function ReclaimForm({
  device: shared,
  username,
  onSignedIn,
  children,
}: Props & { device: KnownDevice; username?: string }) {
  async function reclaim(request: { username: string; code: string }): Promise<void> {
    if (!(await isFormerOwner(shared, request.username))) throw new Problem('forbidden', t.kiosk.notFormerOwner);
    const signedIn = await bindInsteadOfSharing((device) => api.call('recover', { ...request, device }));
    await onSignedIn(signedIn, { usedRecoveryCode: true });
  }
  return (
    <Screen title={t.kiosk.reclaim.name} lead={t.kiosk.endsSharing}>
      <Form
        submit={t.kiosk.makePersonal}
        onSubmit={({ text }) => reclaim({ username: text('username'), code: text('code') })}
      >
        <Field name="username" label={t.signIn.username} defaultValue={username} />
        <Field name="code" label={t.newDevice.recoveryCode} class="code" />
      </Form>
      {children}
    </Screen>
  );
}
