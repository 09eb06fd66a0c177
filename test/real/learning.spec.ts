import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { OfflineSite } from '@paraph/evaluation';
import { methodNamed, normalise, signature } from '@paraph/methods';
import { syntheticWriter } from '@paraph/methods/synthetic';
import { Bus, connectToNats } from '@paraph/service';
import postgres from 'postgres';
import { eventually, Hand, join, useSite } from '../site';

const DAY = 24 * 3600_000;

/** Asks a site's verifiers directly, as the other services do, and looks into its database. */
function useVerifiers(options) {
  const running = useSite({ replicas: { verifier: 2 }, ...options });
  const parts = { running };
  beforeAll(async () => {
    const { nats, postgres: database } = running.site.servers;
    parts.sql = postgres(database.url, { onnotice: () => undefined });
    parts.bus = new Bus(await connectToNats({ NATS_URL: [nats.url] }, 'all'));
  });
  afterAll(() => Promise.all([parts.sql.end(), parts.bus.connection.close()]));

  parts.refOf = async (id) => {
    const [row] = await parts.sql`select template_version, model_version from usable_credentials where id = ${id}`;
    return { id, templateVersion: row.template_version, modelVersion: row.model_version };
  };
  parts.verify = async (id, { capture, pin }, method = 'signature', purpose = 'passcode') => {
    const claim = { method, credential: await parts.refOf(id), signal: normalise(methodNamed(method), capture), pin };
    const terms = { purpose, strictness: 'standard', sharedDevice: purpose === 'passcode', learnUntil: 2 ** 50 };
    return (await parts.bus.request('verifier.verify', { ...terms, claims: [claim] })).outcome;
  };
  parts.confirm = async (id, captures) =>
    parts.bus.request('verifier.learn', {
      credential: await parts.refOf(id),
      signals: captures.map(signature.normalise),
    });
  parts.lessonsOf = async (id) =>
    (await parts.sql`select sequence from lessons where credential_id = ${id} order by 1`).map((row) => row.sequence);
  return parts;
}

describe('an account', () => {
  const site = useVerifiers();
  const slanted = (capture, slant) => ({ ...capture, x: capture.x.map((x, i) => x + slant * capture.y[i]) });

  /** Each has a sensor of its own, and so no cohort, like an account of an `OfflineSite` with none. */
  async function enrolled(seed, sensor) {
    const writer = syntheticWriter(seed, { kind: 'touch' });
    const member = await join(site.running.site, { hand: new Hand(writer), gesture: { sensor } });
    await eventually(async () => expect((await site.refOf(member.gestureId)).modelVersion).toBe(1));
    return { ...member, writer };
  }

  it('learns as it does offline, and writes neither its template nor its model again', async () => {
    const { gestureId, writer } = await enrolled(1, 'finger');
    const sealed = () => site.sql`
      select templates.sealed, models.version, trained_version = templates.version as trained
      from templates join models using (credential_id) where credential_id = ${gestureId}`;
    const before = await sealed();
    const offline = new OfflineSite(signature, { train: true });
    offline.enrol('a', writer.samples(5));

    const verdicts = { live: [], offline: [] };
    for (let day = 1; day <= 8; day++) {
      await site.running.site.advanceClock(DAY);
      const [first, second] = [0, 1].map((n) => slanted(writer.sample(10 * day + n), day < 4 ? 0 : 0.7));
      for (const capture of [first, second]) {
        const accepted = (await site.verify(gestureId, { capture })) === 'accepted';
        verdicts.live.push(accepted);
        verdicts.offline.push(await offline.use('a', capture, day));
        if (!accepted) await Promise.all([site.confirm(gestureId, [capture]), offline.add('a', [capture], day)]);
      }
    }
    expect(verdicts.live).toEqual(verdicts.offline);
    expect([verdicts.live[6], verdicts.live.at(-1)]).toEqual([false, true]);
    expect(await site.lessonsOf(gestureId)).toHaveLength(signature.learning.capacity);
    expect(await sealed()).toEqual(before);
  });

  it('learns no confirmed try that is another passcode, or a copy', async () => {
    const { gestureId, writer } = await enrolled(2, 'pen');
    const scribble = syntheticWriter(3, { kind: 'touch' }).sample(0);
    expect(await site.verify(gestureId, { capture: scribble })).toBe('mismatch');
    await site.confirm(gestureId, [scribble, writer.sample(0)]);
    expect(await site.lessonsOf(gestureId)).toEqual([]);
    await site.confirm(gestureId, [writer.sample(9), writer.sample(9)]);
    expect(await site.lessonsOf(gestureId)).toEqual([0]);
  });

  it('exports its lessons, forgets them when rolled back, and loses them when erased', async () => {
    const { id, own, gestureId, writer } = await enrolled(4, 'mouse');
    const { admin } = site.running.site;
    const exported = async () => (await own.call('exportMyData')).samples[0];
    const changed = (n) => slanted(writer.sample(n), 0.7);
    await site.confirm(gestureId, [10, 11, 12].map(changed));
    expect((await exported()).learnt).toHaveLength(3);
    expect(await site.verify(gestureId, { capture: changed(13) })).toBe('accepted');

    await admin.call('rollBackGesture', { id: gestureId });
    expect(await exported()).toMatchObject({ samples: { length: 5 }, learnt: [] });
    expect(await site.verify(gestureId, { capture: changed(14) })).toBe('near-miss');

    await site.confirm(gestureId, [writer.sample(15)]);
    expect(await site.lessonsOf(gestureId)).toEqual([0]);
    await admin.call('erasePerson', { id });
    expect(await site.lessonsOf(gestureId)).toEqual([]);
  });
});

describe('a template that 0.1.0 stored', () => {
  const held = JSON.parse(gunzipSync(readFileSync('test/stored-site/0.1.0/held.json.gz')));
  const site = useVerifiers({
    env: { PARAPH_SITE_KEY: held.siteKey },
    async prepare(site) {
      expect(await site.cli(['restore', 'test/stored-site/0.1.0/site'])).toMatchObject({ status: 0 });
      await site.advanceClock(Date.parse(held.madeAt) + 2 * DAY - Date.now());
    },
  });

  it('stays as it is until it is read', async () => {
    expect(await site.sql`select distinct format from templates`).toEqual([{ format: 1 }]);
  });

  it.each([
    ['signature', 'passcode', held.owner.passcodes[0]],
    ['signature', 'id', held.owner.idGesture],
    ['drawn-pin', 'passcode', held.owner.drawnPin],
    ['hand-geometry', 'passcode', held.owner.typing],
  ])('starts learning where it stands: %s as %s', async (method, purpose, gesture) => {
    const stored = async () =>
      (
        await site.sql`
          select id, format, trained_version = version as trained from credentials join templates on credential_id = id
          where person_id = ${held.owner.id} and method = ${method} and purpose = ${purpose}`
      )[0];
    const { id } = await stored();
    expect(await site.verify(id, gesture, method, purpose)).toBe('accepted');
    expect(await stored()).toEqual({ id, format: 2, trained: true });
    expect(await site.lessonsOf(id)).not.toEqual([]);
  });
});
