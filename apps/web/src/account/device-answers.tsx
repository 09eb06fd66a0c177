import { useSession } from '../session/session';
import * as t from '../text';
import { Action } from '../ui/action';

/** The two answers to “is this device yours?”. */
export function DeviceAnswers({ id, onAnswered }: { id: string; onAnswered: () => void }) {
  const { call } = useSession();
  return (
    <div class="buttons">
      <Action class="danger" run={() => call('revokeMyDevice', { id }).then(onAnswered)}>
        {t.pairing.no}
      </Action>
      <Action class="primary" run={() => call('confirmMyDevice', { id }).then(onAnswered)}>
        {t.pairing.yes}
      </Action>
    </div>
  );
}
