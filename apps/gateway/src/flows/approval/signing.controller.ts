import { Controller } from '@nestjs/common';
import { Problem, type Input, type Output } from '@paraph/contracts';
import {
  ApprovalsRepository,
  GroupsRepository,
  PeopleRepository,
  peopleIn,
  PoolsRepository,
  type Approval,
  type ApprovalRecord,
  type Client,
  type KnownDevice,
} from '@paraph/store';
import { demandsOfApproval, mayShow, maySignAt, whyNotShownAt, whyNotSigner } from '../../assurance/approvals';
import { allowedGroupIdsOf } from '../../assurance/policies';
import type { DeviceCaller } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';
import { RateLimits } from '../../rate-limits/rate-limits';
import { freeBucket } from '../../rate-limits/rules';
import { ApprovalCodes } from './approval-codes';
import { ApprovalsService, isPending, requirePending } from './approvals.service';
import { nextDigestOf, SigningFlow } from './signing.flow';

type Shown = NonNullable<Output<'inspectApproval'>['pending']>;

const NOT_SHOWN = {
  'needs-own-device': 'This approval needs a personal device',
  'not-here': 'Nobody who may sign this can use this device',
  'not-yours': 'This is no confirmed device of somebody who may sign',
};

const notShown = (cause: keyof typeof NOT_SHOWN): Problem =>
  new Problem('forbidden', NOT_SHOWN[cause], { messageId: `approval-${cause}` });

const progressOf = ({ id, status, record }: Approval): Output<'checkApproval'> => ({
  id,
  status,
  position: record?.signatures.length ?? 0,
});

/** What a page or a device does with an approval's code. */
@Controller()
export class SigningController {
  constructor(
    private readonly approvals: ApprovalsService,
    private readonly stored: ApprovalsRepository,
    private readonly codes: ApprovalCodes,
    private readonly flow: SigningFlow,
    private readonly people: PeopleRepository,
    private readonly groups: GroupsRepository,
    private readonly pools: PoolsRepository,
    private readonly limits: RateLimits,
  ) {}

  @Endpoint('checkApproval')
  async check({ code }: Input<'checkApproval'>): Promise<Output<'checkApproval'>> {
    const approval = await this.approvals.current(this.codes.idIn(code));
    return { ...progressOf(approval), returnUri: approval.record?.returnUri };
  }

  @Endpoint('inspectApproval')
  async inspect({ code }: Input<'inspectApproval'>, caller: DeviceCaller): Promise<Output<'inspectApproval'>> {
    const approval = await this.open(code, caller);
    if (!isPending(approval)) return progressOf(approval);
    const { record } = approval;
    const app = await this.flow.appOf(approval);
    const { canSignHere } = await this.requireShowable(record, app, caller.device);
    const { strictness, supplements } = demandsOfApproval(app, record);
    const pending = {
      ...{ strictness, supplements },
      app: record.appName,
      content: record.content,
      signers: await this.signersOf(record),
      expiresAt: approval.signBy,
      digest: nextDigestOf(approval),
      canSignHere,
    };
    return { ...progressOf(approval), pending };
  }

  @Endpoint('signApproval')
  async sign(input: Input<'signApproval'>, caller: DeviceCaller): Promise<Output<'signApproval'>> {
    return progressOf(await this.flow.sign(input, caller));
  }

  @Endpoint('declineApproval')
  async decline({ code, reason }: Input<'declineApproval'>, caller: DeviceCaller): Promise<Output<'declineApproval'>> {
    const { id } = await this.open(code, caller);
    const declined = await this.approvals.change(id, async (approval) => {
      if (approval.status === 'declined') return approval;
      const pending = requirePending(approval);
      await this.requireShowable(pending.record, await this.flow.appOf(pending), caller.device);
      await this.stored.setRecord(id, { ...pending.record, declineReason: reason });
      return this.approvals.close(pending, 'declined', { deviceId: caller.device.id });
    });
    return progressOf(declined);
  }

  /** A code cannot be guessed, so a device that is being slowed for wrong gestures may still read and decline. */
  private async open(code: string, { device, challenge: { nonce } }: DeviceCaller): Promise<Approval> {
    const id = this.codes.idIn(code);
    await this.limits.reserve({ nonce, bucket: freeBucket(device.id) });
    return this.approvals.current(id);
  }

  private async requireShowable(
    record: ApprovalRecord,
    app: Client,
    device: KnownDevice,
  ): Promise<Pick<Shown, 'canSignHere'>> {
    if (device.poolId) {
      const groupIds = [...allowedGroupIdsOf(app), ...record.signers.flatMap(({ group }) => group?.id ?? [])];
      const users = {
        groups: await this.groups.ofUsersOf(device.id, groupIds),
        personIds: await this.pools.usersAmong(device.poolId, peopleIn(record)),
      };
      const cause = whyNotShownAt(users, app, record);
      if (cause) throw notShown(cause);
      return { canSignHere: maySignAt(users, app, record) };
    }
    const person = device.personId ? await this.people.find(device.personId) : undefined;
    const owner = person && { ...person, groups: await this.groups.of(person.id) };
    if (!owner || !mayShow(device, owner, app, record)) throw notShown('not-yours');
    return { canSignHere: !whyNotSigner(owner, app, record) };
  }

  /** Who has signed, and who is still to. */
  private signersOf({ signers, signatures }: ApprovalRecord): Promise<Shown['signers']> {
    return Promise.all(
      signers.map(async ({ meaning, personId, group }, position) => {
        const given = signatures.at(position);
        if (given) return { meaning, username: given.preferred_username, name: given.name };
        const person = personId ? await this.people.find(personId) : undefined;
        return { meaning, username: person?.username, name: person?.name ?? undefined, group: group?.name };
      }),
    );
  }
}
