import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Api } from '@paraph/client';
import { ServiceName } from '@paraph/contracts';
import { copyBlankDatabase } from './blank-database';
import { Child, freePort } from './child';
import { startServers, type Server } from './servers';

export interface SiteOptions {
  /** `embedded` is `paraph up`. `real` is NATS, Postgres, and a process for each replica of each service. */
  parts: 'embedded' | 'real';
  /** On real parts; one of each service unless given here. */
  replicas?: Partial<Record<ServiceName, number>>;
  env?: Record<string, string>;
  /** Further arguments for `paraph up`. */
  args?: string[];
  /** A built checkout to run in place of this one, such as an earlier release's. */
  checkout?: string;
  /** Further flags for Node itself. */
  nodeFlags?: string[];
  /** How far the site's clock is from the real one at first. */
  clockOffsetMs?: number;
  /** Runs when the servers are there, before any service starts. */
  prepare?: (site: TestSite) => Promise<void>;
}

export interface Replica {
  service: ServiceName | 'up';
  child: Child;
  /** Where it answers HTTP, if it is a gateway. */
  url: string;
  /** Its private port. */
  monitorUrl: string;
}

/** A running deployment of the built product. */
export class TestSite {
  /** The API with the host's token. */
  admin!: Api;
  replicas: Replica[] = [];
  /** Those that have been stopped too. */
  private readonly children: Child[] = [];
  private readonly bin: string;
  private offsetMs: number;

  private constructor(
    readonly options: SiteOptions,
    readonly dataFolder: string,
    readonly port: number,
    readonly servers?: { nats: Server; postgres: Server },
  ) {
    this.bin = resolve(options.checkout ?? '.', 'bin/paraph.js');
    this.offsetMs = options.clockOffsetMs ?? 0;
  }

  static async start(options: SiteOptions): Promise<TestSite> {
    const dataFolder = await mkdtemp(join(tmpdir(), 'paraph-site-'));
    if (options.parts === 'embedded') await copyBlankDatabase(join(dataFolder, 'postgres'));
    const site = new TestSite(
      options,
      dataFolder,
      await freePort(),
      options.parts === 'real' ? await startServers() : undefined,
    );
    try {
      await options.prepare?.(site);
      await site.startAll();
    } catch (error) {
      await site.remove();
      throw error;
    }
    return site;
  }

  get url(): string {
    return `http://localhost:${this.port}`;
  }

  get gatewayUrls(): string[] {
    return this.replicas.filter(({ service }) => service === 'gateway' || service === 'up').map(({ url }) => url);
  }

  /** All that its processes have printed and logged. */
  get output(): string {
    return this.children.map((child) => child.output).join('');
  }

  get env(): NodeJS.ProcessEnv {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(PARAPH_(?!TENSORFLOW)|DATABASE_URL|NATS_URL)/.test(name),
    );
    return {
      ...Object.fromEntries(inherited),
      PARAPH_DATA: this.dataFolder,
      PARAPH_PUBLIC_URL: this.url,
      DATABASE_URL: this.servers?.postgres.url,
      NATS_URL: this.servers?.nats.url,
      TEST_CLOCK_OFFSET_MS: String(this.offsetMs),
      ...this.options.env,
    };
  }

  /** The site's own time. */
  now(): Date {
    return new Date(Date.now() + this.offsetMs);
  }

  /** Starts every replica at once, as an orchestrator would. */
  async startAll(): Promise<void> {
    const services = this.servers
      ? ServiceName.options.flatMap((name) => Array.from({ length: this.options.replicas?.[name] ?? 1 }, () => name))
      : (['up'] as const);
    const first = services.findIndex((name) => name === 'gateway' || name === 'up');
    await Promise.all(services.map((service, i) => this.launch(service, i === first ? this.port : undefined)));
  }

  async launch(service: Replica['service'], port?: number): Promise<Replica> {
    port ??= await freePort();
    const args = service === 'up' ? ['up', ...(this.options.args ?? [])] : ['serve', service];
    const monitorPort = service === 'gateway' || service === 'up' ? await freePort() : port;
    // Each service is its own NATS user, with the permissions that it has in production.
    const NATS_URL = this.env.NATS_URL?.replace('//paraph:', service === 'up' ? '$&' : `//${service}:`);
    const env = { PARAPH_METRICS_PORT: String(monitorPort), ...this.env, NATS_URL };
    const execArgv = [...(this.options.nodeFlags ?? []), '--import', resolve('test/site/clock.js')];
    const child = new Child(fork(this.bin, [...args, '--port', String(port)], { env, silent: true, execArgv }));
    const replica = { service, child, url: `http://localhost:${port}`, monitorUrl: `http://127.0.0.1:${monitorPort}` };
    this.replicas.push(replica);
    this.children.push(child);
    void child.exited.then(() => (this.replicas = this.replicas.filter((other) => other !== replica)));
    await child.printed(/is ready/);
    if (service === 'gateway' || service === 'up') {
      const { url, token } = JSON.parse(await readFile(join(this.dataFolder, 'server.json'), 'utf8')) as {
        url: string;
        token: string;
      };
      this.admin = new Api(url, { bearer: token });
    }
    return replica;
  }

  /** Lets time pass. */
  advanceClock(ms: number): Promise<void> {
    return this.moveClock(ms, ms);
  }

  /** Sets the hosts' clocks forwards or back, while no time passes. */
  jumpClock(ms: number): Promise<void> {
    return this.moveClock(ms, 0);
  }

  private async moveClock(ms: number, passedMs: number): Promise<void> {
    this.offsetMs += ms;
    await Promise.all(
      this.replicas.map(({ child }) => {
        child.process.send({ offsetMs: this.offsetMs, passedMs });
        return once(child.process, 'message');
      }),
    );
  }

  /** Runs `paraph` on the site's host. */
  async cli(
    args: string[],
    env: NodeJS.ProcessEnv = {},
    input = '',
  ): Promise<{ status: number | null; stdout: string; stderr: string }> {
    const child = spawn(process.execPath, [this.bin, ...args], { env: { ...this.env, ...env } });
    child.stdin.end(input);
    const text = async (stream: typeof child.stdout): Promise<string> =>
      (await stream.setEncoding('utf8').toArray()).join('');
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { status: child.exitCode, stdout, stderr };
  }

  async stopAll(signal?: NodeJS.Signals): Promise<void> {
    await Promise.all(this.replicas.map(({ child }) => child.stop(signal)));
  }

  async remove(): Promise<void> {
    await this.stopAll();
    await Promise.all([
      this.servers?.nats.remove(),
      this.servers?.postgres.remove(),
      rm(this.dataFolder, { recursive: true }),
    ]);
  }
}
