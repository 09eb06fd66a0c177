import { useRef, useState } from 'preact/hooks';
import { Pad } from '../sensors/pad';
import { useRecording } from '../sensors/use-recording';
import * as t from '../text';
import type { MethodPadProps } from './method-pad';

const SLIDERS = 5;
/** How far from its track a drag may begin, in rows. */
const LEEWAY = 0.75;

/** Five sliders, each dragged once, from the top down. */
export default function SlidersPad({ prompt, paused, onPerformed }: MethodPadProps) {
  /** Where the handles that have been taken stand, from 0 to 1. */
  const taken = useRef<number[]>([]);
  const [handles, setHandles] = useState<number[]>([]);
  const [strayed, setStrayed] = useState(false);
  const place = (positions: number[]) => setHandles((taken.current = positions));

  const live = useRecording({
    kind: 'touch',
    idleMs: Infinity,
    paused,
    onPoint({ x, y, stroke }) {
      const begins = stroke >= taken.current.length;
      const offTrack = begins && Math.abs(y * SLIDERS - stroke - 0.5) > LEEWAY;
      setStrayed(offTrack);
      if (offTrack) live.restart();
      else place([...taken.current.slice(0, stroke), Math.min(0.94, Math.max(0.06, x))]);
    },
    onLift() {
      if (taken.current.length === SLIDERS) live.finish();
    },
    onDiscard: () => place([]),
    onRecorded(recording) {
      place([]);
      onPerformed(recording);
    },
  });

  return (
    <Pad class="sliders" {...{ live, prompt }} hint={strayed ? t.sliders.strayed : t.sliders.hint}>
      {Array.from({ length: SLIDERS }, (_, slider) => (
        <div
          key={slider}
          class={`track ${slider < handles.length ? 'taken' : slider === handles.length ? 'next' : ''}`}
        >
          <span style={{ left: `${100 * (handles.at(slider) ?? 0.5)}%` }} />
        </div>
      ))}
    </Pad>
  );
}
