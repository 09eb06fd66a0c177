import { ceilingOf, confirmedBy, provisionalUnder } from './proofs';

const HOUR = 3600_000;
const made = (ceiling, hoursLeft = 1) => ({ ceiling, provisionalUntil: new Date(Date.now() + hoursLeft * HOUR) });

it('holds a credential to the standing that made it, for a day', () => {
  expect(Math.round((provisionalUnder('password').provisionalUntil - Date.now()) / HOUR)).toBe(24);
  const credentials = [provisionalUnder('password'), provisionalUnder('full'), made('password', -1)];
  expect(credentials.map(ceilingOf)).toEqual(['password', undefined, undefined]);
});

it.each([
  ['password', 'password', undefined],
  ['password', 'gesture', undefined],
  ['gesture', 'password', 'gesture'],
  ['full', 'pairing', null],
])('a sign-in of %s standing gives a credential under %s the ceiling %s', (standing, ceiling, raised) => {
  expect(confirmedBy(standing, made(ceiling))?.ceiling).toBe(raised);
});
