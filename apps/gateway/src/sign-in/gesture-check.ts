import { Injectable } from '@nestjs/common';
import { Problem, type PerformedGesture, type Reply, type Strictness } from '@paraph/contracts';
import { methodNamed, useOf } from '@paraph/methods';
import { Bus, REQUEST_TIMEOUT_MS, type Trace } from '@paraph/service';
import type { Claimant } from '@paraph/store';
import type { Terms } from './nonces';

export interface Performance {
  steps: Terms['steps'];
  gestures: PerformedGesture[];
  strictness: Strictness;
}

const takesPin = ({ method, purpose }: Terms['steps'][number]): boolean =>
  useOf(methodNamed(method), purpose).typedPin === true;

/** What the steps use, as `amr` values. */
export const factorsOf = (steps: Terms['steps']): string[] => [
  ...steps.map(({ method, purpose }) => (purpose === 'code' ? 'drawn-code' : method)),
  ...(steps.some(takesPin) ? ['pin'] : []),
];

@Injectable()
export class GestureCheck {
  constructor(private readonly bus: Bus) {}

  /** Sends the gestures down the chain, whether or not there is a person, or a credential, to compare them with. */
  async run(
    person: Claimant | undefined,
    { steps, gestures, strictness }: Performance,
    trace?: Trace,
  ): Promise<Reply<'preprocess.verify'>> {
    const claims = steps.map((step, i) => {
      const { sensor, capture, pin } = gestures[i];
      const { method, purpose, text: asked } = step;
      if (takesPin(step) && !pin) throw new Problem('bad-request', `pin: ${method} needs the PIN that was typed`);
      const credential = person?.credentials.find(
        (own) => own.method === method && own.purpose === purpose && own.sensor === sensor && own.kind === capture.kind,
      );
      return { method, capture, credential, asked, pin };
    });
    const learnUntil = Date.now() + REQUEST_TIMEOUT_MS / 2;
    return this.bus.request(
      'preprocess.verify',
      { claims, purpose: steps[0].purpose, strictness, sharedDevice: false, learnUntil },
      trace,
    );
  }
}
