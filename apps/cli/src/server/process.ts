import type { ServiceName } from '@paraph/contracts';
import type { RunningGateway } from '@paraph/gateway';
import type { Runtime, Settings } from '@paraph/service';
import { Database, databaseProblem, KEY_POLL_MS, startEmbeddedDatabase } from '@paraph/store';
import { serveTasks } from '../upkeep/task-socket';
import { tuneCollector } from './heap';
import { databaseFolderOf } from './lock-folder';
import { SERVICES } from './services';
import { Shutdown } from './shutdown';

const VACUUM_MS = 30 * 60_000;
const WATCH_MS = 500;

const DATABASE_NEWS = {
  working: 'The database works again',
  'read-only': 'The database is read-only, as a standby is. Looking for the primary',
  silent: 'The database has gone silent. Requests are refused until it answers',
};

/** In seconds. These bound a slow query and a busy pool. A server that has gone silent is noticed sooner, by `watch`. */
const POSTGRES = {
  max: 8,
  connect_timeout: 3,
  query_timeout: 10,
  cancel_timeout: 2,
  queue_timeout: 2,
  backoff: () => 0.25,
};

/** Runs services in this process until it is told to stop, and then stops its parts in the reverse order. */
export async function runServices(
  names: ServiceName[],
  settings: Settings,
  onReady: (gateway?: RunningGateway) => void,
): Promise<void> {
  tuneCollector();
  const shutdown = new Shutdown(settings.PARAPH_DRAIN_SECONDS * 1000);
  const { closers } = shutdown;
  try {
    // The embedded database starts on its own thread while this one loads the services' code.
    const needsDatabase = names.some((name) => name !== 'preprocess');
    const [embedded, service, ...modules] = await Promise.all([
      needsDatabase && !settings.DATABASE_URL ? startEmbeddedDatabase(databaseFolderOf(settings)) : undefined,
      import('@paraph/service'),
      ...names.map((name) => SERVICES[name]()),
    ]);
    service.log.level = settings.PARAPH_LOG_LEVEL;
    if (embedded) closers.push(() => embedded.stop());
    embedded
      ?.supervise({
        crashed: (cause) =>
          service.log.error({ cause }, 'The database has stopped. It starts again once its disk has room'),
        recovered: () => service.log.warn(DATABASE_NEWS.working),
      })
      .catch(shutdown.fail);

    const name = names.length === 1 ? names[0] : 'all';
    service.log.setBindings({ service: name });
    const { PARAPH_METRICS_HOST: host, PARAPH_METRICS_PORT: port, OTEL_EXPORTER_OTLP_ENDPOINT: collector } = settings;
    const monitor = port === undefined ? undefined : await service.Monitor.listen(host, port, name);
    if (monitor) closers.push(() => monitor.close());
    if (collector) closers.push((await import('@paraph/service/tracing')).startTracing(collector, name));

    const { url, options } = embedded ?? { url: settings.DATABASE_URL, options: POSTGRES };
    const siteKey = new service.SiteKey(settings);
    const database =
      needsDatabase && url
        ? await Database.open(url, options, (site) => siteKey.require(site)).catch((cause: unknown) => {
            if (embedded || databaseProblem(cause)?.code !== 'unavailable') throw cause;
            throw new Error('DATABASE_URL: the database cannot be used', { cause });
          })
        : undefined;
    if (database) {
      const following = new service.Chore('Reading data keys', KEY_POLL_MS, () =>
        database.vault.refresh(database.pool),
      );
      closers.push(
        () => database.close(),
        () => following.stop(),
      );
    }
    if (database && !embedded) {
      let known = 'working';
      const watching = new service.Chore('Watching the database', WATCH_MS, async () => {
        const state = await database.watch();
        if (state !== known) service.log.warn(DATABASE_NEWS[state]);
        known = state;
      });
      closers.push(() => watching.stop());
    }
    if (database && embedded) {
      const vacuuming = new service.Chore('Vacuuming', VACUUM_MS, () => database.vacuum());
      closers.push(() => vacuuming.stop());
      closers.push(
        await serveTasks(`${embedded.socket}-tasks`, settings.PARAPH_DATA, { database: database.pool, siteKey }),
      );
    }

    const connection = settings.NATS_URL
      ? await service.connectToNats(settings, name)
      : new service.InProcessConnection();
    closers.push(() => connection.close());

    const runtime: Runtime = { settings, database, bus: new service.Bus(connection) };
    let gateway: RunningGateway | undefined;
    for (const { start } of modules) {
      const running = await start(runtime);
      closers.push(() => running.close());
      if ('publicUrl' in running) gateway = running as RunningGateway;
    }
    const checkOf = (dependency: string, check: () => Promise<unknown>) =>
      service.sharedCheck(check, (err) => service.log.warn({ err, dependency }, 'A dependency does not work'));
    if (monitor) {
      monitor.checks = {
        bus: checkOf('bus', () => connection.flush()),
        ...(database && { database: checkOf('database', () => database.probe()) }),
      };
    }
    onReady(gateway);
    await shutdown.requested;
    if (monitor) monitor.checks = undefined;
  } finally {
    await shutdown.run();
  }
}
