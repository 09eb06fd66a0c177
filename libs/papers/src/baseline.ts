import type { Method } from '@paraph/methods';

/** What a paper's method needs in order to be measured, but does not describe. It finds no replays. */
export const baselineOf = (shipped: Pick<Method, 'name' | 'kinds' | 'format' | 'modelFormat' | 'uses'>) => ({
  name: shipped.name,
  kinds: shipped.kinds,
  format: shipped.format,
  modelFormat: shipped.modelFormat,
  uses: shipped.uses,
  replay: { traceOf: () => [], distance: () => Infinity },
});
