export { accountsOf, Take, type Account } from './corpus';
export { evaluate, type EvaluationOptions } from './evaluate';
export { methodFor } from './method-for';
export { plan } from './plan';
export { weeks } from './weeks';
export { tradeOff } from './trade-off';
export { count, ERRORS_NEEDED } from './rates';
export type * from './report';
export { OfflineSite } from './offline-site';
