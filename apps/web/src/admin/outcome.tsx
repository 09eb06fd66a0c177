import * as t from '../text';
import { Screen } from '../ui/screen';

export const Outcome = ({ onDone, ...words }: { title: string; lead: string; onDone: () => void }) => (
  <Screen {...words}>
    <button class="primary" onClick={onDone}>
      {t.pad.done}
    </button>
  </Screen>
);
