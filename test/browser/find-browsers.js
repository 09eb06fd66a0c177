import console from 'node:console';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import process from 'node:process';

const { CHROMIUM, CI, PATH = '' } = process.env;

export const findProgram = (name) =>
  PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

export const chromiumPath = CHROMIUM
  ? [CHROMIUM].find((path) => existsSync(path))
  : (findProgram('chromium') ?? findProgram('chromium-browser'));

/** Says why tests are skipped. In CI that is a failure. */
export function reportMissing(tests, advice) {
  if (CI === 'true') throw new Error(`${tests} must run in CI, but there is ${advice}`);
  console.warn(`\n${tests} will be skipped: ${advice}`);
}

/** Jest runs this once, before the browser tests. */
export default function reportMissingChromium() {
  if (chromiumPath) return;
  const advice = `no ${CHROMIUM || 'chromium on PATH'}. Run "apt install chromium", or set CHROMIUM to its path.`;
  reportMissing('The browser tests', advice);
}
