import type { OpenOption } from '@paraph/capture/files';
import { InvalidArgumentError, Option, type Command } from 'commander';

export type { ReadOptions as RecordingOptions } from '@paraph/capture/files';

/** How the command line answers each question that a recording can leave open. */
export const FLAG_FOR: Record<OpenOption, string> = {
  kind: '--kind air, hand, imu or touch',
  hand: '--hand left or --hand right',
  timeUnit: '--time-unit s, ms, us or ns',
  unit: '--unit mm, cm, m or in, or for acceleration m/s2, g or mg',
  gyroUnit: '--gyro-unit rad/s or deg/s',
  rate: '--rate with the samples a second',
  aspect: '--aspect, such as 16:9',
  columns: '--columns t=HEADING,x=HEADING and so on',
};

/** A number, or a ratio such as 16:9. */
function positive(text: string): number {
  const [width, height = 1] = text.split(/[:/x]/).map(Number);
  if (!(width > 0 && Number.isFinite(width / height))) throw new InvalidArgumentError('It must be above zero.');
  return width / height;
}

function columnHeaders(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const pairs = text.split(/,(?=\s*\w+=)/).map((pair) => /^\s*(\w+)=(.+)$/.exec(pair));
  const headers = { ...earlier };
  for (const pair of pairs) {
    if (!pair) throw new InvalidArgumentError('Write it like t=Zeit,x=Links.');
    headers[pair[1]] = pair[2];
  }
  return headers;
}

/** Adds the options that settle what a recording leaves open. */
export function withRecordingOptions(command: Command): Command {
  return command
    .optionsGroup('Options for what a recording does not say:')
    .addOption(
      new Option('--kind <kind>', 'the kind of capture to read it as').choices(['air', 'hand', 'imu', 'touch']),
    )
    .addOption(new Option('--hand <side>', 'the hand that writes').choices(['left', 'right']))
    .option('--time-unit <unit>', 'the unit of time: s, ms, us or ns')
    .option('--unit <unit>', 'the unit of position (mm, cm, m or in) or of acceleration (m/s2, g or mg)')
    .option('--gyro-unit <unit>', 'the unit of the gyroscope: rad/s or deg/s')
    .option('--rate <hz>', 'samples a second, for a recording with no timestamps', positive)
    .option('--aspect <ratio>', "the camera image's aspect ratio, such as 16:9", positive)
    .option('--mirrored', 'the camera image was flipped before tracking')
    .option('--columns <list>', "which of a table's headers holds each channel, such as t=Zeit,x=Links", columnHeaders)
    .optionsGroup('Options:');
}
