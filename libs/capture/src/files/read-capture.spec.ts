import { gzipSync, zipSync } from 'fflate';
import { readCapture } from './read-capture';
import {
  AIR_FILES,
  csv,
  file,
  fmkitGlove,
  inkml,
  leapFrame,
  mediaPipeResult,
  MOVES,
  sensorLoggerFile,
  TOUCH_FILES,
} from './recordings.fixture';

const read = (text, options = {}) => readCapture([file('recording', text)], options);
const readJson = (value, options = {}) => read(JSON.stringify(value), options);
const [t, x, y, z] = ['t', 'x', 'y', 'z'].map((name) => MOVES.map((move) => expect.closeTo(move[name], 4)));
const all = (value) => MOVES.map(() => value);

describe('hands', () => {
  it.each(Object.entries(AIR_FILES))('reads the fingertip from %s, gzipped or not', async (_, text) => {
    expect(await read(text)).toMatchObject({ kind: 'air', t, x, y, z });
    expect(await readCapture([{ name: 'a', bytes: gzipSync(file('', text).bytes) }])).toEqual(await read(text));
  });

  it("gives Leap's joints in WebXR's order, from its frames and from FMKit's rows alike", async () => {
    const hand = await read(AIR_FILES['Leap frames'], { kind: 'hand' });
    expect(hand.joints[0].slice(27, 30)).toEqual([-40, 200, 30]);
    expect(hand.widths[0]).toEqual([20, 19, 18, 17, 16]);
    expect((await read(AIR_FILES["FMKit's Leap rows"], { kind: 'hand' })).joints).toEqual(hand.joints);
  });

  it('takes the hand that moves, and says so', async () => {
    const notes = [];
    const frames = MOVES.map((move) => leapFrame(move, { left: MOVES[0] }));
    expect(await readJson(frames, { onNote: (note) => notes.push(note) })).toMatchObject({ x });
    expect(notes).toEqual([expect.stringContaining('took the right hand')]);
  });

  it('asks which hand writes when both move', async () => {
    const frames = MOVES.map((move) => leapFrame({ ...move, x: -move.x }, { left: move }));
    await expect(readJson(frames)).rejects.toMatchObject({ settledBy: ['hand'] });
    expect(await readJson(frames, { hand: 'left' })).toMatchObject({ x });

    // The hands cross, so only the other's label can name this one.
    for (const { hands } of frames) delete hands[1].type;
    expect(await readJson(frames, { hand: 'left' })).toMatchObject({ x });
  });

  it.each([
    ['beside the time', (move) => ({ timestampMs: move.t, ...mediaPipeResult(move) })],
    ['under a key', (move) => ({ time: move.t / 1000, result: mediaPipeResult(move) })],
    [
      'hand by hand',
      (move) => ({
        t: move.t,
        hands: [
          { landmarks: mediaPipeResult(move).landmarks[0], world_landmarks: mediaPipeResult(move).worldLandmarks[0] },
        ],
      }),
    ],
  ])("turns MediaPipe's landmarks, logged %s, into the writer's millimetres", async (_, logged) => {
    const capture = await readJson({ frames: MOVES.map(logged) });
    expect(capture).toMatchObject({ kind: 'air', t });
    expect(capture.x[11] - capture.x[0]).toBeCloseTo(-110);
    expect(capture.y[0]).toBeCloseTo(-50 * Math.sin(8));
    expect((await readJson(MOVES.map(logged), { mirrored: true })).x[0]).toBeCloseTo(-capture.x[0]);
  });

  it.each(['data', 'results', 'detections'])('reads a log of landmarks whose frames are under "%s"', async (key) => {
    const frames = MOVES.map((move) => ({ t: move.t, ...mediaPipeResult(move) }));
    expect(await readJson({ [key]: frames })).toEqual(await readJson(frames));
    expect(await readJson({ fps: 50, [key]: MOVES.map(mediaPipeResult) })).toMatchObject({ t });
  });

  it('reads hands that are logged as bare lists of points', async () => {
    const logged = (key) => MOVES.map((move) => ({ t: move.t, [key]: mediaPipeResult(move).landmarks }));
    expect(await readJson(logged('hands'))).toEqual(await readJson(logged('landmarks')));
  });

  it('needs a rate for landmarks with no time', async () => {
    await expect(readJson(MOVES.map(mediaPipeResult))).rejects.toMatchObject({ settledBy: ['rate'] });
    expect(await readJson(MOVES.map(mediaPipeResult), { rate: 50 })).toMatchObject({ t });
  });
});

describe('ink', () => {
  it.each(Object.entries(TOUCH_FILES))('reads %s', async (_, text) => {
    expect(await read(text)).toEqual({ kind: 'touch', t, x, y, stroke: MOVES.map((_, i) => Number(i >= 5)) });
  });

  it("decodes InkML's differences, repeats and packed values", async () => {
    const capture = await read(inkml(`<trace>10 20 0,'2'-1'10,"1"0*,**"0,!#10!5!50</trace>`));
    expect(capture).toMatchObject({ x: [10, 12, 15, 19, 16], y: [20, 19, 18, 17, 5], t: [0, 10, 20, 30, 50] });
  });

  it("orders InkML's untimed strokes by their offsets, and leaves out the pen's travel", async () => {
    const traces = '<trace timeOffset="500">5 5,6 6</trace><trace type="penUp">9 9</trace><trace>1 1,2 2</trace>';
    const text = inkml(traces, '<channel name="X"/><channel name="Y" orientation="-ve"/>');
    await expect(read(text)).rejects.toMatchObject({ settledBy: ['rate'] });
    expect(await read(text, { rate: 100 })).toMatchObject({
      t: [0, 10, 500, 510],
      y: [-1, -2, -5, -6],
      stroke: [0, 0, 1, 1],
    });
  });

  it("times InkML's strokes by their source's rate, their duration and their contexts' timestamps", async () => {
    const source = '<inkSource xml:id="pen"><sampleRate uniform="true" value="200"/></inkSource>';
    const context = (id, time) =>
      `<context xml:id="${id}" inkSourceRef="#pen"><timestamp timeString="2020-01-01T00:00:${time}"/></context>`;
    const text = `<ink><definitions>${source}${context('a', '01.5')}${context('b', '02')}</definitions>
      <trace contextRef="#b" timeOffset="10" duration="40">5 5,6 6,7 7</trace>
      <trace contextRef="#a" timeOffset="100">1 1,2 2</trace></ink>`;
    expect(await read(text)).toMatchObject({ t: [0, 5, 410, 430, 450], x: [1, 2, 5, 6, 7] });
  });

  it("turns SVC2004's y, which points up, down", async () => {
    expect(await read('2\n1 10 0 0\n2 30 10 1\n')).toMatchObject({ y: [-10, -30] });
  });

  it("tells e-BioDigit's pressure from SVC2004's button", async () => {
    const capture = await read('5\n1 1 0 200\n2 2 10 255\n3 3 20 0\n4 4 30 255\n5 5 40 255\n');
    expect(capture).toMatchObject({ x: [1, 2, 4, 5], stroke: [0, 0, 1, 1], pressure: [200, 255, 255, 255] });
  });

  it('refuses an SVC2004 file that is cut short', async () => {
    await expect(read('3\n1 1 0 0\n2 2 10 1\n')).rejects.toThrow('announces 3 points');
  });
});

describe('phones and gloves', () => {
  const sensorLogger = (platform, standardisation = 'false') => ({
    'Accelerometer.csv': sensorLoggerFile((move) => [move.x, 0, 1]),
    'Gravity.csv': sensorLoggerFile(() => [0, 0, 9]),
    'Gyroscope.csv': sensorLoggerFile((move) => [move.t + 10, 2, 3], 10),
    'Magnetometer.csv': sensorLoggerFile(() => [40, 40, 40]),
    'Metadata.csv': csv([
      ['device name', 'platform', 'standardisation'],
      ['phone', platform, standardisation],
    ]),
  });
  const filesOf = (texts) => Object.entries(texts).map(([name, text]) => file(name, text));

  it("joins Sensor Logger's sensors on the accelerometer's clock, zipped or not", async () => {
    const files = filesOf(sensorLogger('android'));
    const capture = await readCapture(files);
    expect(capture).toMatchObject({ kind: 'imu', t, ax: x, az: all(10), gx: [10, ...t.slice(1)], gz: all(3) });
    const bytes = zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])));
    expect(await readCapture([{ name: 'export.zip', bytes }])).toEqual(capture);
  });

  it("joins phyphox's sensors, and passes over its magnetometer", async () => {
    const table = (unit, value) =>
      csv([
        ['"Time (s)"', ...['X', 'Y', 'Z'].map((axis) => `"${axis} (${unit})"`)],
        ...MOVES.map((move) => [move.t / 1000, value, 0, 0]),
      ]);
    const files = filesOf({ 'a.csv': table('m/s^2', 1), 'b.csv': table('rad/s', 2), 'c.csv': table('µT', 3) });
    expect(await readCapture(files, { kind: 'imu' })).toMatchObject({ t, ax: all(1), gx: all(2) });
  });

  it('takes no magnetometer for an accelerometer because a unit is given', async () => {
    const files = filesOf(sensorLogger('ios'));
    expect(await readCapture(files, { unit: 'm/s2' })).toEqual(await readCapture(files));
  });

  it('refuses a sensor that was saved as UTF-16, and does not go on without it', async () => {
    const { 'Gyroscope.csv': text, ...others } = sensorLogger('android');
    const gyroscope = { name: 'Gyroscope.csv', bytes: Buffer.from(`\uFEFF${text}`, 'utf16le') };
    await expect(readCapture([...filesOf(others), gyroscope])).rejects.toThrow(/^Gyroscope.csv: .*UTF-16/);
  });

  it('says that a workbook must be saved as CSV', async () => {
    const bytes = zipSync({ 'xl/workbook.xml': Buffer.from('<workbook/>') });
    await expect(readCapture([{ name: 'a.xlsx', bytes }])).rejects.toThrow('a.xlsx: is a workbook');
  });

  it("reverses an iPhone's acceleration, unless the app did", async () => {
    expect(await readCapture(filesOf(sensorLogger('ios')))).toMatchObject({ az: all(-10), gz: all(3) });
    expect(await readCapture(filesOf(sensorLogger('ios', 'true')))).toMatchObject({ az: all(10) });
  });

  it('refuses sensors of different recordings, and a gyroscope alone', async () => {
    const late = { ...sensorLogger('android'), 'Gyroscope.csv': sensorLoggerFile(() => [1, 2, 3], 5000) };
    await expect(readCapture(filesOf(late))).rejects.toThrow('did not record at the same time');
    await expect(readCapture([file('Gyroscope.csv', late['Gyroscope.csv'])])).rejects.toThrow('only gyroscope');
  });

  it("repairs the glove's backward stamps", async () => {
    const times = MOVES.map((move, i) => (i === 4 || i === 5 ? move.t - 768 : move.t));
    expect(await read(fmkitGlove(times))).toMatchObject({ kind: 'imu', t, ax: x, az: all(9.8), gy: all(2) });
  });
});
