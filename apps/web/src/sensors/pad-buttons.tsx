import { IDLE_MS } from '@paraph/capture';
import { useLayoutEffect } from 'preact/hooks';
import * as t from '../text';
import { useLatest } from '../ui/use-latest';

interface Props {
  canErase: boolean;
  canFinish: boolean;
  /** The gesture looks complete, so Done fills up and then presses itself. */
  countingDown: boolean;
  onErase: () => void;
  onDone: () => void;
}

export function PadButtons({ canErase, canFinish, countingDown, onErase, onDone }: Props) {
  const done = useLatest(onDone);
  useLayoutEffect(() => {
    if (!countingDown) return undefined;
    const timer = setTimeout(() => done.current(), IDLE_MS);
    return () => clearTimeout(timer);
  }, [countingDown]);
  return (
    <div class="buttons">
      <button type="button" disabled={!canErase} onClick={onErase}>
        {t.pad.erase}
      </button>
      <button
        type="button"
        class={countingDown ? 'primary counting' : 'primary'}
        style={{ '--wait': `${IDLE_MS}ms` }}
        disabled={!canFinish}
        onClick={onDone}
      >
        {t.pad.done}
      </button>
    </div>
  );
}
