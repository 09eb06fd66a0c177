import { Problem, type MethodName, type Purpose } from '@paraph/contracts';
import { drawnPin } from './drawn-pin';
import { fingerPoses } from './finger-poses';
import { handGeometry } from './hand-geometry';
import type { Embedding, Method, Use } from './method';
import { signature } from './signature';
import { sliders } from './sliders';

export const METHODS: readonly Method[] = [signature, drawnPin, handGeometry, fingerPoses, sliders] as Method[];

export function methodNamed(name: MethodName): Method {
  const method = METHODS.find((candidate) => candidate.name === name);
  if (!method) throw new Problem('bad-request', `There is no method named ${name}`);
  return method;
}

export function useOf(method: Method, purpose: Purpose): Use {
  const use = method.uses[purpose];
  if (!use)
    throw new Problem(
      'bad-request',
      `The ${method.name} method cannot serve as ${purpose === 'id' ? 'an' : 'a'} ${purpose}`,
    );
  return use;
}

export function embeddingOf(name: MethodName): Embedding {
  const { embedding } = methodNamed(name);
  if (!embedding) throw new Problem('bad-request', `The ${name} method cannot serve as an id`);
  return embedding;
}

/** The format of the model that a method's IDs share, or its other gestures. Nothing if it has no such model. */
export function siteModelFormat({ method: name, ids }: { method: MethodName; ids: boolean }): number | undefined {
  const method = methodNamed(name);
  if (ids) return method.embedding?.format;
  return method.trainSite ? method.modelFormat : undefined;
}
