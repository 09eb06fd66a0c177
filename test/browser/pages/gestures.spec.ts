import { jest } from '@jest/globals';
import { syntheticDigitWriter, syntheticSliderUser } from '@paraph/methods/synthetic';
import { useSite } from '../../site';
import { describeInChromium } from '../chromium';
import { emulatePhone, PHONE } from '../motion-driver';
import { inspect, watchedPages } from './inspect';
import {
  drawDigits,
  fill,
  giveSamples,
  inkLingers,
  invite,
  joinByPassword,
  keepCodes,
  nextAmr,
  pad,
  PASSWORD,
  poolLink,
  press,
  see,
  write,
  writeDigits,
  writer,
} from './steps';

// Each test makes dozens of gestures, which a busy machine stretches.
jest.setTimeout(240_000);

describeInChromium('gestures in the pages', (openPage) => {
  const running = useSite();
  const newPage = watchedPages(openPage);
  const linkFor = async (username) => (await invite(running.site.admin, { username })).link;

  it('makes a newcomer the admin with five drawings, and refuses another drawing', async () => {
    const [page, own, other] = [await newPage(), writer(1), writer(2)];
    await page.goto(/http\S+\/enrol#\S+/.exec(running.site.output)[0]);
    await fill(page, 'Choose a username', 'ada');
    await inspect(page, 'welcome');
    await press(page, 'Use a password instead');
    expect(await page.getByLabel('Choose a username').inputValue()).toBe('ada');
    await press(page, 'Back');
    await press(page, 'Agree and start');
    await inspect(page, 'first-sample');
    expect(await inkLingers(page)).toBe(true);
    expect(await giveSamples(page, (n) => write(page, n === 2 ? other.sample(0) : own.sample(n)))).toBe(5);
    await see(page, 'Redo sample 3.');
    await inspect(page, 'redo-sample');
    await write(page, own.sample(2));
    await see(page, 'Now try it');
    await inspect(page, 'practice');
    await write(page, own.sample(5));
    await see(page, 'Save your recovery codes');
    await inspect(page, 'recovery-codes');
    await keepCodes(page);
    await page.getByRole('link', { name: 'Admin' }).waitFor();
    await inspect(page, 'account');

    await press(page, 'Sign out');
    await pad(page).waitFor();
    await inspect(page, 'sign-in');
    expect(await inkLingers(page)).toBe(false);
    await write(page, other.sample(1));
    await see(page, 'That didn’t match');
    // As after a night on an idle screen, whose timers slept.
    await running.site.advanceClock(6 * 60_000);
    const amr = nextAmr(page);
    await write(page, own.sample(6));
    expect(await amr).toEqual(['signature', 'swk', 'mfa']);
    await see(page, 'Signed in as ada');

    await press(page, 'Add samples');
    await press(page, 'Agree and start');
    const enrolling = page.waitForRequest(/me\/gestures/, { timeout: 90_000 });
    await giveSamples(page, (n) => write(page, own.sample(10 + n)));
    expect((await enrolling).postDataJSON().gestures).toMatchObject([{ addTo: expect.any(String) }]);
    await press(page, 'Skip');

    await press(page, 'Set a password');
    await fill(page, 'New password', PASSWORD);
    await press(page, 'Save');
    await see(page, 'Works on known devices');
    const laptop = await newPage();
    await laptop.goto(running.site.url);
    await press(laptop, 'Password and passcode');
    await fill(laptop, 'Username', 'ada');
    await fill(laptop, 'Password', PASSWORD);
    await press(laptop, 'Continue');
    await write(laptop, other.sample(2));
    await see(laptop, 'It may be the username or the password');
    await write(laptop, own.sample(7));
    await see(laptop, 'Your account got new samples for a written passcode');
    await press(laptop, 'Yes, go on');
    await see(laptop, 'Signed in as ada');
  });

  it('pairs a phone, which then enrols a finger and its own motion', async () => {
    const [desktop, page] = [await newPage(), await newPage(PHONE)];
    await joinByPassword(desktop, await linkFor(`grace-${Date.now()}`));
    const issued = desktop.waitForResponse(/pairings/);
    await press(desktop, 'Add a device');
    await see(desktop, 'This address works only on this computer');
    await inspect(desktop, 'pairing-code');
    const phone = await emulatePhone(page);
    await page.goto((await (await issued).json()).link);
    await inspect(page, 'pair');
    await press(page, /^Pair$/);
    await see(page, 'Confirm this device');
    await press(page, 'Sign out');
    await see(desktop, 'Is this device yours?');
    await press(desktop, 'Close');
    await press(page, 'Another way');
    await press(page, 'Use another of your devices');
    await press(desktop, 'Add a device');
    await fill(page, 'Pairing code', await desktop.locator('.shown-code code').textContent());
    await press(page, /^Pair$/);
    await press(page, 'Set up a gesture meanwhile');
    await press(page, 'Agree and start');
    await giveSamples(page, (n) => write(page, writer(3).sample(n), { pointer: 'finger' }));
    await see(page, 'Now try it');
    await write(page, writer(3).sample(5), { pointer: 'finger' });
    await see(page, 'Confirm this device');
    await press(desktop, 'Yes, it’s mine');
    await see(page, 'Signed in as grace');

    async function wave(capture) {
      await page.locator('[data-phase="settling"], [data-phase="ready"]').waitFor();
      await phone.waveAtOnce(capture);
    }
    await press(page, 'Add a gesture');
    await press(page, 'Written passcode');
    await press(page, 'Agree and start');
    await press(page, 'Use another sensor');
    await press(page, 'Phone in the air');
    await press(page, 'Use motion');
    await giveSamples(page, (n) => wave(writer(4, 'imu').sample(n)));
    await see(page, 'Now try it');
    await wave(writer(5, 'imu').sample(0));
    await see(page, 'That didn’t match');
    const amr = nextAmr(page);
    await wave(writer(4, 'imu').sample(5));
    expect(await amr).toContain('signature');
  });

  it('reminds someone who left before their recovery codes, and keeps their gesture at a new invitation', async () => {
    const [page, replacement] = [await newPage(), await newPage()];
    const { id, link } = await invite(running.site.admin, { username: 'annie' });
    await page.goto(link);
    await press(page, 'Agree and start');
    await giveSamples(page, (n) => write(page, writer(10).sample(n)));
    await see(page, 'Now try it');
    await page.goto(`${running.site.url}/account`);
    await see(page, 'You have no saved recovery codes');
    await press(page, 'Get new codes');
    await press(page, 'Get new codes');
    await keepCodes(page);
    await page.getByText('You have no saved recovery codes').waitFor({ state: 'detached' });

    await replacement.goto((await running.site.admin.call('invitePerson', { id })).link);
    await press(replacement, 'Keep my gestures');
    await see(replacement, 'If one of these devices is lost');
    await press(replacement, 'Continue');
    await see(replacement, 'Signed in as annie');
    await press(replacement, 'Sign out');
    await write(replacement, writer(10).sample(5));
    await press(replacement, 'Yes, go on');
    await see(replacement, 'Signed in as annie');
  });

  it('enrols a drawn PIN, after suggesting one', async () => {
    const [page, digits] = [await newPage(), syntheticDigitWriter(1)];
    await page.goto(await linkFor('katherine'));
    await press(page, 'Other gestures');
    await press(page, 'Drawn PIN');
    await press(page, 'Agree and start');
    await see(page, /or \d+\.\d bits/);
    expect(await page.getByLabel('PIN').inputValue()).toMatch(/^\d{4}$/);
    await inspect(page, 'choose-pin');
    await fill(page, 'PIN', '1234');
    await press(page, 'Continue');
    await see(page, 'Avoid runs and repeats');
    await fill(page, 'PIN', '4071');
    await press(page, 'Continue');
    await giveSamples(page, (n) => writeDigits(page, digits.draw('4071', n)));
    await press(page, 'Skip');
    await keepCodes(page);

    await press(page, 'Sign out');
    await see(page, 'Draw your PIN');
    await drawDigits(page, digits.draw('4091', 3).digits);
    await inspect(page, 'drawn-pin');
    await press(page, 'Done');
    await see(page, 'That didn’t match');
    const amr = nextAmr(page);
    await writeDigits(page, digits.draw('4071', 4));
    expect(await amr).toContain('drawn-pin');
  });

  it('enrols the ten digits, and then takes a one-time code', async () => {
    const [page, digits] = [await newPage(), syntheticDigitWriter(2)];
    await joinByPassword(page, await linkFor('dorothy'));
    await press(page, 'Add a gesture');
    await inspect(page, 'choose-gesture');
    await press(page, 'Drawn one-time code');
    await press(page, 'Agree and start');
    await giveSamples(page, (n) => writeDigits(page, digits.draw('0123456789', n)));
    await see(page, 'Draw these digits');
    await inspect(page, 'drawn-code');
    const amr = nextAmr(page);
    await writeDigits(page, digits.draw((await page.locator('.digits li').allTextContents()).join(''), 3));
    expect(await amr).toContain('drawn-code');
    await page.locator('dialog').waitFor({ state: 'detached' });
    await page.reload();
    await page.locator('.row:not(.entry)', { hasText: 'Drawn one-time code' }).waitFor();
  });

  it('enrols an ID, a passcode and sliders on a kiosk, which then forgets the person', async () => {
    const [own, kiosk] = [await newPage(), await newPage()];
    const [id, passcode, sliders] = [writer(6), writer(7), syntheticSliderUser(1)];
    const link = await poolLink(running.site.admin, { name: 'Lobby', supplements: ['sliders'] });
    await joinByPassword(own, await linkFor('margaret'));
    await kiosk.goto(link);
    await see(kiosk, 'Write your ID (1 of 3)');
    expect(kiosk.url()).not.toContain('#');
    await inspect(kiosk, 'kiosk');
    await press(kiosk, 'First time here?');
    await press(kiosk, 'I can sign in on my phone');
    const code = await kiosk.locator('.shown-code code').textContent();
    await inspect(kiosk, 'grant-code');
    await own.goto(`${running.site.url}/grant#${code}`);
    await press(own, 'Continue');
    await see(own, 'in “Lobby”');
    await inspect(own, 'grant');
    await press(own, 'Yes, allow');

    await press(kiosk, 'Agree and start');
    await giveSamples(kiosk, (n) => write(kiosk, id.sample(n)));
    await see(kiosk, 'Create your passcode');
    await giveSamples(kiosk, (n) => write(kiosk, passcode.sample(n)));
    await see(kiosk, 'Drag each handle');
    await inspect(kiosk, 'sliders');
    await giveSamples(kiosk, (n) => write(kiosk, sliders.sample(n)));
    await press(kiosk, 'Now try it');

    const amr = nextAmr(kiosk);
    await write(kiosk, id.sample(5));
    await write(kiosk, passcode.sample(5));
    await see(kiosk, 'Drag each handle');
    await write(kiosk, sliders.sample(20));
    expect(await amr).toEqual(['signature', 'sliders']);
    await see(kiosk, 'Hello, margaret');
    await press(kiosk, 'Sign out');
    await see(kiosk, 'Write your ID');
    expect(
      await kiosk.evaluate(
        () => JSON.stringify([sessionStorage, localStorage, document.title]) + document.body.innerHTML,
      ),
    ).not.toMatch(/margaret|paraph_/);

    const sharedDevices = async () =>
      (await running.site.admin.call('listDevices')).items.filter(({ owner }) => owner === 'Lobby');
    await kiosk.goto(link);
    await see(kiosk, 'Write your ID');
    expect(await sharedDevices()).toHaveLength(1);
    await (
      await kiosk.context().newCDPSession(kiosk)
    ).send('Storage.clearDataForOrigin', { origin: running.site.url, storageTypes: 'all' });
    await kiosk.goto(link);
    await see(kiosk, 'Write your ID');
    expect(await sharedDevices()).toHaveLength(2);
  });
});
