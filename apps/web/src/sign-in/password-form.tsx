import type { Device, SignedIn } from '@paraph/client';
import { isProblem } from '../api';
import * as t from '../text';
import { Field, Form, type Values } from '../ui/form';
import { useStandingWait } from './use-standing-wait';

interface Props {
  client: Device;
  isShared: boolean;
  username?: string;
  onSignedIn: (signedIn: SignedIn) => unknown;
  onRevoked: () => void;
}

export function PasswordForm({ client, isShared, username, onSignedIn, onRevoked }: Props) {
  const asksName = isShared && !username;
  async function signIn({ text }: Values): Promise<void> {
    try {
      await onSignedIn(
        await client.signInWithPassword({ username: asksName ? text('username') : username }, text('password')),
      );
    } catch (error) {
      if (!isProblem(error, 'unknown-device')) throw error;
      onRevoked();
    }
  }
  return (
    <Form submit={t.signIn.title} error={useStandingWait(client, 'password', username)} onSubmit={signIn}>
      {asksName && <Field name="username" label={t.signIn.username} />}
      <Field
        name="password"
        type="password"
        label={t.signIn.password}
        autocomplete={isShared ? 'off' : 'current-password'}
      />
    </Form>
  );
}
