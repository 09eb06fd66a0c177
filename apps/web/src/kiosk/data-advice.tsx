import { FileUser } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import * as t from '../text';
import { Quiet } from '../ui/choice';
import { Screen } from '../ui/screen';

/** Says whom to ask for a copy of one's data. A download would stay on the shared device after its person has left. */
export function DataAdvice({ onDone, children }: { onDone: () => void; children: ComponentChildren }) {
  const { title, lead, copy, account } = t.kioskHome.data;
  return (
    <Screen icon={FileUser} {...{ title, lead }}>
      <p>{copy}</p>
      <p>{account}</p>
      <Quiet onClick={onDone}>{t.shell.back}</Quiet>
      {children}
    </Screen>
  );
}
