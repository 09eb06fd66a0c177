import type { Method, Trace } from '../method';

export const isCopy = ({ replay }: Pick<Method, 'replay'>, trace: Trace, earlier: Trace[]): boolean =>
  replay.distance(trace, earlier) < 1;
