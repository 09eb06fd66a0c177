import { spawnSync } from 'node:child_process';
import { constants, getPriority } from 'node:os';
import { syntheticDigitWriter } from '@paraph/methods/synthetic';
import postgres from 'postgres';
import { eventually, outcomeOf, join, joinWithId, kiosk, useSite, whoWrote } from '../site';

const running = useSite({ env: { PARAPH_TENSORFLOW: 'wasm' } });

const statusOf = async (wanted) =>
  (await running.site.admin.call('getTraining')).siteModels.find(({ task }) => task === wanted);

describe('the trainer', () => {
  let drawers;

  it('trains the network by itself once enrolments pause, and starts again after a kill', async () => {
    const { site } = running;
    const people = [];
    while (people.length < 16) people.push(await joinWithId(site));
    await eventually(async () => {
      if ((await statusOf('identification')).state !== 'training') await site.advanceClock(20_000);
      expect((await statusOf('identification')).state).toBe('training');
    });
    await site.replicas.find(({ service }) => service === 'trainer').child.stop('SIGKILL');
    expect(await statusOf('identification')).toMatchObject({ state: 'training' });

    await site.advanceClock(60_000);
    expect(await statusOf('identification')).toMatchObject({ state: 'waiting', progress: null });
    await site.launch('trainer');
    const progress = new Set();
    await eventually(async () => {
      const status = await statusOf('identification');
      progress.add(status.progress);
      expect(status).toMatchObject({ state: 'idle', live: { accounts: 16 }, lastRun: { outcome: 'live' } });
    }, 300_000);
    expect([...progress].some((share) => share > 0 && share < 1)).toBe(true);
    expect(await whoWrote(await kiosk(site), people[3].idHand)).toBe(people[3].id);
  }, 400_000);

  it('trains in a process of low priority, whose crash fails only that run, and which ends with the trainer', async () => {
    const { site } = running;
    const trainer = site.replicas.find(({ service }) => service === 'trainer').child;
    const children = () => spawnSync('pgrep', ['-P', String(trainer.process.pid)], { encoding: 'utf8' }).stdout;
    const startRun = async () => {
      // The last run's process may still be on its way out, and would be taken for this one's.
      await eventually(() => expect(children()).toBe(''));
      await site.admin.call('startTraining', { id: (await statusOf('identification')).id });
      let pid;
      await eventually(() => {
        pid = parseInt(children());
        expect(getPriority(pid)).toBe(constants.priority.PRIORITY_LOW);
      });
      return pid;
    };

    process.kill(await startRun(), 'SIGKILL');
    await eventually(async () =>
      expect(await statusOf('identification')).toMatchObject({
        live: { accounts: 16 },
        lastRun: { outcome: 'failed' },
      }),
    );
    expect(trainer.output).toMatch(/SIGKILL.*A site model was not trained/);

    const pid = await startRun();
    await trainer.stop();
    expect(trainer.process.exitCode).toBe(0);
    expect(() => process.kill(pid, 0)).toThrow('ESRCH');
    await site.launch('trainer');
  });

  it("trains a method's site model, with which its people still sign in", async () => {
    const { site } = running;
    const writers = Array.from({ length: 10 }, (_, seed) => syntheticDigitWriter(seed));
    const people = [];
    for (const writer of writers) {
      people.push(
        await join(site, { gesture: { method: 'drawn-pin', text: '4071', captures: writer.samples('4071') } }),
      );
    }
    await site.admin.call('startTraining', { id: (await statusOf('matching')).id });
    await eventually(async () => expect(await statusOf('matching')).toMatchObject({ live: { accounts: 10 } }));
    const { person } = await people[0].device.signIn({ method: 'drawn-pin' }, { capture: writers[0].draw('4071', 3) });
    expect(person.id).toBe(people[0].id);
    drawers = people;
  });

  it('keeps no shared model for a week that was taught by somebody who has withdrawn, or left the cohort', async () => {
    const { site } = running;
    const sql = postgres(site.servers.postgres.url, { max: 1 });
    const taughtBy = async ({ gestureId }) =>
      (await sql`select from site_models where ${gestureId} = any(taught_by)`).count;
    try {
      const [withdrawing, leaving] = drawers;
      expect([await taughtBy(withdrawing), await taughtBy(leaving)]).toEqual([1, 1]);
      await withdrawing.own.call('eraseMyGestures');
      await leaving.own.call('setMyConsent', { cohort: false });
      await site.advanceClock(6 * 24 * 3600_000);
      await eventually(async () => expect([await taughtBy(withdrawing), await taughtBy(leaving)]).toEqual([0, 0]));
    } finally {
      await sql.end();
    }
  });
});

it("updates an ID's template after a complete sign-in, and never after the ID alone", async () => {
  const { site } = running;
  const [shared, complete, partial] = [await kiosk(site), await joinWithId(site), await joinWithId(site)];
  await site.advanceClock(25 * 3600_000);
  expect(await whoWrote(shared, partial.idHand)).toBe(partial.id);
  expect(await outcomeOf(shared.signIn({}, partial.idHand.next(), complete.hand.next()))).toBe('no-match');
  await shared.signIn({}, complete.idHand.next(), complete.hand.next());

  const sql = postgres(site.servers.postgres.url, { max: 1 });
  const versionOf = async ({ idGestureId }) =>
    (await sql`select version from templates where credential_id = ${idGestureId}`)[0].version;
  try {
    await eventually(async () => expect(await versionOf(complete)).toBe(2));
    expect(await versionOf(partial)).toBe(1);
  } finally {
    await sql.end();
  }
  expect(await whoWrote(shared, complete.idHand)).toBe(complete.id);
});
