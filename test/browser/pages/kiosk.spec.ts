import { jest } from '@jest/globals';
import { syntheticSliderUser } from '@paraph/methods/synthetic';
import { Hand, kiosk as apiKiosk, outcomeOf, useSite } from '../../site';
import { describeInChromium } from '../chromium';
import { inspect, watchedPages } from './inspect';
import { member, newHand, openApp, registerApp, sign } from './members';
import { fill, giveSamples, pad, pair, poolLink, press, see, signInByPassword, storedIn, typeUsername } from './steps';

jest.setTimeout(240_000);

describeInChromium('signing in at a kiosk', (openPage) => {
  const running = useSite();
  const newPage = watchedPages(openPage);
  let site;
  beforeAll(() => {
    site = running.site;
  });

  let pools = 0;
  async function newKiosk(pool = {}) {
    const page = await newPage();
    await page.goto(await poolLink(site.admin, { name: `Ward ${++pools}`, ...pool }));
    await page.waitForURL(`${site.url}/`);
    return page;
  }
  const codeOn = (page) => page.locator('.shown-code code').textContent();

  async function typeNumber(kiosk, number) {
    await fill(kiosk, 'Number', number);
    await press(kiosk, /^Sign in$/);
  }

  /** The person's part is played through the API. */
  async function byOwnDevice(kiosk, { own }) {
    await press(kiosk, 'Use your own device');
    await typeNumber(kiosk, (await own.call('approveSignInCode', { code: await codeOn(kiosk) })).confirmation);
  }

  /** Opens the link that the kiosk shows, on the person's own device. */
  async function scan(own, kiosk) {
    const [address] = /http\S+/.exec(await kiosk.getByText('Or open').textContent());
    await own.goto(`${address}#${await codeOn(kiosk)}`);
    await press(own, 'Continue');
  }

  it("opens on its pool's first method, and offers no other than the pool's", async () => {
    const choices = async (page) => {
      await press(page, 'Another way');
      await page.locator('.choice').first().waitFor();
      return page.locator('.choice bdi').allTextContents();
    };
    const pin = await newKiosk({ methods: ['drawn-pin', 'signature'] });
    await typeUsername(pin, 'anyone');
    await see(pin, 'Draw your PIN');
    expect(await choices(pin)).toEqual(['Drawn PIN', 'Written passcode']);

    const code = await newKiosk({ methods: ['drawn-code', 'signature'] });
    await typeUsername(code, 'anyone');
    await see(code, 'Draw these digits');

    const [password, person] = [await newKiosk({ methods: ['password', 'own-device'] }), await member(site)];
    expect(await choices(password)).toEqual(['Password', 'Use your own device']);
    await press(password, 'Back');
    await fill(password, 'Username', person.username);
    await signInByPassword(password);
    await see(password, `Hello, ${person.username}`);
  });

  it('drops an abandoned ID at Start over, and by itself', async () => {
    const [page, hand] = [await newKiosk(), newHand()];
    await sign(page, hand);
    await see(page, 'Write your passcode (2 of 2)');
    await inspect(page, 'kiosk-midway');
    await press(page, 'Start over');
    await see(page, 'Write your ID');
    await sign(page, hand);
    await see(page, 'Write your passcode (2 of 2)');
    await see(page, 'Write your ID');
    await see(page, 'this has started over');
  });

  it('still shows the wait of someone who came by ID after a reload, and holds up nobody else', async () => {
    const [person, idHand, wrongHand] = [await member(site), newHand(), newHand()];
    const id = { purpose: 'id', sensor: 'mouse', captures: idHand.samples() };
    await person.own.call('enrol', { consent: true, gestures: [id] });
    const [page, elsewhere] = [await newKiosk(), await apiKiosk(site)];
    const miss = () => outcomeOf(elsewhere.signIn({ username: person.username }, wrongHand.next()));
    await Promise.all([1, 2, 3, 4].map(miss));
    await sign(page, idHand);
    await see(page, 'Write your passcode (2 of 2)');
    await sign(page, wrongHand);
    await see(page, 'Too many tries');
    await page.reload();
    await see(page, 'If you have just had too many tries');
    await pad(page).waitFor();
  });

  it("lets the next person start over from somebody's wait for a password", async () => {
    const page = await newKiosk({ methods: ['password'] });
    await fill(page, 'Username', 'somebody');
    for (let i = 0; i < 5; i++) {
      await Promise.all([page.waitForResponse('**/password-attempts'), signInByPassword(page)]);
      await page.locator('.notice.bad').waitFor();
    }
    await see(page, 'Too many tries');
    await press(page, 'Start over');
    await page.locator('form button[aria-disabled=false]').waitFor();
    expect(await page.getByLabel('Username').inputValue()).toBe('');
  });

  it("signs someone in by their own device, which asks in place for the pool's strict gesture", async () => {
    const [kiosk, own, person] = [await newKiosk({ strictness: 'strict' }), await newPage(), await member(site)];
    await pair(own, person.own);
    await press(kiosk, 'Use your own device');
    await codeOn(kiosk);
    await inspect(kiosk, 'own-device');
    await scan(own, kiosk);
    await see(own, 'they’re trying to get in as you');
    await inspect(own, 'approve');
    await press(own, 'Yes, sign me in there');
    await see(own, 'checked strictly');
    await sign(own, person.hand);
    await see(own, 'Type this number there');
    await inspect(own, 'approve-number');
    await typeNumber(kiosk, '0000');
    await see(kiosk, 'That isn’t the number');
    await typeNumber(kiosk, await codeOn(own));
    await see(kiosk, `Hello, ${person.username}`);
  });

  it('takes only their own device for a second factor', async () => {
    const [kiosk, own, person] = [await newKiosk(), await newPage(), await member(site)];
    const [broker, hint] = [await registerApp(site, { secondFactor: true }), { login_hint: person.username }];
    await pair(own, person.own);
    const tokens = await openApp(
      kiosk,
      broker,
      async () => {
        await see(kiosk, 'A second step needs your own device');
        await scan(own, kiosk);
        await press(own, 'Yes, sign me in there');
        await sign(own, person.hand);
        await typeNumber(kiosk, await codeOn(own));
      },
      hint,
    );
    expect(tokens.claims().amr).toEqual(expect.arrayContaining(['signature', 'mfa', 'mca']));

    const without = await newKiosk({ methods: ['signature'] });
    await without.goto((await broker.request(hint)).url.href);
    await see(without, 'Open the app there');
    await without.getByRole('button', { name: 'Back to the app' }).waitFor();
  });

  it("hints at the way back after three misses, and asks about nobody's tries but the person's own", async () => {
    const [kiosk, person, colleague, other, id] = [
      await newKiosk(),
      await member(site),
      await member(site),
      newHand(),
      newHand(),
    ];
    await person.own.call('enrol', {
      consent: true,
      gestures: [{ purpose: 'id', sensor: 'mouse', captures: id.samples() }],
    });
    const taught = [];
    kiosk.on('request', (request) => request.url().endsWith('/me/tries') && taught.push(request.postDataJSON().tries));
    async function miss(...hands) {
      const answer = kiosk.waitForResponse('**/v1/attempts', { timeout: 90_000 });
      for (const hand of [...hands, other]) await sign(kiosk, hand);
      expect((await (await answer).json()).code).toBe('no-match');
    }
    async function leave({ username }) {
      await see(kiosk, `Hello, ${username}`);
      await press(kiosk, 'Sign out');
    }

    await typeUsername(kiosk, colleague.username);
    for (let misses = 0; misses < 3; misses++) {
      expect(await kiosk.getByText('reopens the way').count()).toBe(0);
      await miss();
    }
    await see(kiosk, 'The help desk can reopen the way, and so does “Use your own device”');
    await inspect(kiosk, 'kiosk-hint');
    expect(await storedIn(kiosk)).not.toMatch(/capture|person-/);
    await byOwnDevice(kiosk, person);
    await see(kiosk, 'Your account got a written ID');
    await press(kiosk, 'Yes, go on');
    await leave(person);

    await miss(id);
    await byOwnDevice(kiosk, colleague);
    await leave(colleague);

    await miss(id);
    await byOwnDevice(kiosk, person);
    await press(kiosk, 'Yes, it was mine');
    await leave(person);
    expect(taught).toMatchObject([[{ method: 'signature' }]]);
  });

  it('says which supplement someone lacks, and then enrols only that', async () => {
    const [kiosk, person] = [await newKiosk({ supplements: ['sliders'] }), await member(site)];
    const sliders = new Hand(syntheticSliderUser(1));
    await typeUsername(kiosk, person.username);
    await sign(kiosk, person.hand);
    await see(kiosk, 'Drag each handle');
    await sign(kiosk, sliders);
    await see(kiosk, 'a second gesture that you haven’t set up');

    await press(kiosk, 'First time here?');
    await press(kiosk, 'I can sign in on my phone');
    await person.own.call('approveGrant', { code: await codeOn(kiosk) });
    await press(kiosk, 'Agree and start');
    await press(kiosk, 'Skip: I’ll type my username');
    await see(kiosk, '“Written passcode” is set up');
    await press(kiosk, 'Keep it');
    await giveSamples(kiosk, () => sign(kiosk, sliders));
    await see(kiosk, 'You’re set up');
    const { gestures } = await person.own.call('getAccount');
    expect(gestures).toMatchObject([{ id: person.gestureId }, { method: 'sliders' }]);
  });

  it('says who can help where an app needs a supplement that cannot be enrolled here', async () => {
    const [kiosk, person, vault] = [
      await newKiosk(),
      await member(site),
      await registerApp(site, { supplements: ['sliders'] }),
    ];
    await kiosk.goto((await vault.request({ login_hint: person.username })).url.href);
    await sign(kiosk, person.hand);
    await see(kiosk, 'Drag each handle');
    await sign(kiosk, new Hand(syntheticSliderUser(2)));
    await see(kiosk, /This also takes “Sliders”.*ask an admin/);
    await press(kiosk, 'Back');
    await pad(kiosk).waitFor();
  });
});
