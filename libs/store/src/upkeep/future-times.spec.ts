import { jest } from '@jest/globals';
import { mendFutureTimes } from './future-times';
import { trustedClock } from './trusted-time';

const HOUR_MS = 3600_000;

afterEach(() => jest.restoreAllMocks());

/** The tables that are mended, if `meanwhile` happens during the first query. */
async function mendedIf(meanwhile) {
  const sql = () => ({
    join: sql,
    then(resolve) {
      meanwhile();
      resolve(Object.assign([], { count: 1 }));
    },
  });
  return Object.keys(await mendFutureTimes(sql));
}

it('dates no use of a gesture back to a clock that was behind, even if it is corrected meanwhile', async () => {
  const aheadMs = jest.spyOn(trustedClock, 'aheadMs', 'get');
  const correct = () => aheadMs.mockReturnValue(HOUR_MS);
  aheadMs.mockReturnValue(0);
  expect(await mendedIf(correct)).toContain('traces');
  aheadMs.mockReturnValue(-HOUR_MS);
  expect(await mendedIf(correct)).not.toContain('traces');
});

it('stops if the clock jumps ahead, since it would cut short the sessions that begin from then on', async () => {
  const laterMs = Date.now() + HOUR_MS;
  expect(await mendedIf(() => undefined)).toContain('sessions');
  expect(await mendedIf(() => jest.spyOn(Date, 'now').mockReturnValue(laterMs))).toEqual([]);
});
