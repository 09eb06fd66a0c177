import type { MethodName } from '@paraph/contracts';
import type { ComponentType } from 'preact';
import type { MethodPadProps } from './method-pad';

export const METHOD_PADS: Record<MethodName, () => Promise<{ default: ComponentType<MethodPadProps> }>> = {
  signature: () => import('./signature'),
  'drawn-pin': () => import('./drawn-pin'),
  'hand-geometry': () => import('./hand-geometry'),
  'finger-poses': () => import('./finger-poses'),
  sliders: () => import('./sliders'),
};
