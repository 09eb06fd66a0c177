import { Problem } from '@paraph/contracts';

/** For someone who confirms a new secret after another request has replaced it. The previous one must then stay. */
export const superseded = (): Problem =>
  new Problem('conflict', 'Something newer has replaced this meanwhile, so it does not work. Make another.', {
    messageId: 'secret-superseded',
  });
