import { FileUser } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { ABANDONED_MS, useIdle } from '../sign-in/use-idle';
import * as t from '../text';
import { Quiet } from '../ui/choice';
import { Screen } from '../ui/screen';

interface Props {
  /** Their account does not open here, so they must ask about their activity and their PIN too. */
  isAccountClosed: boolean;
  onDone: () => void;
  onAbandoned: () => void;
  children: ComponentChildren;
}

/** Says whom to ask for a copy of one's data. A download would stay on the shared device after its person has left. */
export function DataAdvice({ isAccountClosed, onDone, onAbandoned, children }: Props) {
  const { title, lead, copy, account } = t.kioskHome.data;
  useIdle(true, ABANDONED_MS, onAbandoned);
  return (
    <Screen icon={FileUser} {...{ title, lead }}>
      <p>{copy}</p>
      {isAccountClosed && <p>{account}</p>}
      <Quiet onClick={onDone}>{t.shell.back}</Quiet>
      {children}
    </Screen>
  );
}
