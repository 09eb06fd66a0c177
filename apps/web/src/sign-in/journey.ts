import type { Request, SignedIn } from '@paraph/client';

/** What happened on the way to a sign-in. */
export interface Journey {
  usedRecoveryCode?: boolean;
  /** Passcodes that were refused just before, under this person's name. */
  tries?: Request<'learnTries'>['tries'];
}

export type Arrive = (signedIn: SignedIn, journey?: Journey) => Promise<void>;
