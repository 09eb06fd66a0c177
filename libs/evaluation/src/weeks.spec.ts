import { plan } from './plan';
import { weeks } from './weeks';

/** A capture is its own score. What an account has learnt makes no difference. */
const method = {
  kinds: ['air'],
  uses: { passcode: { standing: 'alone', samples: 1 } },
  normalise: ({ score }) => score,
  enrol: () => ({ template: {} }),
  matcher: () => (score) => ({ score, informedScore: score }),
};
const [GOOD, NEAR_MISS, SCRIBBLE] = [200, 21, 0];
const captures = (scores) => scores.map((score) => ({ kind: 'air', score }));

function play(people, options = {}) {
  const accounts = people.map(({ genuine, forgery = [], ...rest }, n) => ({
    name: `p${n}`,
    writer: `p${n}`,
    content: `p${n}`,
    enroll: captures([GOOD]),
    genuine: captures(genuine),
    forgery: captures(forgery),
    inFirstSitting: 1,
    ...rest,
  }));
  const folds = plan(accounts, { trials: 10, cold: true });
  return weeks(method, accounts, folds, { cold: true, onProgress: () => undefined, ...options });
}

it('counts sittings of up to three tries, and leaves an unfinished one out of those turned away', async () => {
  const genuine = [[GOOD], [SCRIBBLE, GOOD], [SCRIBBLE, SCRIBBLE, SCRIBBLE], [GOOD], [SCRIBBLE]].flat();
  expect(await play([{ genuine }])).toMatchObject({
    retried: { errors: 3, trials: 5, inconclusive: true },
    turnedAway: { errors: 1, trials: 4 },
    attack: null,
    openedNew: null,
    laterEqualError: null,
  });
});

it('gives a patient forger two tries after each sitting, and a hasty one twenty', async () => {
  const genuine = [GOOD, GOOD, GOOD];
  const goodAt = (place) => ({ genuine, forgery: [...Array(place - 1).fill(SCRIBBLE), GOOD] });
  expect(await play([goodAt(6), goodAt(7), goodAt(21)])).toMatchObject({
    attack: 'forgery',
    openedNew: { errors: 2, trials: 3 },
    openedUsed: { errors: 2, trials: 3 },
    openedPatiently: { errors: 1, trials: 3 },
  });
});

it('counts an account as opened at all if any one attack opens it, and only once', async () => {
  const genuine = [GOOD, GOOD, GOOD];
  // Three near misses close the way to a hasty forger. The owner's sittings reopen it for a patient one.
  const forgeries = [[GOOD], [NEAR_MISS, NEAR_MISS, NEAR_MISS, GOOD], [...Array(9).fill(SCRIBBLE), GOOD], [SCRIBBLE]];
  expect(await play(forgeries.map((forgery) => ({ genuine, forgery })))).toMatchObject({
    openedNew: { errors: 2 },
    openedPatiently: { errors: 2 },
    openedAtAll: { errors: 3, trials: 4 },
  });
});

it('scores only the attempts after the season, against other writers where there are no forgeries', async () => {
  const people = [0, 1].map(() => ({ genuine: [GOOD, GOOD, GOOD, GOOD], content: 'shared' }));
  expect(await play(people, { season: 3 })).toMatchObject({
    attack: 'known',
    season: 3,
    laterEqualError: { trials: 2 },
  });
});

it('measures nothing on recordings from one sitting', async () => {
  expect(await play([{ genuine: [GOOD], inFirstSitting: undefined }])).toBeNull();
});
