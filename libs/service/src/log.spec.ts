import { spawnSync } from 'node:child_process';
import { existsSync, openSync } from 'node:fs';
import { devNull } from 'node:os';

it('loses no line when its process is killed, and logs nothing that an error carries beside its message', () => {
  const script = `
    import { log } from './libs/service/src/log.ts';
    log.info('first');
    log.error({ err: Object.assign(new Error('failed'), { parameters: ['private'] }) }, 'last');
    process.kill(process.pid, 'SIGKILL');`;
  const args = ['--import', 'tsx', '--input-type=module', '-e', script];
  const { stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(stderr.match(/^\{.*\}$/gm).map((line) => JSON.parse(line))).toEqual([
    expect.objectContaining({ msg: 'first' }),
    expect.objectContaining({ msg: 'last', err: { type: 'Error', message: 'failed', stack: expect.any(String) } }),
  ]);
});

it('tells when a line could not be written', () => {
  const script = `
    import { isLogged, log } from './libs/service/src/log.ts';
    console.log(isLogged(() => log.info('a line')));
    process.kill(process.pid, 'SIGKILL');`;
  const args = ['--import', 'tsx', '--input-type=module', '-e', script];
  const answerWith = (stderr) =>
    spawnSync(process.execPath, args, { stdio: ['ignore', 'pipe', stderr] }).stdout.toString();
  // Every system refuses a write to a file that was opened for reading. Linux also has a device that is always full.
  const unwritable = [openSync(devNull, 'r'), ...(existsSync('/dev/full') ? [openSync('/dev/full', 'w')] : [])];
  expect(answerWith('pipe')).toBe('true\n');
  for (const file of unwritable) expect(answerWith(file)).toBe('false\n');
});
