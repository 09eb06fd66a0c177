import { Injectable } from '@nestjs/common';
import type { Message, Reply } from '@paraph/contracts';
import { Bus, type Trace } from '@paraph/service';
import { IdsRepository } from '@paraph/store';
import { Galleries } from './galleries';

/** The most accounts that the verifier checks, however many there are. */
const CANDIDATES = 5;

@Injectable()
export class Identification {
  constructor(
    private readonly ids: IdsRepository,
    private readonly bus: Bus,
    private readonly galleries: Galleries,
  ) {}

  /** The index proposes, the database confirms that those accounts may be used here, and the verifier decides. */
  async identify(
    { signal, poolId, exceptPersonId, ...population }: Message<'identifier.identify'>,
    trace: Trace,
  ): Promise<Reply<'identifier.identify'>> {
    // An ID that is being enrolled is taken if it could pass for anyone else's, however like their own old one it is.
    const isEnrolment = exceptPersonId !== undefined;
    const gallery = await this.galleries.of(population);
    const keys =
      (await gallery?.search(signal, CANDIDATES + Number(isEnrolment), { poolId, closeOnly: !isEnrolment })) ?? [];
    if (!keys.length) return {};
    const candidates = (await this.ids.candidates(keys, poolId)).filter(({ personId }) => personId !== exceptPersonId);
    const { credentialId } = await this.bus.request(
      'verifier.confirm',
      {
        signal,
        candidates: candidates.map(({ personId, ...credential }) => credential),
        allowTies: isEnrolment,
      },
      trace,
    );
    return { personId: candidates.find(({ id }) => id === credentialId)?.personId };
  }
}
