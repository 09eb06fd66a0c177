import { syntheticSliderUser } from '@paraph/methods/synthetic';
import { Hand, join, kiosk, outcomeOf, problemOf, useSite } from '../site';

const running = useSite();
const sliders = new Hand(syntheticSliderUser(1));

async function attempt(device, terms, gestures, skipUnenrolled = true) {
  const { nonce } = await device.challenge({ supplements: ['sliders'], ...terms });
  return device.api.call('attempt', { nonce, gestures, skipUnenrolled }, device.identity);
}

describe('a supplement that the person has not enrolled', () => {
  it('is left out only where the attempt asks for that, and is then not claimed', async () => {
    const { device, hand } = await join(running.site);
    expect(await outcomeOf(attempt(device, {}, [hand.next(), sliders.next()], false))).toBe('no-match');
    expect(await outcomeOf(attempt(device, {}, [Hand.writing(501).next(), sliders.next()]))).toBe('no-match');
    expect((await attempt(device, {}, [hand.next(), sliders.next()])).amr).toEqual(['signature', 'swk', 'mfa']);
  });

  it('opens no pool that requires it, and naming another sensor for one that they have reveals nothing', async () => {
    const { username, hand, own } = await join(running.site);
    const shared = await kiosk(running.site, { everyone: true, supplements: ['sliders'] });
    const withFinger = () => attempt(shared, { username }, [hand.next(), { ...sliders.next(), sensor: 'finger' }]);
    expect(await problemOf(withFinger())).toMatchObject({ code: 'weak-sign-in', facts: { missing: 'supplements' } });
    const captures = sliders.samples(10);
    await own.call('enrol', { consent: true, gestures: [{ method: 'sliders', sensor: 'mouse', captures }] });
    expect(await outcomeOf(withFinger())).toBe('no-match');
  });

  it('is refused as a bad capture just as it is for an unknown name', async () => {
    const [{ username, hand }, shared] = [await join(running.site), await kiosk(running.site)];
    const answerFor = async (name) =>
      (await problemOf(attempt(shared, { username: name }, [hand.next(), hand.next()]))).toJSON();
    expect(await answerFor(username)).toMatchObject({ code: 'bad-capture', gesture: 1 });
    expect(await answerFor('nobody')).toEqual(await answerFor(username));
  });
});
