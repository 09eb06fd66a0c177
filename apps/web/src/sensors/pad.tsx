import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import * as t from '../text';
import { explain } from '../ui/explain';
import type { Ink } from './ink';
import type { LiveRecording } from './use-recording';
import type { Tracker } from './use-tracker';

interface PadProps {
  live: LiveRecording;
  tracker?: Tracker;
  /** What the page is asking for, which someone in a headset cannot see. */
  prompt: string;
  /** How to do it. */
  hint: string;
  ink?: Ink;
  class?: string;
  /** Beneath the hint. */
  buttons?: ComponentChildren;
  children?: ComponentChildren;
}

function statusOf({ phase, mishap, handUnseen }: LiveRecording, hint: string): string {
  if (phase === 'paused') return '';
  if (mishap) return explain(mishap);
  if (handUnseen) return t.pad.handUnseen;
  return phase === 'settling' ? t.pad.holdStill : hint;
}

/** Where a gesture is made or mirrored, and the line that guides it. Both are repeated inside a headset. */
export function Pad({ live, tracker, prompt, hint, ink, buttons, children, class: variant = '' }: PadProps) {
  const status = statusOf(live, hint);
  useLayoutEffect(() => tracker?.recorder.headset?.show(`${prompt}\n${status}`), [tracker, prompt, status]);
  useLayoutEffect(() => {
    const video = tracker?.video;
    if (!video) return;
    live.surface.current?.prepend(video);
    // Browsers pause a video that leaves the document, as this one does between two pads.
    video.play().catch(() => undefined);
  }, [tracker]);
  return (
    <div class={`pad ${variant}`} data-phase={live.phase}>
      <div class="surface" ref={live.surface} role="group" aria-label={t.pad.label}>
        {ink && <canvas ref={(canvas) => void (ink.canvas = canvas)} />}
        {children}
      </div>
      <p class="hint" role="status">
        {status}
      </p>
      {buttons}
    </div>
  );
}
