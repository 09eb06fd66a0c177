import { readFile } from 'node:fs/promises';
import { jest } from '@jest/globals';
import { eventually, hire, kiosk as apiKiosk, sheetFor, useSite, worker } from '../../site';
import { describeInChromium } from '../chromium';
import { FakeCamera } from '../fake-camera';
import { draw } from '../pointer-driver';
import { save, visitAs } from './admin-visit';
import { inspect, shoot, watchedPages } from './inspect';
import { newHand, openApp, registerApp, sign } from './members';
import { fill, giveSamples, pad, poolLink, press, see, storedIn, timersSet } from './steps';

jest.setTimeout(240_000);

const camera = new FakeCamera();
afterAll(() => camera.remove());

const PIN = '480913';

/** A reader does not wait for the page between its keys, as `keyboard.type` does, and a pause would end the number. */
async function tapCard(page, number) {
  const browser = await page.context().newCDPSession(page);
  const keys = [...number, 'Enter'].flatMap((key) => ['keyDown', 'keyUp'].map((type) => ({ type, key })));
  await Promise.all(keys.map((event) => browser.send('Input.dispatchKeyEvent', event)));
}

describeInChromium(
  'people with no phone',
  (openPage) => {
    const running = useSite();
    const newPage = watchedPages(openPage);
    let site;
    beforeAll(() => void (site = running.site));

    let pools = 0;
    async function newKiosk(pool, options) {
      const page = await newPage(options);
      await page.goto(await poolLink(site.admin, { name: `Ward ${++pools}`, identifiers: ['badge'], ...pool }));
      await see(page, /Scan your badge/);
      return page;
    }
    const scan = (page, text) => page.keyboard.type(`${text}\n`);
    const mouseWorker = async (fields) =>
      worker(site, await apiKiosk(site), { hand: newHand(), sensor: 'mouse', ...fields });

    async function enrol(page, hand) {
      await press(page, 'Agree and start');
      await giveSamples(page, () => sign(page, hand));
      await press(page, 'Now try it');
    }

    async function choosePin(page, button) {
      await fill(page, 'New PIN', PIN);
      await fill(page, 'The same PIN again', PIN);
      await press(page, button);
    }

    it('go from a CSV file to two apps with one gesture, and are signed out of both by the next badge', async () => {
      const admin = await visitAs(await newPage(), site, '/admin/people');
      await admin.getByRole('link', { name: 'Import' }).click();
      const csv = 'Username;Name;Groups\r\nearly;Early Shift;Ward\r\nlate;Late Shift;Ward\r\n';
      await admin
        .getByLabel('CSV file')
        .setInputFiles({ name: 'staff.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) });
      await press(admin, 'Import 2 people');
      await admin.getByRole('link', { name: 'Invite them' }).click();
      await press(admin, 'Print sheets');
      await press(admin, 'Make sheets');
      await see(admin, '2 sheets to print');
      await admin.emulateMedia({ media: 'print' });
      const printed = (name, part) => admin.locator('.sheet', { hasText: name }).locator(part).screenshot();
      const [sheet, badge, nextBadge] = [
        await printed('Early', '.ticket'),
        await printed('Early', '.qr-badge'),
        await printed('Late', '.qr-badge'),
      ];
      await admin.emulateMedia({ media: 'screen' });
      await press(admin, 'I’ve printed them');

      const [rota, notes] = [await registerApp(site, { name: 'Rota' }), await registerApp(site, { name: 'Notes' })];
      const [kiosk, hand] = [await newKiosk({ deviceSession: true }, { permissions: ['camera'] }), newHand()];
      await inspect(kiosk, 'badge-start');
      await camera.show(sheet, admin);
      await see(kiosk, 'Hello, Early Shift');
      camera.showNothing();
      await enrol(kiosk, hand);
      await see(kiosk, 'Scan your badge');

      // From the app's request to the app there is a scan and a gesture, and no tap: the pad finishes by itself.
      const first = await openApp(kiosk, rota, async () => {
        await see(kiosk, 'Scan your badge');
        await camera.show(badge, admin);
        await see(kiosk, 'Early Shift');
        await shoot(kiosk, 'badge-named');
        await draw(pad(kiosk), hand.next().capture);
      });
      const second = await openApp(kiosk, notes);
      const { sid, sub } = first.claims();
      expect(second.claims()).toMatchObject({
        sid,
        preferred_username: 'early',
        acr: 'shared',
        amr: ['signature', 'badge'],
      });
      expect((await site.admin.call('getPerson', { id: sub })).devices).toEqual([]);

      // Their own badge is still before the camera, and changes nothing.
      const seen = kiosk.waitForResponse('**/v1/badge-scans');
      await kiosk.goto(site.url);
      await seen;
      await see(kiosk, 'Hello, Early Shift');
      await see(kiosk, 'Rota');
      await inspect(kiosk, 'kiosk-home');
      expect([rota.loggedOut(), notes.loggedOut()]).toEqual([[], []]);

      await camera.show(nextBadge, admin);
      await see(kiosk, 'Late Shift');
      camera.showNothing();
      await see(kiosk, 'You haven’t set up a way to sign in here yet');
      await eventually(async () => expect([rota.loggedOut(), notes.loggedOut()]).toEqual([[sid], [sid]]));
      await kiosk.goto((await notes.request()).url.href);
      await see(kiosk, 'Scan your badge');
      expect(await storedIn(kiosk)).not.toMatch(/early|BDGE/i);
    });

    it('tap a door card, or type a PIN after their badge, and are told of a badge that no longer works', async () => {
      const kiosk = await newKiosk({ identifiers: ['badge', 'card'] });
      const [writer, typist] = [await mouseWorker(), await hire(site, { name: 'Types A Pin' })];
      await site.admin.call('setCard', { id: writer.id, number: '4711 0815' });
      await site.admin.call('revokeBadge', { id: writer.badgeId });
      await scan(kiosk, writer.badge);
      await see(kiosk, 'That badge has expired or been replaced');
      await tapCard(kiosk, '0047110815');
      await see(kiosk, 'Door card');
      await sign(kiosk, writer.hand);
      await press(kiosk, 'Yes, go on');
      await see(kiosk, `Hello, ${writer.username}`);
      await press(kiosk, 'Sign out');

      await press(kiosk, 'First time here?');
      await fill(kiosk, 'Code on your sheet', 'AAAA-BBBB');
      await press(kiosk, 'Continue');
      await see(kiosk, 'That code is wrong');
      await inspect(kiosk, 'first-time');
      await fill(kiosk, 'Code on your sheet', await sheetFor(site, typist));
      await press(kiosk, 'Continue');
      await press(kiosk, 'Use a PIN instead');
      await choosePin(kiosk, 'Continue');
      await press(kiosk, 'Go to sign-in');
      await see(kiosk, 'Scan your badge');
      await scan(kiosk, typist.badge);
      await kiosk.getByLabel('PIN or password').waitFor();
      await scan(kiosk, PIN);
      await see(kiosk, 'Hello, Types A Pin');
      expect(await kiosk.getByRole('button', { name: 'My gestures and activity' }).count()).toBe(0);
      await shoot(kiosk, 'kiosk-home-by-pin');
      await press(kiosk, 'My data');
      await see(kiosk, 'Your supervisor can also show you your latest sign-ins');
      await inspect(kiosk, 'kiosk-data');
      await press(kiosk, 'Back');
      await press(kiosk, 'Sign out');
      await see(kiosk, 'Scan your badge');
      await see(await visitAs(await newPage(), site, `/admin/people/${typist.id}`), 'Has a PIN');

      // The way to a copy of their data that the kiosk and the guides give.
      const borrowed = await newPage();
      await borrowed.goto((await site.admin.call('invitePerson', { id: typist.id })).link);
      await see(borrowed, 'Just add this device');
      await shoot(borrowed, 'invitation-without-gestures');
      await press(borrowed, 'Just add this device');
      await see(borrowed, 'Save your recovery codes');
      await press(borrowed, 'I’ve saved them');
      await see(borrowed, 'You’re signed out everywhere else');
      await press(borrowed, 'Continue');
      const [file] = await Promise.all([borrowed.waitForEvent('download'), press(borrowed, 'Export')]);
      const { person, history } = JSON.parse(await readFile(await file.path(), 'utf8'));
      expect([person.id, history.map(({ event }) => event)]).toEqual([
        typist.id,
        expect.arrayContaining(['sign-in.accepted']),
      ]);
      await borrowed.locator('li', { hasText: 'This one' }).getByRole('button', { name: 'Remove' }).click();
      await borrowed.locator('dialog').getByRole('button', { name: 'Remove' }).waitFor();
      await shoot(borrowed, 'remove-borrowed-device');
      await borrowed.locator('dialog').getByRole('button', { name: 'Remove' }).click();
      await borrowed.waitForURL(`${site.url}/`);
      expect(await site.admin.call('getPerson', { id: typist.id })).toMatchObject({ devices: [], hasPin: true });
    });

    it('are enrolled or vouched for by a supervisor, and erase their gestures after choosing a PIN', async () => {
      const kiosk = await newKiosk({ deviceSession: true });
      const { id: groupId } = await site.admin.call('createGroup', { name: 'Night shift' });
      const [supervisor, person, hand] = [
        await mouseWorker({ name: 'The Supervisor' }),
        await hire(site, { groupId, name: 'New Starter' }),
        newHand(),
      ];
      await site.admin.call('giveRole', { id: supervisor.id, role: 'supervisor', groupIds: [groupId] });
      async function supervise(title) {
        await see(kiosk, title);
        await scan(kiosk, supervisor.badge);
        await see(kiosk, 'The Supervisor');
        await shoot(kiosk, 'supervisor');
        await sign(kiosk, supervisor.hand);
      }

      await scan(kiosk, person.badge);
      await see(kiosk, 'New Starter');
      await press(kiosk, 'First time here?');
      await press(kiosk, 'A supervisor is with me');
      await supervise('Let New Starter set up');
      await enrol(kiosk, hand);

      await press(kiosk, 'Another way');
      await inspect(kiosk, 'kiosk-another-way');
      await press(kiosk, 'Ask a supervisor');
      await press(kiosk, 'Type your username');
      await fill(kiosk, 'Username', person.username);
      await press(kiosk, 'Continue');
      await supervise(`Vouch for ${person.username}`);
      await see(kiosk, 'A supervisor vouched for this sign-in');
      await press(kiosk, 'Sign out');
      await see(kiosk, 'Scan your badge');
      await scan(kiosk, person.badge);
      await sign(kiosk, hand);
      await press(kiosk, 'Yes, go on');

      await press(kiosk, 'My gestures and activity');
      await see(kiosk, 'Scan your badge');
      await scan(kiosk, person.badge);
      await sign(kiosk, hand);
      await see(kiosk, 'Add samples');
      await inspect(kiosk, 'kiosk-account');
      await press(kiosk, 'Your activity');
      await see(kiosk, `${supervisor.username} vouched for one sign-in`);
      await shoot(kiosk, 'kiosk-activity');
      await press(kiosk, 'Back');
      await press(kiosk, 'Add samples');
      await press(kiosk, 'Agree and start');
      await giveSamples(kiosk, () => sign(kiosk, hand));
      await see(kiosk, 'Your samples are added');
      await press(kiosk, 'Erase your gestures');
      await see(kiosk, 'First, another way in');
      await choosePin(kiosk, 'Save');
      await press(kiosk, 'Erase for good');
      await see(kiosk, 'Scan your badge');
      expect(await site.admin.call('getPerson', { id: person.id })).toMatchObject({ gestures: [], hasPin: true });
    });

    it('have the account that they left open closed by the next badge', async () => {
      const [kiosk, person, next] = [await newKiosk({ deviceSession: true }), await mouseWorker(), await mouseWorker()];
      await scan(kiosk, person.badge);
      await sign(kiosk, person.hand);
      await press(kiosk, 'My gestures and activity');
      await see(kiosk, 'Scan your badge');
      await scan(kiosk, person.badge);
      await sign(kiosk, person.hand);
      await see(kiosk, 'Erase your gestures');
      await scan(kiosk, next.badge);
      await see(kiosk, next.username);
      expect((await site.admin.call('listAudit', { personId: person.id })).items[0].event).toBe('sign-out');
    });

    it('are signed out when the device wakes from sleep', async () => {
      const [kiosk, person] = [await newKiosk({ deviceSession: true }), await mouseWorker()];
      await scan(kiosk, person.badge);
      await sign(kiosk, person.hand);
      await see(kiosk, `Hello, ${person.username}`);
      await timersSet(kiosk);
      // A device that sleeps runs no timers, and wakes to a later time.
      await kiosk.evaluate(() => {
        const now = Date.now;
        Date.now = () => now() + 60_000;
      });
      await see(kiosk, 'Scan your badge');
      expect((await site.admin.call('listAudit', { personId: person.id })).items[0].event).toBe('sign-out');
    });

    it("can be tried in the demo, on an origin that leaves the newcomer's own key alone", async () => {
      const own = await visitAs(await newPage({ permissions: ['clipboard-read', 'clipboard-write'] }), site, '/demo');
      await own.getByRole('link', { name: 'Try a kiosk' }).click();
      await press(own, 'Set it up');
      await see(own, 'Set-up sheet');
      await inspect(own, 'demo-kiosk');
      const before = await storedIn(own);
      const opening = own.context().waitForEvent('page');
      await own.getByRole('link', { name: 'Open the kiosk' }).click();
      const [kiosk, hand] = [await opening, newHand()];
      async function paste(secret) {
        await see(kiosk, 'Scan your badge');
        await own.bringToFront();
        const copy = own.locator('.secret').nth(secret).getByRole('button');
        await copy.click();
        await copy.getByText('Copied').waitFor();
        await kiosk.bringToFront();
        await kiosk.keyboard.press('Control+V');
      }
      await paste(0);
      await enrol(kiosk, hand);
      await paste(1);
      await sign(kiosk, hand);
      await kiosk.getByRole('link', { name: 'Demo rota' }).click();
      await see(kiosk, 'your ID token for “Demo rota”');
      await press(kiosk, 'Back to the kiosk');
      await kiosk.getByRole('link', { name: 'Demo notes' }).click();
      await see(kiosk, /Hello, demo-worker/);
      expect(new URL(kiosk.url()).hostname).toBe('kiosk.localhost');
      await press(kiosk, 'Sign out');
      await see(kiosk, 'Scan your badge');

      expect(await storedIn(own)).toBe(before);
      await own.goto(`${site.url}/account`);
      await see(own, 'Signed in as visitor');
    });

    it('are asked about a notice that an admin has changed, and may put it off, agree or withdraw', async () => {
      const [kiosk, person, objector] = [
        await newKiosk({ deviceSession: true }),
        await mouseWorker(),
        await mouseWorker(),
      ];
      const admin = await visitAs(await newPage(), site, '/admin/settings');
      await press(admin, 'Change the notice');
      await fill(admin, 'Text', 'The ward keeps <b>your</b> writing.\n\nAsk the office.');
      await fill(admin, 'Days without use', '200');
      await inspect(admin, 'admin-notice');
      await save(admin, 'Publish');
      await see(admin, 'Version 2');
      async function signIn({ badge, hand }) {
        await scan(kiosk, badge);
        await sign(kiosk, hand);
        await see(kiosk, 'The ward keeps <b>your</b> writing.');
      }

      await signIn(person);
      await see(kiosk, /haven’t used them for 200 days/);
      await inspect(kiosk, 'changed-notice');
      await press(kiosk, 'Not now');
      await press(kiosk, 'Sign out');
      await see(kiosk, 'Scan your badge');
      await signIn(objector);
      await press(kiosk, 'Withdraw and erase');
      await press(kiosk, 'Erase without a PIN');
      await press(kiosk, 'Erase for good');
      await see(kiosk, 'Scan your badge');
      expect(await site.admin.call('getPerson', { id: objector.id })).toMatchObject({ gestures: [] });
      await signIn(person);
      await press(kiosk, 'I agree');
      await see(kiosk, `Hello, ${person.username}`);

      await admin.goto(`${site.url}/admin/people/${person.id}`);
      await see(admin, 'Agreed to version 2');
      await shoot(admin, 'person-consent');
      await admin.goto(`${site.url}/notice`);
      await see(admin, 'Ask the office.');
    });
  },
  camera.flags,
);
