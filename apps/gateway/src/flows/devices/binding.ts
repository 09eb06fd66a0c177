import { Injectable } from '@nestjs/common';
import { Problem, type NewDevice, type Proof } from '@paraph/contracts';
import { PeopleRepository, Transactions } from '@paraph/store';
import { allows } from '../../assurance/acts';
import { awaitsConfirmation } from '../../assurance/proofs';
import { DevicesService } from '../../directory/devices.service';
import { Failures } from '../../rate-limits/failures';
import { SessionsService, type SignedIn } from '../../sessions/sessions.service';

export interface NewBinding {
  personId: string;
  device: NewDevice;
  /** The device's own key is not among them: the person has only just shown it, so holding it proves nothing yet. */
  proofs: Proof[];
  /** What vouched for the device, in the audit log's words. */
  by: string;
}

@Injectable()
export class Binding {
  constructor(
    private readonly people: PeopleRepository,
    private readonly devices: DevicesService,
    private readonly failures: Failures,
    private readonly sessions: SessionsService,
    private readonly transactions: Transactions,
  ) {}

  /** Makes a device a person's own and signs them in on it. A strong enough proof also reopens every way in. */
  bind({ personId, device: newDevice, proofs, by }: NewBinding): Promise<SignedIn> {
    return this.transactions.run(async () => {
      const person = await this.people.lock(personId);
      if (!person?.active) throw new Problem('bad-code');
      const addSamples = await this.failures.suggestDrift(person);
      const device = await this.devices.add(newDevice, { personId, unconfirmed: awaitsConfirmation(proofs) }, { by });
      const reopening = allows({ proofs, poolId: null }, { name: 'reopen-all' }) ? this.failures.reopenAll(person) : [];
      return { ...(await this.sessions.signIn({ person, device, proofs }, ...reopening)), addSamples };
    });
  }
}
