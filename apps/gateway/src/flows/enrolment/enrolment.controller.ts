import { Controller } from '@nestjs/common';
import type { Input, Output } from '@paraph/contracts';
import { PeopleRepository, type SignIn } from '@paraph/store';
import { standingOfEnrolment } from '../../assurance/proofs';
import type { Enrolled } from '../../authenticators/gesture/enrolment';
import type { Stranger } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';
import { found } from '../../http/found';
import { SessionsService } from '../../sessions/sessions.service';
import { EnrolmentFlow } from './enrolment.flow';
import { Invitations } from './invitations';

@Controller()
export class EnrolmentController {
  constructor(
    private readonly invitations: Invitations,
    private readonly flow: EnrolmentFlow,
    private readonly people: PeopleRepository,
    private readonly sessions: SessionsService,
  ) {}

  @Endpoint('inspectInvitation')
  inspectInvitation(request: Input<'inspectInvitation'>, stranger: Stranger): Promise<Output<'inspectInvitation'>> {
    return this.invitations.inspect(request, stranger);
  }

  @Endpoint('enrol')
  async enrol({ gestures, ...agreement }: Input<'enrol'>, signIn: SignIn): Promise<Enrolled> {
    const person = found(await this.people.find(signIn.personId), 'person');
    const request = { person, gestures, agreement, standing: standingOfEnrolment(signIn.proofs), by: signIn };
    return this.flow.enrol(request, { allow: () => this.sessions.whileSignedIn(signIn, () => Promise.resolve()) });
  }
}
