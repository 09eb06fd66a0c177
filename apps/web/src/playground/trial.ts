import type { Capture } from '@paraph/contracts';
import {
  accepts,
  isCopy,
  margin,
  normalise,
  signature,
  trajectoryOf,
  useOf,
  type Match,
  type Method,
  type SignatureSignal,
} from '@paraph/methods';
import { derivative, dtw, standardiseTogether, stretch, warp, type Columns, type Path } from '@paraph/signal';

export const SAMPLES = useOf(signature as Method, 'passcode').samples;

/** What each score must reach at the standard strictness. */
export const BARS: Match = {
  score: -margin({ score: 0, informedScore: Infinity }, 'passcode', 'standard'),
  informedScore: -margin({ score: Infinity, informedScore: 0 }, 'passcode', 'standard'),
};

const FRAMES = 128;

export interface Trial extends Match {
  verdict: 'strict' | 'standard' | 'refused' | 'copy';
  /** The try and its nearest sample, and the try again on that sample's time line. */
  probe: Columns;
  reference: Columns;
  aligned: Columns;
  path: Path;
}

export const signalOf = (capture: Capture): SignatureSignal =>
  normalise(signature as Method, capture) as SignatureSignal;

export const enrol = (samples: SignatureSignal[]) => signature.enrol(samples, { purpose: 'passcode' });

/** Velocity along each axis, or a phone's acceleration. */
function motionOf(signal: SignatureSignal): Columns {
  const axes = trajectoryOf(signal).slice(0, signal.kind === 'touch' ? 2 : 3);
  const even = axes.map((axis) => stretch(axis, FRAMES));
  return standardiseTogether(signal.kind === 'imu' ? even : even.map(derivative));
}

function copiesSample(probe: SignatureSignal, samples: SignatureSignal[]): boolean {
  const [trace, ...earlier] = [probe, ...samples].map((signal) => signature.replay.traceOf(signal));
  return isCopy(signature, trace, earlier);
}

/** The verdict is the site's own matcher's. The alignment is for the eye: the matcher weighs more than it shows. */
export function tryAgainst(samples: SignatureSignal[], signal: SignatureSignal): Trial {
  const match = signature.matcher(enrol(samples).template, {})(signal);
  const passed = (['strict', 'standard'] as const).find((strictness) => accepts(match, 'passcode', strictness));
  const probe = motionOf(signal);
  const [{ reference, path }] = samples
    .map(motionOf)
    .map((sample) => ({ reference: sample, path: dtw(sample, probe, { band: 0.25, penalty: 0.1 }) }))
    .sort((a, b) => a.path.distance - b.path.distance);
  const verdict = copiesSample(signal, samples) ? 'copy' : (passed ?? 'refused');
  return { ...match, verdict, probe, reference, aligned: warp(probe, path, FRAMES), path };
}
