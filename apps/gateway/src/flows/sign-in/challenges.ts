import { Injectable } from '@nestjs/common';
import type { Input, Output, Step } from '@paraph/contracts';
import { DevicesRepository, type KnownDevice, type PoolPolicy } from '@paraph/store';
import { demand } from '../../assurance/acts';
import { policyOn } from '../../assurance/policies';
import { acrOf } from '../../assurance/tokens';
import { Nonces } from '../../authenticators/device-key/nonces';
import {
  defaultMethodOf,
  idStep,
  primaryStep,
  signInMethodOf,
  supplementStep,
} from '../../authenticators/gesture/steps';
import { usable } from '../../directory/devices.service';

function stepsFor(request: Input<'createChallenge'>, device: KnownDevice, policy: PoolPolicy): Step[] {
  const method = request.method ?? defaultMethodOf(policy.methods, request.purpose);
  if (!method) return [];
  const primary = primaryStep(method, request.purpose);
  demand({ ...device, proofs: [] }, { name: 'try', method: signInMethodOf(primary), policy });
  return [
    ...(device.poolId && !request.username ? [idStep()] : []),
    primary,
    ...[...new Set([...policy.supplements, ...request.supplements])].map(supplementStep),
  ];
}

@Injectable()
export class Challenges {
  constructor(
    private readonly devices: DevicesRepository,
    private readonly nonces: Nonces,
  ) {}

  /** Anyone who knows a device's id may ask, so the answer tells nothing of its owner, nor which names exist. */
  async create(request: Input<'createChallenge'>): Promise<Output<'createChallenge'>> {
    const device = usable(await this.devices.find(request.deviceId));
    const policy = policyOn(device);
    const steps = stepsFor(request, device, policy);
    const nonce = this.nonces.issue({
      deviceId: device.id,
      username: request.username,
      steps: steps.map(({ method, purpose, text }) => ({ method, purpose, text })),
      strictness: request.strictness,
    });
    return { ...nonce, steps, methods: policy.methods, acr: acrOf(device) };
  }
}
