import { spawnSync } from 'node:child_process';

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
