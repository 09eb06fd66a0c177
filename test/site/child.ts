import type { ChildProcess } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** A process, with all that it has printed. */
export class Child {
  output = '';
  readonly exited: Promise<unknown>;

  constructor(readonly process: ChildProcess) {
    for (const stream of [process.stdout, process.stderr])
      stream?.on('data', (chunk: Buffer) => (this.output += chunk.toString()));
    this.exited = once(process, 'close');
  }

  get running(): boolean {
    return this.process.exitCode === null && this.process.signalCode === null;
  }

  /** Resolves once it has printed something, and fails if it ends first. */
  async printed(pattern: RegExp): Promise<RegExpExecArray> {
    for (;;) {
      const match = pattern.exec(this.output);
      if (match) return match;
      if (!this.running) throw new Error(`${this.process.spawnargs.join(' ')} ended early:\n${this.output}`);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.process.kill(signal);
    await this.exited;
  }
}

/** Below the range from which systems give ports to outgoing connections, one of which could take it before it is used. */
const FIRST_PORT = 12_000;
const [BLOCKS, BLOCK_PORTS] = [50, 400];
/** A port stays free until its server has started. So each of Jest's workers has a block of its own, and goes round it. */
const block = Number(process.env.JEST_WORKER_ID ?? process.pid) % BLOCKS;
let turn = randomInt(BLOCK_PORTS);

export async function freePort(): Promise<number> {
  const [server, port] = [createServer(), FIRST_PORT + block * BLOCK_PORTS + (turn++ % BLOCK_PORTS)];
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch {
    return freePort();
  }
  await once(server.close(), 'close');
  return port;
}
