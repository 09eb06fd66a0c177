import {
  openPointer,
  RecorderError,
  type LiveKind,
  type Recorder,
  type Recording,
  type RecordOptions,
} from '@paraph/capture';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { noteGesture } from '../sign-in/use-idle';
import { useLatest } from '../ui/use-latest';
import type { Tracker } from './use-tracker';

type Phase = 'paused' | 'settling' | 'ready' | 'recording';

export interface RecordingSetup<Kind extends LiveKind> extends Omit<
  RecordOptions<Kind>,
  'signal' | 'onReady' | 'onTracking'
> {
  /** Without one, a pointer draws on the surface. */
  tracker?: Tracker;
  paused: boolean;
  onRecorded: (recording: Recording<Kind>) => void;
}

export interface LiveRecording {
  surface: RefObject<HTMLDivElement | null>;
  phase: Phase;
  /** Why the last gesture was lost, until the next begins. */
  mishap?: RecorderError;
  handUnseen: boolean;
  finish: () => void;
  restart: () => void;
}

const isRetried = (error: unknown): error is RecorderError =>
  error instanceof RecorderError && (error.code === 'tracking-lost' || error.code === 'too-long');

/** Records one gesture after another, with no gap between them, for as long as it is not paused. */
export function useRecording<Kind extends LiveKind>(setup: RecordingSetup<Kind>): LiveRecording {
  const { tracker, paused, kind, idleMs } = setup;
  const latest = useLatest(setup);
  const surface = useRef<HTMLDivElement>(null);
  const recorder = useRef<Recorder>(null);
  const [phase, setPhase] = useState<Phase>('paused');
  const [mishap, setMishap] = useState<RecorderError>();
  const [handUnseen, setHandUnseen] = useState(false);
  const [round, setRound] = useState(0);

  async function recordUntil(signal: AbortSignal, source: Recorder): Promise<void> {
    while (!signal.aborted) {
      setPhase('settling');
      try {
        const recording = await source.record({
          kind,
          idleMs,
          signal,
          onReady: () => setPhase('ready'),
          onStart(atMs) {
            noteGesture();
            setPhase('recording');
            setMishap(undefined);
            latest.current.onStart?.(atMs);
          },
          onDiscard() {
            setPhase('ready');
            latest.current.onDiscard?.();
          },
          onLift: (soFar) => latest.current.onLift?.(soFar),
          onPoint: (point) => latest.current.onPoint?.(point),
          onFrame: (joints) => latest.current.onFrame?.(joints),
          onTracking: (tracked) => setHandUnseen(!tracked),
        });
        latest.current.onRecorded(recording);
      } catch (error) {
        if (!(error instanceof RecorderError)) throw error;
        latest.current.onDiscard?.();
        if (!isRetried(error)) return;
        setMishap(error);
      }
    }
  }

  useLayoutEffect(() => {
    const source = tracker?.recorder ?? (surface.current && openPointer(surface.current));
    if (paused || !source) return undefined;
    recorder.current = source;
    const stopping = new AbortController();
    void recordUntil(stopping.signal, source);
    return () => stopping.abort();
  }, [tracker, paused, round]);

  return {
    surface,
    phase: paused ? 'paused' : phase,
    mishap,
    handUnseen,
    finish: () => recorder.current?.finish(),
    restart: () => setRound((count) => count + 1),
  };
}
