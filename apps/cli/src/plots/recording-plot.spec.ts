import { syntheticDigitWriter, syntheticHand, syntheticWriter } from '@paraph/methods/synthetic';
import { recordingPlot } from './recording-plot';

it.each([
  ...['air', 'imu', 'touch'].map((kind) => [kind, syntheticWriter(1, { kind, durationMs: 1500 }).sample(0)]),
  ['hand', syntheticHand(1).typing('4071', 0)],
  ['digits', syntheticDigitWriter(1).draw('40', 0)],
])('draws a capture of kind %s before and after preprocessing', (_, capture) => {
  const svg = recordingPlot(capture);
  expect(svg).toMatch(/As read.*After preprocessing/s);
  expect(svg).not.toContain('NaN');
});

it('still draws what preprocessing refuses, and says why', () => {
  const svg = recordingPlot({ kind: 'air', t: [0, 10], x: [1, 2], y: [1, 2], z: [1, 2] });
  expect(svg).toMatch(/As read: 2 samples.*<path.*Preprocessing refuses it: \w/s);
});
