import type { TouchCapture } from '@paraph/contracts';
import { useState } from 'preact/hooks';
import { Ink } from '../sensors/ink';
import { Pad } from '../sensors/pad';
import { PadButtons } from '../sensors/pad-buttons';
import { useRecording } from '../sensors/use-recording';
import * as t from '../text';
import { looksComplete } from './looks-complete';
import type { MethodPadProps } from './method-pad';

/** A pause ends the writing, except that an enrolment sample on a screen waits for Done until it looks complete. */
export default function SignaturePad(props: MethodPadProps) {
  const { sensor, tracker, prompt, secret, paused, earlierSamples, onPerformed } = props;
  const [ink] = useState(() => new Ink(secret));
  /** What has been written, while the pointer is lifted. */
  const [written, setWritten] = useState<TouchCapture>();

  function clear(): void {
    ink.wipe();
    setWritten(undefined);
  }

  const live = useRecording({
    tracker,
    idleMs: tracker ? undefined : Infinity,
    paused,
    onPoint(point) {
      ink.add(point);
      setWritten(undefined);
    },
    onLift: setWritten,
    onDiscard: clear,
    onRecorded(recording) {
      clear();
      onPerformed(recording);
    },
  });

  const begun = live.phase === 'recording';
  const countingDown = written !== undefined && (!earlierSamples || looksComplete(written, earlierSamples));
  const hint = written && !countingDown ? t.pad.pressDone : t.sensors[sensor].how;
  const buttons = !tracker && (
    <PadButtons
      canErase={begun}
      canFinish={written !== undefined}
      countingDown={countingDown}
      onErase={live.restart}
      onDone={live.finish}
    />
  );
  return (
    <Pad class={tracker ? '' : 'ruled'} {...{ live, tracker, prompt, ink, hint, buttons }}>
      {sensor === 'phone' && <span class="pulse" />}
    </Pad>
  );
}
