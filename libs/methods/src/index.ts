// What the services, the pages and the command line call. See also `internals.ts` and `synthetic/index.ts`.
export { SHARED_TRIES, TRIES_REGAINED } from './budget';
export { pinStrength } from './drawn-pin/pin-strength';
export { EmbeddingIndex } from './identification/embedding-index';
export { retrain, TRAINING_ACCOUNTS, type Retrained } from './identification/retrain';
export { confirmedLessons, isLessonDue, lessonsOfSignIn, taught } from './learning';
export type * from './method';
export { mirroredColumns } from './mirrored';
export { normalise } from './normalise';
export { outcomeOf } from './outcome';
export { embeddingOf, methodNamed, METHODS, siteModelFormat, useOf } from './registry';
export { isCopy } from './replay/is-copy';
export { signature } from './signature';
export { trajectoryOf, type SignatureSignal } from './signature/signal';
export { accepts, bestAccepted, margin } from './strictness';
