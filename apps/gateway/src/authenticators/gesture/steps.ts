import { randomInt } from 'node:crypto';
import { MethodName, Problem, Purpose, SignInMethod, type Output, type Step } from '@paraph/contracts';
import { methodNamed, METHODS, useOf, type Method } from '@paraph/methods';

const randomBelow = (limit: number): number => randomInt(limit);

function stepOf(method: Method, purpose: Purpose): Step {
  const { ask, typedPin = false } = useOf(method, purpose);
  return { method: method.name, purpose, kinds: [...method.kinds], text: ask?.(randomBelow), typedPin };
}

/** The gesture that a sign-in rests on. No setting and no request can put a weak method here. */
export function primaryStep(name: MethodName, purpose: Purpose): Step {
  const method = methodNamed(name);
  if (useOf(method, purpose).standing === 'supplement')
    throw new Problem('bad-request', `method: ${name} only adds to another method`);
  return stepOf(method, purpose);
}

export function supplementStep(name: MethodName): Step {
  const method = methodNamed(name);
  if (useOf(method, 'passcode').standing !== 'supplement')
    throw new Problem('bad-request', `supplements: ${name} is not a supplement`);
  return stepOf(method, 'passcode');
}

/** How policies and tokens name a sign-in that rests on this step. */
export const signInMethodOf = ({ method, purpose }: Pick<Step, 'method' | 'purpose'>): SignInMethod =>
  purpose === 'code' ? 'drawn-code' : SignInMethod.parse(method);

/** The method that a challenge asks for when its request names none. Nothing if the device offers no passcode. */
export const defaultMethodOf = (offered: SignInMethod[], purpose: Purpose): MethodName | undefined =>
  purpose === 'code' ? 'drawn-pin' : offered.flatMap((name) => MethodName.options.filter((own) => own === name)).at(0);

export const idStep = (): Step => stepOf(methodNamed('signature'), 'id');

export function describeMethods(): Output<'listMethods'>['items'] {
  return METHODS.flatMap((method) =>
    Purpose.options.flatMap((purpose) => {
      const use = method.uses[purpose];
      if (!use) return [];
      return {
        ...stepOf(method, purpose),
        standing: use.standing,
        samples: use.samples,
        text: undefined,
        ...use.suggest?.(randomBelow),
      };
    }),
  );
}
