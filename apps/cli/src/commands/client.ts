import type { Api, Request, Response } from '@paraph/client';
import { print, table, type OutputOptions } from '../output';
import { findServer } from '../terminal/server';
import { samlAddresses, samlSettingsOf, type SamlOptions } from './saml-options';
import { tokenSettingsOf, type TokenOptions } from './token-options';

type Settings = Request<'createClient'>;

export interface ClientOptions
  extends
    OutputOptions,
    SamlOptions,
    TokenOptions,
    Pick<Settings, 'name' | 'type' | 'minimumAcr' | 'strictness' | 'secondFactor' | 'selfEnrolment'> {
  redirectUri?: string[];
  postLogoutUri?: string[];
  backchannelLogoutUri?: string;
  grant?: Settings['grants'];
  group?: string[];
  everyone?: boolean;
  supplement?: Settings['supplements'];
  pkce?: boolean;
  approvals?: boolean;
  approvalCallbackUri?: string;
  launchUrl?: string | false;
  unlisted?: boolean;
  entraTenant?: string;
  entraApp?: string;
  entraAuthority?: string;
}

/** Only what the options say, so that `set` leaves the rest as it is. */
function changesOf(options: ClientOptions, before?: Settings['entra']): Partial<Settings> {
  const { name, minimumAcr, strictness, secondFactor, selfEnrolment, backchannelLogoutUri } = options;
  const { entraTenant, entraApp, entraAuthority } = options;
  const entra = (entraTenant ?? entraApp ?? entraAuthority) && {
    tenantId: entraTenant ?? before?.tenantId,
    appId: entraApp ?? before?.appId,
    authority: entraAuthority ?? before?.authority,
  };
  const changes = {
    ...{ name, minimumAcr, strictness, secondFactor, selfEnrolment, backchannelLogoutUri, entra },
    type: options.type ?? (entra && 'entra'),
    redirectUris: options.redirectUri,
    postLogoutRedirectUris: options.postLogoutUri,
    grants: options.grant,
    groups: options.group ?? (options.everyone && []),
    supplements: options.supplement,
    requirePkce: options.pkce,
    approvals: options.approvals,
    approvalCallbackUri: options.approvalCallbackUri,
    unlisted: options.unlisted,
    ...tokenSettingsOf(options),
  };
  return {
    ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)),
    ...(options.launchUrl !== undefined && { launchUrl: options.launchUrl || undefined }),
  };
}

const SHOWN_ONCE = 'This is the only time that the secret is shown.';
const KEPT_OFF_SHARED_DEVICES =
  'This app has no SOAP logout, so at a kiosk it could stay open for the next person. It is therefore limited to personal devices, until you set --minimum-acr shared.';

/** An app may name a group that a directory will only push later, so a misspelt name cannot be refused. */
async function noteMissingGroups(api: Api, { group: names = [] }: ClientOptions): Promise<void> {
  // A token that may change apps need not be one that may list groups.
  const listed = names.length ? await api.call('listGroups').catch(() => undefined) : undefined;
  if (!listed) return;
  const existing = new Set(listed.items.map(({ name }) => name.toLowerCase()));
  for (const name of names.filter((each) => !existing.has(each.toLowerCase())))
    console.error(`There is no group named ${name}. It lets nobody in until a group of that name is created.`);
}

export async function add(id: string, options: ClientOptions): Promise<void> {
  const { api } = await findServer();
  const client = await api.call('createClient', { id, ...(await samlSettingsOf(api, options)), ...changesOf(options) });
  const { issuer, secret } = client;
  if (client.minimumAcr === 'personal' && !options.minimumAcr) console.error(KEPT_OFF_SHARED_DEVICES);
  await noteMissingGroups(api, options);
  if (client.saml) return print(client, options, ...table(...samlAddresses(issuer)));
  const rows = [
    ['Discovery', `${issuer}/.well-known/openid-configuration`],
    ['Client id', id],
    ...(secret ? [['Client secret', secret]] : []),
  ];
  print(client, options, ...table(['Issuer', issuer], rows));
  if (secret) console.error(SHOWN_ONCE);
}

export async function set(id: string, options: ClientOptions): Promise<void> {
  const { api } = await findServer();
  const { source, createdAt, ...before } = await api.call('getClient', { id });
  const changes = { ...(await samlSettingsOf(api, options, before)), ...changesOf(options, before.entra) };
  print(await api.call('replaceClient', { ...before, ...changes }), options, `Changed ${id}.`);
  await noteMissingGroups(api, options);
}

export async function show(id: string, options: OutputOptions): Promise<void> {
  const client = await (await findServer()).api.call('getClient', { id });
  print(client, options, JSON.stringify(client, null, 2));
}

export async function list(options: OutputOptions): Promise<void> {
  const { items } = await (await findServer()).api.call('listClients');
  const rows = items.map(({ id, type, source, groups, redirectUris }) => [
    id,
    type,
    source,
    groups.join(', ') || 'everyone',
    redirectUris.join(' '),
  ]);
  print(items, options, ...table(['ID', 'TYPE', 'FROM', 'OPEN TO', 'REDIRECTS'], rows));
}

export async function replaceSecret(id: string, options: OutputOptions): Promise<void> {
  const replaced = await (await findServer()).api.call('replaceClientSecret', { id });
  print(replaced, options, replaced.secret);
  console.error(SHOWN_ONCE);
}

export async function remove(id: string): Promise<void> {
  await (await findServer()).api.call('deleteClient', { id });
  console.log(`Deleted the client ${id}, and ended its sessions.`);
}

function printKeys({ items }: Response<'listSigningKeys'>, options: OutputOptions): void {
  const rows = items.map(({ id, algorithm, state, signsFrom }) => [id, algorithm, state, signsFrom]);
  print(items, options, ...table(['ID', 'ALGORITHM', 'STATE', 'SIGNS FROM'], rows));
}

export async function listKeys(options: OutputOptions): Promise<void> {
  printKeys(await (await findServer()).api.call('listSigningKeys'), options);
}

/** Nothing tells Paraph whether an app reads its metadata again, so the admin is reminded of each. */
async function noteSamlApps({ compromised }: { compromised?: boolean }): Promise<void> {
  // A token that may rotate keys need not be one that may list apps.
  const listed = await (await findServer()).api.call('listClients').catch(() => undefined);
  const ids = listed?.items.filter(({ saml }) => saml).map(({ id }) => id) ?? [];
  const advice = compromised ? 'now' : 'within two days, or tie it to the old key with `client set ID --signing-key`';
  if (ids.length) console.error(`SAML apps: ${ids.join(', ')}. Give each the new metadata or certificate ${advice}.`);
}

export async function rotateKeys(options: OutputOptions & { compromised?: boolean }): Promise<void> {
  printKeys(await (await findServer()).api.call('rotateSigningKeys', { compromised: options.compromised }), options);
  await noteSamlApps(options);
}
