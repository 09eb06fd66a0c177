import postgres from 'postgres';
import { bindDevice, eventually, Hand, join, kiosk, outcomeOf, problemOf, useSite } from '../site';

const running = useSite({ replicas: { verifier: 2 }, env: { PARAPH_LOG_LEVEL: 'debug' } });
const DAY = 24 * 3600_000;

let sql;
beforeAll(() => void (sql = postgres(running.site.servers.postgres.url, { onnotice: () => undefined })));
afterAll(() => sql.end());

const versionsOf = async ({ gestureId }) =>
  (await sql`select version, trained_version as trained from templates where credential_id = ${gestureId}`)[0];

async function everythingStored() {
  const tables = await sql`select tablename from pg_tables where schemaname = 'public'`;
  const rows = await Promise.all(tables.map(({ tablename }) => sql`select * from ${sql(tablename)}`));
  return rows
    .flat()
    .flatMap(Object.values)
    .map((value) => (Buffer.isBuffer(value) ? value.toString('latin1') : JSON.stringify(value)))
    .join('\n');
}

describe('what is stored and logged', () => {
  it('holds no capture, template, key or secret in the clear', async () => {
    const password = 'unrelated words in a row';
    const owner = await join(running.site, { password });
    const { code } = await owner.own.call('createPairing');
    const gesture = owner.hand.next();
    const { session } = await owner.device.signIn({}, gesture);
    await problemOf(owner.device.signIn({ username: 'a password typed as a name' }, owner.hand.next()));

    const visible = (await everythingStored()) + running.site.output;
    const secrets = [
      password,
      code,
      session.slice(-40),
      owner.recoveryCodes[0],
      'typed as a name',
      gesture.capture.x.slice(20, 23).join(','),
    ];
    for (const secret of [...secrets, 'durationMs', 'trajectory']) expect(visible).not.toContain(secret);
    expect(visible).toContain(owner.username);
  });

  it('binds a template to its row', async () => {
    const [thief, victim] = [await join(running.site), await join(running.site)];
    await sql`
      update templates set sealed = (select sealed from templates where credential_id = ${thief.gestureId})
      where credential_id = ${victim.gestureId}`;
    expect(await outcomeOf(victim.device.signIn({}, thief.hand.next()))).toBe('internal');
    await running.site.admin.call('erasePerson', { id: victim.id });
  });

  it('keeps nothing of an erased person but an id in the audit log', async () => {
    const owner = await join(running.site, { username: 'erased-person' });
    await owner.signIn();
    await running.site.admin.call('erasePerson', { id: owner.id });
    expect(await everythingStored()).not.toMatch(new RegExp(`erased-person|${owner.gestureId}`));
  });
});

describe('templates', () => {
  it('get a model while sign-in goes on, and learn once a day from confident sign-ins alone', async () => {
    const { site } = running;
    const owner = await join(site);
    const inParallel = (hand) => Promise.all([1, 2, 3, 4].map(() => outcomeOf(owner.device.signIn({}, hand.next()))));
    expect(await inParallel(owner.hand)).toEqual(['ok', 'ok', 'ok', 'ok']);
    await eventually(async () =>
      expect(await sql`select from models where credential_id = ${owner.gestureId}`).toHaveLength(1),
    );
    expect(await versionsOf(owner)).toEqual({ version: 1, trained: 1 });

    await site.advanceClock(DAY);
    expect(await inParallel(Hand.writing(401))).not.toContain('ok');
    expect(await versionsOf(owner)).toEqual({ version: 1, trained: 1 });

    // The guesser's failures would leave room for only one attempt at a time.
    await site.admin.call('unlockPerson', { id: owner.id });
    for (let round = 0; round < 3; round++) expect(await inParallel(owner.hand)).toEqual(['ok', 'ok', 'ok', 'ok']);
    await eventually(async () => expect(await versionsOf(owner)).toEqual({ version: 2, trained: 2 }));

    await site.admin.call('rollBackGesture', { id: owner.gestureId });
    await eventually(async () => expect(await versionsOf(owner)).toEqual({ version: 3, trained: 3 }));
    await owner.signIn();
  });
});

describe('cohorts', () => {
  it('hold only people who use the same sensor', async () => {
    const onWebcam = () => join(running.site, { gesture: { sensor: 'webcam' } });
    const cohortOf = async ({ gestureId }) =>
      (await sql`select cohort_size from models where credential_id = ${gestureId}`)[0].cohort_size;
    await join(running.site);
    const first = await onWebcam();
    expect(await eventually(() => cohortOf(first))).toBe(0);
    await onWebcam();
    await eventually(async () => expect(await cohortOf(first)).toBe(1));
  });
});

describe('requests that meet in the database', () => {
  const waitingForLocks = (count) =>
    eventually(async () =>
      expect(await sql`select from pg_stat_activity where wait_event_type = 'Lock'`).toHaveLength(count),
    );

  it('leave no way in after a reset that they were let in before', async () => {
    const { admin, url } = running.site;
    const password = 'unrelated words in a row';
    const { id, username, own, hand, recoveryCodes, signIn } = await join(running.site, { password });
    const [pairing, grant] = [await own.call('createPairing'), await (await kiosk(running.site)).requestGrant()];
    const bind = (route, input) => bindDevice(url, (device, api) => api.call(route, { ...input, device }));
    const requests = [
      () => admin.call('resetPerson', { id }),
      () => own.call('setPassword', { password: 'the words of an intruder' }),
      () => own.call('replaceRecoveryCodes'),
      () => own.call('approveGrant', { code: grant.code }),
      () => bind('pairDevice', { code: pairing.code }),
      () => bind('recover', { username, code: recoveryCodes[0] }),
      () => bind('bindWithPasswordAndGesture', { username, password, gesture: hand.next() }),
      signIn,
    ];
    const outcomes = [];
    await sql.begin(async (holder) => {
      await holder`select from people where id = ${id} for update`;
      for (const request of requests) await waitingForLocks(outcomes.push(outcomeOf(request())));
    });
    expect(await Promise.all(outcomes)).toEqual([
      'ok',
      ...Array(3).fill('unauthenticated'),
      'bad-code',
      'bad-code',
      'no-match',
      'unknown-device',
    ]);
    expect(await admin.call('getPerson', { id })).toMatchObject({
      hasPassword: false,
      recoveryCodesLeft: 0,
      devices: [],
    });
  });

  it("lock a device's bucket before a name's failures, both to reserve an attempt and to settle it", async () => {
    const owner = await join(running.site);
    let outcome;
    await sql.begin(async (reserver) => {
      await sql.begin(async (holder) => {
        await holder`lock table traces in share mode`;
        outcome = outcomeOf(owner.signIn());
        await waitingForLocks(1);
        await reserver`select from rate_limit_buckets where key = ${owner.device.identity.id} for update`;
      });
      await eventually(async () =>
        expect(await sql`select from pg_stat_activity where wait_event = 'transactionid'`).toHaveLength(1),
      );
      await reserver`select from failures for update nowait`;
    });
    expect(await outcome).toBe('ok');
  });
});

describe('failure is closed', () => {
  it('answers 503 with no verifier, alike for any name, and gives the attempt back', async () => {
    const { site } = running;
    const owner = await join(site);
    await Promise.all(site.replicas.filter(({ service }) => service === 'verifier').map(({ child }) => child.stop()));
    for (const username of [...Array(6).fill(owner.username), 'nobody']) {
      expect(await outcomeOf(owner.device.signIn({ username }, owner.hand.next()))).toBe('unavailable');
    }
    expect((await fetch(`${site.url}/readyz`)).status).toBe(503);
    await site.launch('verifier');
    await owner.signIn();
  });
});
