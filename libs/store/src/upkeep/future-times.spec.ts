import { jest } from '@jest/globals';
import { mendFutureTimes } from './future-times';
import { trustedClock } from './trusted-time';

/** The tables that are mended, if the clock is that far ahead at first and jumps ahead during the first query. */
async function mendedWhen(aheadMs) {
  const clock = jest.spyOn(trustedClock, 'aheadMs', 'get').mockReturnValue(aheadMs);
  const sql = () => ({
    join: sql,
    then(resolve) {
      clock.mockReturnValue(3600_000);
      resolve(Object.assign([], { count: 1 }));
    },
  });
  return Object.keys(await mendFutureTimes(sql));
}

it('dates no use of a gesture back to a clock that was behind, even if it is corrected meanwhile', async () => {
  expect(await mendedWhen(0)).toContain('traces');
  expect(await mendedWhen(-3600_000)).not.toContain('traces');
});
