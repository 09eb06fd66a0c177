import { writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { Api } from '@paraph/client';
import { syntheticDigitWriter, syntheticHand, syntheticSliderUser } from '@paraph/methods/synthetic';
import { decodeJwt } from 'jose';
import { Hand, join, kiosk, offerHandGeometry, outcomeOf, problemOf, useSite } from '../site';

const running = useSite();
beforeAll(() => offerHandGeometry(running.site));
const PIN = '4071';
const ALL_DIGITS = '0123456789';
const POSES = ['1100', '0000', '1001'];

function drawing(seed, text) {
  const writer = syntheticDigitWriter(seed);
  return new Hand({ sample: (n) => writer.draw(text, n) });
}
const typing = (seed) => new Hand({ sample: (n) => syntheticHand(seed).typing(PIN, n) });
const posing = (seed, poses = POSES) => new Hand({ sample: (n) => syntheticHand(seed).posing(poses, n) });
const sliding = (seed) => new Hand(syntheticSliderUser(seed));

describe('a drawn PIN', () => {
  const method = 'drawn-pin';

  it('opens to its digits in its hand, and not to digits spliced from earlier sign-ins', async () => {
    const hand = drawing(1, PIN);
    const { device } = await join(running.site, { gesture: { method, text: PIN, captures: hand.samples(3) } });
    const [first, second, fresh] = hand.samples(3);
    for (const capture of [first, second]) {
      expect((await device.signIn({ method }, { capture })).amr).toEqual([method, 'swk', 'mfa']);
    }
    const spliced = [first.digits.with(1, second.digits[1]), fresh.digits.with(2, first.digits[2])];
    for (const digits of [...spliced, fresh.digits.toReversed()]) {
      expect(await outcomeOf(device.signIn({ method }, { capture: { kind: 'digits', digits } }))).toBe('no-match');
    }
    expect(await outcomeOf(device.signIn({ method }, { capture: fresh }))).toBe('ok');
  });

  it('as a one-time code, takes only the digits asked for, and opens nothing by itself', async () => {
    const writer = syntheticDigitWriter(2);
    const gesture = { method, purpose: 'code', text: ALL_DIGITS, captures: writer.samples(ALL_DIGITS) };
    const { device } = await join(running.site, { admin: true, gesture });
    const draw = async (n, spell) => {
      const challenge = await device.challenge({ method, purpose: 'code' });
      return device.attempt(challenge, { capture: writer.draw(spell(challenge.steps[0].text), n) });
    };
    const others = (text) => text.replace(/\d/g, (digit) => (Number(digit) + 1) % 10);
    expect(await outcomeOf(draw(3, others))).toBe('no-match');
    expect(await outcomeOf(device.signIn({ method }, { capture: writer.draw(ALL_DIGITS, 4) }))).toBe('no-match');

    const { token, session, amr } = await draw(5, String);
    expect([amr[0], decodeJwt(token).aud]).toEqual(['drawn-code', 'urn:paraph:second-factor']);
    for (const route of ['getAccount', 'createPairing', 'listPeople']) {
      expect(await outcomeOf(new Api(running.site.url).as(session).call(route))).toBe('stale-sign-in');
    }
  });
});

describe('hand geometry', () => {
  const method = 'hand-geometry';

  it('needs its PIN, and answers a wrong PIN as it does a wrong hand', async () => {
    const hand = typing(1);
    const captures = hand.samples(8);
    for (const pin of [undefined, '1234']) {
      expect(await outcomeOf(join(running.site, { gesture: { method, pin, captures } }))).toBe('enrolment-refused');
    }
    const { device } = await join(running.site, { gesture: { method, pin: PIN, captures } });
    const signIn = (who, pin) => device.signIn({ method }, { ...who.next(), pin });

    const [wrongPin, wrongHand] = [await problemOf(signIn(hand, '4072')), await problemOf(signIn(typing(2), PIN))];
    expect(wrongPin.code).toBe('no-match');
    expect(wrongPin.toJSON()).toEqual(wrongHand.toJSON());
    expect(await outcomeOf(signIn(hand))).toBe('bad-request');
    expect((await signIn(hand, PIN)).amr).toEqual([method, 'pin', 'swk', 'mfa']);
  });
});

describe('finger poses and sliders', () => {
  const [poses, sliders] = [posing(3), sliding(1)];
  let owner;

  beforeAll(async () => {
    owner = await join(running.site);
    const gestures = [
      { method: 'finger-poses', captures: poses.samples(3) },
      { method: 'sliders', captures: sliders.samples(10) },
    ];
    await owner.own.call('enrol', { consent: true, gestures });
  });

  it('are never enough alone', async () => {
    for (const method of ['finger-poses', 'sliders']) {
      expect(await outcomeOf(owner.device.challenge({ method }))).toBe('bad-request');
    }
    const options = { supplements: ['finger-poses', 'sliders'] };
    const gestures = [Hand.writing(501), poses, sliders].map((hand) => hand.next());
    expect(await outcomeOf(owner.device.signIn(options, ...gestures))).toBe('no-match');
  });

  it('cannot be left out where a pool asks for them, and each can stop a sign-in', async () => {
    const shared = await kiosk(running.site, { everyone: true, supplements: ['finger-poses', 'sliders'] });
    const signIn = ({ username, hand }, ...more) =>
      shared.signIn({ username }, ...[hand, ...more].map((each) => each.next()));

    expect(await outcomeOf(signIn(owner))).toBe('bad-request');
    expect(await outcomeOf(signIn(owner, posing(3, POSES.with(1, '0110')), sliders))).toBe('no-match');
    expect(await outcomeOf(signIn(owner, poses, sliding(2)))).toBe('no-match');
    expect(await outcomeOf(signIn(await join(running.site), poses, sliders))).toBe('no-match');
    expect((await signIn(owner, poses, sliders)).amr).toEqual(['signature', 'finger-poses', 'sliders']);
  });
});

describe('the command line', () => {
  let saved = 0;
  const filesOf = (hand, count = 1) =>
    Promise.all(
      hand.samples(count).map(async (capture) => {
        const file = joinPath(running.site.dataFolder, `${saved++}.json`);
        await writeFile(file, JSON.stringify(capture));
        return file;
      }),
    );
  async function run(command, ...args) {
    const { status, stdout, stderr } = await running.site.cli([command, 'terminal', ...args.flat(), '--json']);
    expect({ status, stderr }).toMatchObject({ status: 0 });
    return JSON.parse(stdout);
  }

  it('enrols each method and signs in with it', async () => {
    const [digits, hand, poses, sliders] = [drawing(1, PIN), typing(1), posing(3), sliding(1)];
    const typed = ['--method', 'hand-geometry', '--pin', PIN];
    await run('enroll', await filesOf(digits, 3));
    await run('enroll', await filesOf(hand, 8), typed);
    await run('enroll', await filesOf(poses, 3), '--method', 'finger-poses');
    await run('enroll', await filesOf(sliders, 10), '--method', 'sliders');

    expect((await run('signin', await filesOf(hand), typed)).amr).toEqual(['hand-geometry', 'pin', 'swk', 'mfa']);
    const supplements = [`finger-poses=${await filesOf(poses)}`, `sliders=${await filesOf(sliders)}`];
    const { amr } = await run('signin', await filesOf(digits), '--with', supplements);
    expect(amr).toEqual(['drawn-pin', 'finger-poses', 'sliders', 'swk', 'mfa']);
  });
});
