import { existsSync, statSync } from 'node:fs';
import { SiteKey, type Settings } from '@paraph/service/host';
import { freeBytesAt } from '@paraph/store';
import type { ServerFacts, SiteFacts } from '@paraph/store/upkeep';
import { explain } from '../../exit';
import { runTask } from '../../upkeep/reach-site';
import { about, isRemote, type Finding } from './finding';

const HOUR_MS = 3600_000;
const WEEK_MS = 7 * 24 * HOUR_MS;
const MOST_SKEW_MS = 2000;
const LOW_DISK_MB = 200;
const LONG_BACKLOG = 500;

const database = about('database');
const key = about('site key');

function* ofServer(url: string, { version, skewMs, isDurable, connections, mostConnections }: ServerFacts) {
  yield database.ok(`Postgres ${version} answers`);
  const host = /^[^/]*\/\/(?:.*@)?([^:/?,]*)/.exec(url)?.[1] ?? '';
  if (isRemote(host) && !/sslmode=verify-full|sslrootcert=/.test(url))
    yield database.warning('Its certificate is not checked', 'Add ?sslmode=verify-full to DATABASE_URL');
  if (!isDurable) yield database.fault('A crash can lose enrolments', 'Turn fsync and synchronous_commit on');
  if (Math.abs(skewMs) > MOST_SKEW_MS)
    yield database.warning(`Its clock is ${Math.round(skewMs / 1000)} s from this host's`, 'Run NTP on every host');
  if (connections > 0.8 * mostConnections)
    yield database.warning(`${connections} of ${mostConnections} connections are taken`, 'Raise max_connections');
}

function* ofSite({ schema, writeFault, keyOpens, isRotating, admins, trainingBacklog, lastBackupAt }: SiteFacts) {
  if (writeFault)
    yield database.fault(
      `It cannot store a sign-in: ${writeFault}`,
      'Free some of its disk, or point DATABASE_URL at the primary',
    );
  if (schema === 'earlier') yield database.warning('Its schema is older', 'Start this version, which migrates it');
  if (schema === 'later') yield database.fault('It is from a later version', 'Run that version, or restore a backup');
  yield keyOpens
    ? key.ok('It opens the database')
    : key.fault('It is missing, or is not the one that the data is sealed under', 'Run `paraph key import FILE`');
  if (isRotating) yield key.warning('A rotation is unfinished', 'Run `paraph key rotate`');
  if (!admins) yield about('admins').warning('There is none', 'Run `paraph admin recover`, and open its link');
  if (trainingBacklog > LONG_BACKLOG)
    yield about('training').warning(
      `${trainingBacklog} accounts wait for a model`,
      "Read the trainer's log, or add one",
    );
  const last = lastBackupAt ? `The last was made at ${lastBackupAt}` : 'None has been made';
  yield lastBackupAt && Date.now() - Date.parse(lastBackupAt) < WEEK_MS
    ? about('backups').ok(last)
    : about('backups').warning(last, 'Schedule `paraph backup`, and keep what `paraph key export` prints');
}

function* ofRevocations({ schema, revocationFiles }: SiteFacts) {
  if (schema !== 'current') return;
  const record = about('revocations');
  const file = revocationFiles.find((path) => existsSync(path));
  yield file
    ? record.ok(`The record that a restore needs is ${file}`)
    : record.warning(
        'The record that a restore needs is not on this host',
        'Give each gateway a PARAPH_REVOCATIONS that outlasts it, and start one, which writes the record anew',
      );
}

function* ofClock({ clockAheadMs }: SiteFacts) {
  const hours = Math.trunc(clockAheadMs / HOUR_MS);
  if (!hours) return;
  yield about('clock').warning(
    hours > 0
      ? `It is ${hours} h ahead of the time that the site has seen pass, so removing what has expired lags by as much`
      : `It is ${-hours} h behind the time that the site has seen pass`,
    'Correct it or, if it is right, run `paraph clock confirm`',
  );
}

function* ofAccess({ passwordPools, expiringTokens, plainHttp, untoldApps }: SiteFacts) {
  for (const { clientId, address } of plainHttp)
    yield about('apps').warning(
      `"${clientId}" sends people back to ${address}, where anyone on the network can read what they carry`,
      'Serve the app over https, and change its addresses',
    );
  for (const id of untoldApps)
    yield about('apps').warning(
      `"${id}" is not told of a sign-out, so at a shared device it can stay open for the next person`,
      'Give it a --backchannel-logout-uri, or limit it with --minimum-acr personal',
    );
  for (const name of passwordPools)
    yield about('pools').warning(
      `"${name}" lets people in with a password alone, which is easily watched or lent`,
      'Take the password out of its methods, under Admin → Device pools',
    );
  for (const { name, expiresAt } of expiringTokens)
    yield about('API tokens').warning(`"${name}" expires at ${expiresAt}`, 'Replace it with `paraph token create`');
}

export async function* examineDatabase(settings: Settings): AsyncGenerator<Finding> {
  const { file } = new SiteKey(settings);
  if (file && process.platform !== 'win32' && existsSync(file) && statSync(file).mode & 0o004)
    yield key.warning(`Any user can read ${file}`, `Run \`chmod 600 ${file}\``);
  const freeMb = settings.DATABASE_URL ? Infinity : Math.floor((await freeBytesAt(settings.PARAPH_DATA)) / 2 ** 20);
  if (freeMb < LOW_DISK_MB)
    yield about('disk').warning(`${settings.PARAPH_DATA} has ${freeMb} MB free`, 'Free some, or sign-ins will stop');
  try {
    const { server, site } = await runTask(settings, 'examine');
    yield* settings.DATABASE_URL ? ofServer(settings.DATABASE_URL, server) : [database.ok('The embedded one answers')];
    yield* site
      ? [...ofSite(site), ...ofRevocations(site), ...ofClock(site), ...ofAccess(site)]
      : [database.fault('It holds no site', 'Start the services, or run `paraph restore`')];
  } catch (error) {
    yield database.fault(explain(error), settings.DATABASE_URL ? 'Check DATABASE_URL' : 'Check PARAPH_DATA');
  }
}
