// The hosts' clocks jump ahead and are corrected, while Postgres and the processes' uptimes go on as they were.
import { Api } from '@paraph/client';
import postgres from 'postgres';
import { eventually, Hand, join, kiosk, outcomeOf, problemOf, useSite } from '../../site';

const [MINUTE, HOUR, DAY] = [60_000, 3600_000, 86_400_000];
const BY_SITE_CLOCK = { NODE_OPTIONS: '--import ./test/site/clock.js' };

const running = useSite({ replicas: { identifier: 0, trainer: 0 } });
let sql;
beforeAll(() => void (sql = postgres(running.site.servers.postgres.url)));
afterAll(() => sql.end());

/** The gateway sweeps soon after each start. A row that is overdue by any clock shows when it has. */
async function restartAndSweep(jumpMs) {
  const { site } = running;
  await site.replicas.find(({ service }) => service === 'gateway').child.stop();
  await site.jumpClock(jumpMs);
  await sql`insert into sign_in_counts values ('2001-01-01', true, 1, 1)`;
  await site.launch('gateway', site.port);
  await eventually(async () => expect(await sql`select from sign_in_counts where hour < '2002-01-01'`).toHaveLength(0));
}

it('makes nobody wait, and lets nothing last longer, once a clock that was two hours fast is corrected', async () => {
  const { site } = running;
  const [owner, guessed, shared] = [await join(site), await join(site), await kiosk(site)];
  const invited = await site.admin.call('createPerson', { username: 'invited' });
  await site.jumpClock(2 * HOUR);
  const { session } = await shared.signIn({ username: owner.username }, owner.hand.next());
  const guesser = Hand.writing(777_002);
  await Promise.all([1, 2, 3, 4, 5].map(() => outcomeOf(guessed.device.signIn({}, guesser.next()))));
  const challenge = await owner.device.challenge();
  const { code, expiresAt } = await site.admin.call('invitePerson', { id: invited.id });
  const invitedForMs = new Date(expiresAt) - site.now();
  await eventually(async () => expect(site.output).toMatch(/clock has jumped/));
  await site.jumpClock(-2 * HOUR);

  const { nonce } = await shared.challenge({ username: owner.username });
  expect(await shared.api.call('checkWait', { nonce, way: 'gesture' }, shared.identity)).toEqual({
    retryAfterSeconds: 0,
  });
  expect((await problemOf(guessed.signIn())).toJSON().retryAfterSeconds).toBeLessThanOrEqual(30);
  expect(await outcomeOf(owner.device.attempt(challenge, owner.hand.next()))).toBe('bad-challenge');
  await eventually(async () => expect(site.output).toMatch(/"sessions":1.*were brought back/), 10_000);
  const atKiosk = new Api(site.url).as(session);
  expect(await outcomeOf(atKiosk.call('listMyApps'))).toBe('ok');

  await site.advanceClock(16 * MINUTE);
  expect(await outcomeOf(atKiosk.call('listMyApps'))).toBe('unauthenticated');
  await guessed.signIn();
  await shared.signIn({ username: owner.username }, owner.hand.next());
  const inspect = () => outcomeOf(new Api(site.url).call('inspectInvitation', { code }));
  expect(await inspect()).toBe('ok');
  await site.advanceClock(invitedForMs);
  expect(await inspect()).toBe('bad-code');
});

it('destroys nothing when it starts two years fast', async () => {
  const { site } = running;
  const [owner, former, shared] = [await join(site), await join(site), await kiosk(site)];
  await former.signIn();
  await site.admin.call('revokeGesture', { id: former.gestureId });
  const { secret } = await site.admin.call('createApiToken', { name: 'Kept', scopes: ['people'] });
  await site.admin.call('invitePerson', { id: former.id });
  await site.admin.call('issueBadge', { id: former.id });
  await site.admin.call('issueBadge', { id: former.id });
  await site.admin.call('rotateSigningKeys', {});
  const tables = ['audit', 'traces', 'enrolment_traces', 'api_tokens', 'badges', 'signing_keys', 'devices'];
  const counts = () =>
    Promise.all(
      [...tables.map((table) => sql(table)), sql`tickets where person_id = ${former.id}`].map(
        async (rows) => (await sql`select from ${rows}`).length,
      ),
    );
  const before = await counts();
  expect(before).not.toContain(0);

  await restartAndSweep(730 * DAY);
  // A page that is told of an unknown device throws its key away.
  expect(await outcomeOf(shared.challenge())).toBe('ok');
  (await counts()).forEach((count, i) => expect(count).toBeGreaterThanOrEqual(before[i]));
  expect(site.output).toMatch(/paraph clock confirm/);
  expect((await site.cli(['doctor'], BY_SITE_CLOCK)).stdout).toMatch(/warning +clock +It is 175\d\d h ahead/);

  await site.jumpClock(-730 * DAY);
  expect(await outcomeOf(owner.own.call('listMyApps'))).toBe('ok');
  expect(await outcomeOf(site.admin.as(secret).call('listPeople'))).toBe('ok');
  await owner.signIn();
});

it('lets no device or audit entry expire by the dates of a clock that was two years slow for days', async () => {
  const { site } = running;
  const [owner, idle] = [await join(site), await kiosk(site)];
  const isCounted = () =>
    eventually(async () => {
      const [{ at }] = await sql`select at from trusted_time`;
      expect(Math.abs(at - site.now())).toBeLessThan(MINUTE);
    }, 10_000);
  await site.jumpClock(-730 * DAY);
  await eventually(async () => expect(await sql`select from trusted_time where ahead_ms < 0`).toHaveLength(1), 10_000);
  await site.advanceClock(2 * DAY);
  await isCounted();
  await restartAndSweep(0);
  await owner.signIn();

  await site.jumpClock(730 * DAY);
  await site.cli(['clock', 'confirm'], BY_SITE_CLOCK);
  await restartAndSweep(0);
  expect(
    await sql`select from audit where person_id = ${owner.id} and at < ${new Date(site.now() - 400 * DAY)}`,
  ).toHaveLength(1);
  expect(await outcomeOf(owner.device.challenge())).toBe('ok');
  expect(await outcomeOf(idle.challenge())).toBe('ok');
});

it('removes what is overdue once the clock has been confirmed', async () => {
  const { site } = running;
  const old = () => sql`select from audit where event = 'person.created'`;
  expect(await old()).not.toHaveLength(0);
  await site.jumpClock(401 * DAY);
  expect((await site.cli(['clock', 'confirm'], BY_SITE_CLOCK)).stdout).toMatch(/now believes/);
  await restartAndSweep(0);
  expect(await old()).toHaveLength(0);
});
