import type { MethodName } from '@paraph/contracts';
import type { Method } from '@paraph/methods';
import { paperDrawnPin } from './drawn-pin';
import { paperFingerPoses } from './finger-poses';
import { paperHandGeometry } from './hand-geometry';
import { paperSignature } from './signature';
import { paperSliders } from './sliders';

const PAPERS = {
  signature: paperSignature,
  'drawn-pin': paperDrawnPin,
  'hand-geometry': paperHandGeometry,
  'finger-poses': paperFingerPoses('deviation'),
  sliders: paperSliders,
} satisfies Record<MethodName, unknown>;

/** A method as its paper describes it. It is only ever measured against, and signs nobody in. */
export const paperMatcherOf = (name: MethodName): Method => PAPERS[name] as Method;
