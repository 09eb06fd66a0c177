import type { Figures } from '../timing';
import { measureCommands } from './commands';
import { measureFirstPaint } from './first-paint';
import { timeOtherMethods } from './methods';
import { measureEmbeddedRollout, measureRollout } from './rollout';
import { measureSite } from './site';

/** Measures at the usual size, and again under keys that end in `10x`. */
async function andTenfold(measure: (scale: number) => Promise<Figures>): Promise<Figures> {
  const [usual, large] = [await measure(1), await measure(10)];
  return Object.fromEntries(
    Object.keys(usual).flatMap((key) => [
      [key, usual[key]],
      [`${key}10x`, large[key]],
    ]),
  );
}

/** All else that people wait for. */
export const WIDE_PARTS: Record<string, () => Promise<Figures>> = {
  methods: timeOtherMethods,
  site: () => andTenfold(measureSite),
  rollout: measureRollout,
  'embedded-rollout': measureEmbeddedRollout,
  commands: measureCommands,
  pages: measureFirstPaint,
};
