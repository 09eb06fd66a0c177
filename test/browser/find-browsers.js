import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import process from 'node:process';
import { canRun } from '../site/needs.js';

const { CHROMIUM, PATH = '' } = process.env;

export const findProgram = (name) =>
  PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

export const chromiumPath = CHROMIUM
  ? [CHROMIUM].find((path) => existsSync(path))
  : (findProgram('chromium') ?? findProgram('chromium-browser'));

/** Jest runs this once, before the browser tests. */
export default function reportMissingChromium() {
  canRun('the browser tests', chromiumPath, 'run "apt install chromium", or set CHROMIUM to the path of one');
}
