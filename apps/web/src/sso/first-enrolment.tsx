import { PenLine } from 'lucide-preact';
import { lazy, ErrorBoundary } from 'preact-iso';
import { api } from '../api';
import * as t from '../text';
import { Action } from '../ui/action';
import { Quiet } from '../ui/choice';
import { Field, Form } from '../ui/form';
import { Screen } from '../ui/screen';
import { useKept } from '../ui/use-kept';
import { askForInvitation } from './request';

const Invitation = lazy(async () => (await import('../enrolment/invitation')).Invitation);

/** For someone who is sent here for a second factor and has none. The app's request waits meanwhile. */
export function FirstEnrolment({ isVouchedFor, onDone }: { isVouchedFor: boolean; onDone: () => void }) {
  const [code, setCode] = useKept<string | undefined>('invitation', undefined);
  const { title, vouched, start, invited, link } = t.sso.enrol;

  async function use(pasted: string): Promise<void> {
    const code = pasted.slice(pasted.indexOf('#') + 1).trim();
    await api.call('inspectInvitation', { code });
    setCode(code);
  }

  function finish(): void {
    setCode(undefined);
    onDone();
  }

  if (code) {
    return (
      <ErrorBoundary>
        <Invitation code={code} onDone={finish} />
      </ErrorBoundary>
    );
  }
  return (
    <Screen icon={PenLine} title={title} lead={isVouchedFor ? vouched : invited}>
      {isVouchedFor ? (
        <Action class="primary" run={() => askForInvitation().then(setCode)}>
          {start}
        </Action>
      ) : (
        <Form submit={t.shell.next} onSubmit={({ text }) => use(text('link'))}>
          <Field name="link" label={link} />
        </Form>
      )}
      <Quiet onClick={onDone}>{t.shell.back}</Quiet>
    </Screen>
  );
}
