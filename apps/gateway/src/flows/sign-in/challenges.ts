import { Injectable } from '@nestjs/common';
import { Problem, type Identifier, type Input, type Output, type Step } from '@paraph/contracts';
import { DevicesRepository, type KnownDevice, type PoolPolicy } from '@paraph/store';
import { demand } from '../../assurance/acts';
import { identifierOf, policyOn } from '../../assurance/policies';
import { acrOf } from '../../assurance/tokens';
import { BadgesService } from '../../authenticators/badge/badges.service';
import { Nonces } from '../../authenticators/device-key/nonces';
import {
  defaultMethodOf,
  idStep,
  primaryStep,
  signInMethodOf,
  supplementStep,
} from '../../authenticators/gesture/steps';
import { PasskeyChallenges } from '../../authenticators/passkey/passkey-challenges';
import { usable } from '../../directory/devices.service';
import type { ShownBadge } from '../../http/callers';

type Request = Input<'createChallenge'>;

/** Nothing if the device offers no passcode, or cannot tell from a gesture who is there. Its nonce then serves the other routes. */
function stepsFor(
  request: Request,
  identifier: Identifier | undefined,
  device: KnownDevice,
  policy: PoolPolicy,
): Step[] {
  if (identifier === 'id-gesture' && !policy.identifiers.includes(identifier)) return [];
  const method = request.method ?? defaultMethodOf(policy.methods, request.purpose);
  const primary = method && primaryStep(method, request.purpose);
  demand(
    { poolId: device.poolId, proofs: [] },
    { name: 'try', method: primary && signInMethodOf(primary), identifier, policy },
  );
  if (!primary) return [];
  return [
    ...(identifier === 'id-gesture' ? [idStep()] : []),
    primary,
    ...[...new Set([...policy.supplements, ...request.supplements])].map(supplementStep),
  ];
}

@Injectable()
export class Challenges {
  constructor(
    private readonly devices: DevicesRepository,
    private readonly nonces: Nonces,
    private readonly badges: BadgesService,
    private readonly taps: PasskeyChallenges,
  ) {}

  /** Anyone who knows a device's id may ask, so the answer tells nothing of its owner, nor which names or badges exist. */
  async create(request: Request): Promise<Output<'createChallenge'>> {
    const device = usable(await this.devices.find(request.deviceId));
    const naming = { username: request.username, badge: await this.shownIn(request, device) };
    const policy = policyOn(device);
    const steps = stepsFor(request, identifierOf(device, naming), device, policy);
    const { nonce, expiresAt } = this.nonces.issue({
      deviceId: device.id,
      ...naming,
      steps: steps.map(({ method, purpose, text }) => ({ method, purpose, text })),
      strictness: request.strictness,
      approval: request.approval,
    });
    const { methods, identifiers, supplements, badgeIsHeld, deviceSession } = policy;
    return {
      nonce,
      expiresAt,
      steps,
      methods,
      identifiers,
      supplements,
      badgeIsHeld,
      deviceSession,
      acr: acrOf(device),
    };
  }

  private async shownIn({ badge, tap }: Request, device: KnownDevice): Promise<ShownBadge | undefined> {
    if (!tap) return badge ? this.badges.shown(badge) : undefined;
    const { deviceId, credentialHash } = await this.taps.open('security key tap', tap);
    if (deviceId !== device.id) throw new Problem('bad-challenge', 'That key was touched at another device');
    return { kind: 'security-key', hash: Buffer.from(credentialHash, 'base64url') };
  }
}
