import { Problem, type Device, type SignedIn } from '@paraph/client';
import { useEffect } from 'preact/hooks';
import { isProblem } from '../api';
import { linkWith } from '../devices/approval-link';
import { ShownCode } from '../devices/shown-code';
import * as t from '../text';
import { Field, Form } from '../ui/form';
import { Loaded, useLoad } from '../ui/loaded';
import type { Terms } from './sign-in-props';

interface Props {
  client: Device;
  terms: Terms;
  onSignedIn: (signedIn: SignedIn) => unknown;
}

/** A shared device shows a code, and takes the number that the person's own device shows once they have approved it. */
export function OwnDevice({ client, terms, onSignedIn }: Props) {
  const issued = useLoad(() => client.requestSignInCode());
  useEffect(() => {
    if (!issued.value) return undefined;
    // A device whose clock is wrong must not ask for codes without pause.
    const renewal = setTimeout(issued.reload, Math.max(60_000, Date.parse(issued.value.expiresAt) - Date.now()));
    return () => clearTimeout(renewal);
  }, [issued.value]);

  async function signIn(code: string, confirmation: string): Promise<void> {
    const signedIn = await client.signInWithOwnDevice(code, confirmation).catch((error: unknown) => {
      if (isProblem(error, 'no-match'))
        throw new Problem('bad-request', t.ownDevice.wrongNumber, { ...error.facts, messageId: undefined });
      if (!isProblem(error, 'bad-code')) throw error;
      issued.reload();
      throw new Problem('bad-request', t.ownDevice.expired);
    });
    await onSignedIn(signedIn);
  }

  return (
    <Loaded of={issued}>
      {({ code, link }) => (
        <>
          <ShownCode code={code} link={linkWith(link, terms)} />
          <Form submit={t.signIn.title} onSubmit={({ text }) => signIn(code, text('number').trim())}>
            <Field key={code} name="number" class="code" label={t.ownDevice.number} inputMode="numeric" />
          </Form>
        </>
      )}
    </Loaded>
  );
}
