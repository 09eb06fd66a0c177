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
    .optionsGroup('Where a recording leaves it open:')
    .addOption(new Option('--kind <kind>', 'the capture to make').choices(['air', 'hand', 'imu', 'touch']))
    .addOption(new Option('--hand <side>', 'the hand that writes').choices(['left', 'right']))
    .option('--time-unit <unit>', 's, ms, us or ns')
    .option('--unit <unit>', 'of position (mm, cm, m, in) or acceleration (m/s2, g, mg)')
    .option('--gyro-unit <unit>', 'rad/s or deg/s')
    .option('--rate <hz>', 'samples a second, if there is no time', positive)
    .option('--aspect <ratio>', "a camera image's shape, such as 16:9", positive)
    .option('--mirrored', 'the camera image was flipped before tracking')
    .option('--columns <list>', "a table's own headers, such as t=Zeit,x=Links", columnHeaders)
    .optionsGroup('Options:');
}
