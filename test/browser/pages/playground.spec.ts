import { syntheticWriter } from '@paraph/methods/synthetic';
import { useSite } from '../../site';
import { describeInChromium } from '../chromium';
import { inspect, watchedPages } from './inspect';
import { fill, press, see, write } from './steps';

const table = (header, columns) => [header, ...columns[0].map((_, row) => columns.map((each) => each[row]))].join('\n');

describeInChromium('the playground', (openPage) => {
  const running = useSite();
  const newPage = watchedPages(openPage);
  let page;
  beforeEach(async () => {
    page = await newPage();
    await page.goto(`${running.site.url}/playground`);
  });
  const drop = (files) =>
    page
      .locator('input[type=file]')
      .setInputFiles(files.map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })));
  const taken = (count) =>
    page
      .locator('.progress button')
      .nth(count - 1)
      .waitFor();

  it('scores drawings and recordings, sends nothing, and leaves no verdict beside an error', async () => {
    const sent = [];
    page.on('request', (request) => request.url().includes('/v1/') && sent.push(request.url()));
    const [own, other] = [1, 2].map((seed) => syntheticWriter(seed, { kind: 'touch', rateHz: 40 }));
    await drop(own.samples(5).map((capture, i) => [`${i}.json`, JSON.stringify(capture)]));
    await see(page, 'Try it, or let a friend try');
    await write(page, other.sample(0));
    await see(page, /^Refused$/);
    await write(page, own.sample(5));
    await see(page, /^Accepted/);
    await page.locator('.chart svg').nth(2).waitFor();
    await inspect(page, 'playground');

    await drop([['junk.json', '{"not": "a recording"}']]);
    await page.getByRole('alert').getByText('junk.json').waitFor();
    expect(await page.locator('.verdict, .chart').count()).toBe(0);
    expect(sent).toEqual([]);
  });

  it('asks in fields for what a file leaves open', async () => {
    const { x, y, z } = syntheticWriter(1, { kind: 'air', rateHz: 50 }).sample(0);
    await drop([['bare.csv', table('x,y,z', [x, y, z])]]);
    await page.getByRole('radio', { name: 'Millimetres' }).check();
    await press(page, 'Read again');
    await fill(page, 'Samples a second', '50');
    expect(await page.locator('main').innerText()).not.toContain('--');
    await inspect(page, 'playground-question');
    await press(page, 'Read again');
    await taken(1);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  it("joins a phone's accelerometer and gyroscope files, for one recording or several", async () => {
    const phone = syntheticWriter(1, { kind: 'imu' });
    function filesOf(n) {
      const { t, ax, ay, az, gx, gy, gz } = phone.sample(n);
      return [
        [`Accelerometer (${n}).csv`, table('Time (ms),X (m/s^2),Y (m/s^2),Z (m/s^2)', [t, ax, ay, az])],
        [`Gyroscope (${n}).csv`, table('Time (ms),X (rad/s),Y (rad/s),Z (rad/s)', [t, gx, gy, gz])],
      ];
    }
    await drop([0, 1, 2, 3, 4].flatMap(filesOf));
    await see(page, 'Ready. Write it once more.');
    await drop(filesOf(5));
    await see(page, /^Accepted/);
  });
});
