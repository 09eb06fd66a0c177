import { groups } from 'd3-array';
import type { JsonRecord } from '../json';
import type { Stream } from '../motion';
import type { ReadOptions } from '../options';
import type { Reading } from '../reading';
import { gridOfRecords, HEAD_ROWS, type Grid } from '../table/grid';
import { readTable } from '../table/read-table';
import { NoRecording } from '../unreadable';

/** The app's files all have the same header, with no units. Its "Accelerometer" leaves gravity out. */
const SENSORS: [RegExp, Stream['sensor']][] = [
  [/total[ _]?acceleration/i, 'acceleration'],
  [/accelerometer/i, 'linear'],
  [/gravity/i, 'gravity'],
  [/gyroscope/i, 'gyroscope'],
];
const OTHER_SENSORS = /uncalibrated|magnetometer|orientation|headphone|wrist|watch/i;

/** Unix time in nanoseconds has been above this since 2001. */
const EARLIEST_NS = 1e18;

const keysOf = (cells: string[]): string[] => cells.map((cell) => cell.toLowerCase().replace(/[ _]/g, ''));

function readMetadata({ rows }: Grid): Reading | undefined {
  const [keys = [], values = []] = rows.slice(0, 2).map(({ cells }) => keysOf(cells));
  if (!keys.includes('platform') || !keys.includes('devicename')) return undefined;
  const value = (key: string): string => values[keys.indexOf(key)];
  return { reversesAcceleration: value('platform') === 'ios' && !['true', '1'].includes(value('standardisation')) };
}

/** The headings of one of the app's tables, or nothing for any other table. */
function headingsOf({ rows }: Grid): string[] | undefined {
  const header = rows.slice(0, HEAD_ROWS).findIndex(({ cells }) => keysOf(cells).includes('time'));
  if (header < 0) return undefined;
  const keys = keysOf(rows[header].cells);
  const firstTime = Number(rows.at(header + 1)?.cells[keys.indexOf('time')]);
  // Exports from 2021 lack seconds_elapsed.
  return keys.includes('secondselapsed') || (keys.includes('x') && firstTime > EARLIEST_NS) ? keys : undefined;
}

/** Reads one file of an export of the Sensor Logger app. */
export function readSensorLogger(grid: Grid, options: ReadOptions): Reading | undefined {
  const headings = headingsOf(grid);
  if (!headings) return readMetadata(grid);
  if (OTHER_SENSORS.test(grid.name)) throw new NoRecording('is named for a sensor that Paraph does not use');
  const sensor = SENSORS.find(([name]) => name.test(grid.name))?.[1];
  if (!sensor && headings.includes('x') && !options.unit) {
    throw new NoRecording("is not named for a phone's motion sensor, and has no unit", ['unit']);
  }
  if (!sensor) return undefined;
  const units = { timeUnit: 'ns', unit: 'm/s2', gyroUnit: 'rad/s' };
  return { ...readTable(grid, { ...options, ...units }, sensor), needsPlatform: sensor === 'linear' };
}

/** The app's JSON export is one list, in which each record names its sensor. */
export function readSensorLoggerJson(records: JsonRecord[], options: ReadOptions): Reading[] | undefined {
  if (!records.every(({ sensor }) => typeof sensor === 'string')) return undefined;
  return groups(records, ({ sensor }) => String(sensor))
    .filter(([name]) => /^(TotalAcceleration|Accelerometer|Gravity|Gyroscope|Metadata)$/.test(name))
    .flatMap(([name, own]) => readSensorLogger(gridOfRecords(name, own), options) ?? []);
}

/** The streams of all files. On iOS the app reverses acceleration and gravity, unless it is told to standardise. */
export function withAndroidSigns(readings: Reading[], { onNote }: ReadOptions): Stream[] {
  const streams = readings.flatMap((reading) => reading.streams ?? []);
  const reversed = readings.find((reading) => reading.reversesAcceleration !== undefined)?.reversesAcceleration;
  const isAndroid = streams.some(({ sensor }) => sensor === 'acceleration');
  if (reversed === undefined && !isAndroid && readings.some((reading) => reading.needsPlatform)) {
    onNote?.("took the signs of an Android phone; an iPhone's are reversed, so give its Metadata.csv too");
  }
  return streams.map((stream) =>
    reversed && stream.sensor !== 'gyroscope'
      ? { ...stream, axes: stream.axes.map((values) => values.map((value) => -value)) }
      : stream,
  );
}
