import type { LiveSensor, Recorder } from '@paraph/capture';
import { useLayoutEffect, useState } from 'preact/hooks';
import { useLoad } from '../ui/loaded';
import { useTask, type Task } from '../ui/use-task';
import type * as Recorders from './recorders';
import { isPointer } from './sensors';

/** An open sensor other than a pointer. */
export interface Tracker {
  sensor: LiveSensor;
  recorder: Recorder;
  /** A webcam's picture. */
  video?: HTMLVideoElement;
}

/** Long enough for the next step to take over, so that nobody leaves the headset or waits for the camera in between. */
const HANDOVER_MS = 2000;

let open: Tracker | undefined;
let users = 0;
let closing: ReturnType<typeof setTimeout> | undefined;

function closeIfUnused(): void {
  clearTimeout(closing);
  closing = setTimeout(() => users === 0 && open?.recorder.close(), HANDOVER_MS);
}

async function openTracker(sensor: LiveSensor, fetched?: typeof Recorders): Promise<void> {
  const { openRecorder } = fetched ?? (await import('./recorders'));
  open?.recorder.close();
  const video = sensor === 'webcam' ? document.createElement('video') : undefined;
  open = { sensor, video, recorder: await openRecorder(sensor, { video }) };
  closeIfUnused();
}

/** The page's one tracker, if it is open and of this sensor. Browsers let `start` succeed only from a click. */
export function useTracker(sensor: LiveSensor): { tracker?: Tracker; opening: Task; start: () => void } {
  const opening = useTask();
  // Fetched ahead, since the right to open a sensor ends soon after the click.
  const recorders = useLoad(async () => (isPointer(sensor) ? undefined : import('./recorders')), [sensor]);
  const [, setClosed] = useState<Tracker>();
  const tracker = open?.sensor === sensor && !open.recorder.closed.aborted ? open : undefined;
  useLayoutEffect(() => {
    if (!tracker) return undefined;
    const onClosed = () => setClosed(tracker);
    tracker.recorder.closed.addEventListener('abort', onClosed);
    users++;
    return () => {
      tracker.recorder.closed.removeEventListener('abort', onClosed);
      users--;
      closeIfUnused();
    };
  }, [tracker]);
  return { tracker, opening, start: () => opening.run(() => openTracker(sensor, recorders.value)) };
}
