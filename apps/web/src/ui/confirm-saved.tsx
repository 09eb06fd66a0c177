import * as t from '../text';
import { Action } from './action';
import { Quiet } from './choice';
import { useHeldOpen } from './dialog';

interface Props {
  label: string;
  /** Ends what the new secret replaces, which has gone on working until now. */
  confirm?: () => Promise<unknown>;
  onDone: () => unknown;
}

/** The only ways out of a view that shows a secret once. */
export function ConfirmSaved({ label, confirm, onDone }: Props) {
  useHeldOpen();
  async function finish(): Promise<void> {
    await confirm?.();
    await onDone();
  }
  return (
    <>
      <Action class="primary" run={finish}>
        {label}
      </Action>
      {confirm && <Quiet onClick={() => void onDone()}>{t.shell.keepBoth}</Quiet>}
    </>
  );
}
