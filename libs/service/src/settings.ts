import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { ESCAPE_ADVICE, hasSoundCredentials, isSoundDatabaseUrl } from './secret-urls';

const list = z.string().transform((text) => text.split(',').map((item) => item.trim()));
const networks = list
  .pipe(z.array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], 'must be addresses or networks')))
  .default([]);
const port = z.coerce.number('must be a port number').int().min(0).max(65_535);
const whole = z.coerce.number('must be a whole number').int('must be a whole number');
const pem = z.string().regex(/-----BEGIN /, 'must be in PEM');
const webUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });

/** The newest first. */
export const SiteKeys = list.pipe(
  z.array(
    z
      .base64('must be base64')
      .transform((text): Buffer => Buffer.from(text, 'base64'))
      .refine((key) => key.length === 32, 'must be 32 bytes in base64'),
  ),
);

/** Every setting is an environment variable, and `NAME_FILE` names a file that holds its value. */
export const Settings = z.object({
  PARAPH_DATA: z
    .string()
    .default(join(homedir(), '.paraph'))
    .transform((path) => resolve(path))
    .describe(
      "The data folder, which holds the embedded database, the site key, and the command line's token and device keys",
    ),
  PARAPH_REVOCATIONS: z
    .string()
    .transform((path) => resolve(path))
    .optional()
    .describe('The folder for the record of erasures and revocations; by default `revocations` in the data folder'),
  PARAPH_HOST: z.string().default('127.0.0.1').describe('The address that the gateway listens on'),
  PARAPH_PORT: port.default(8080).describe('The port that the gateway listens on; 0 takes a free one'),
  PARAPH_LAN_ADDRESS: z
    .ipv4('must be an IPv4 address')
    .refine((address) => address !== '0.0.0.0', "must be one of this machine's addresses")
    .optional()
    .describe('An address on which to serve HTTPS as well, with a certificate made on first run; `--lan` sets it'),
  PARAPH_LAN_PORT: port.default(8443).describe('The port for HTTPS on `PARAPH_LAN_ADDRESS`; 0 takes a free one'),
  PARAPH_PUBLIC_URL: webUrl
    .refine((url) => new URL(url).href === `${new URL(url).origin}/`, {
      error: 'must have no path',
      when: ({ issues }) => !issues.length,
    })
    .transform((url) => new URL(url).origin)
    .optional()
    .describe(
      'The address at which people reach the site. It appears in links, and is the issuer of tokens. By default it is localhost with `PARAPH_PORT`',
    ),
  PARAPH_TRUSTED_PROXIES: networks.describe(
    'The addresses or networks of your proxies, separated by commas. `X-Forwarded` headers are trusted only from these',
  ),
  PARAPH_CLIENTS: z
    .string()
    .optional()
    .describe('Clients and APIs, as YAML or JSON, applied at each start; usually `PARAPH_CLIENTS_FILE`'),
  PARAPH_DEMO: z
    .stringbool('must be true or false')
    .optional()
    .describe('Whether the demo app at `/demo` can sign people in; by default only under `paraph up`'),
  PARAPH_SHARED_IDLE_MINUTES: z.coerce
    .number('must be a number of minutes')
    .min(1)
    .max(720)
    .default(15)
    .describe(
      'A person at a shared device is signed out when none of their apps has asked for a token for this many minutes',
    ),
  PARAPH_SITE_KEY: SiteKeys.optional().describe(
    'The key that data and backups are encrypted under, or `NEW,OLD` during a rotation; by default `site.key` in the data folder, made on first run',
  ),
  PARAPH_UPSTREAM_ISSUER: webUrl
    .refine(
      (url) => /^(https:|http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$))/.test(url),
      'must be an https URL',
    )
    .optional()
    .describe("The issuer of the company's OpenID Connect provider, at which people can sign in to enrol"),
  PARAPH_UPSTREAM_CLIENT_ID: z.string().optional().describe("Paraph's client id at that provider"),
  PARAPH_UPSTREAM_CLIENT_SECRET: z
    .string()
    .optional()
    .describe("Paraph's client secret at that provider, unless Paraph is a public client there"),
  PARAPH_UPSTREAM_NAME: z.string().default('your work account').describe('What follows "Continue with" on the button'),
  PARAPH_UPSTREAM_ID_CLAIM: z
    .enum(['sub', 'oid'])
    .default('sub')
    .describe("The claim that is a person's external id: `sub`, or `oid` for Microsoft Entra"),
  PARAPH_UPSTREAM_TENANT: z
    .string()
    .optional()
    .describe('The `tid` that ID tokens must have, or at Google the `hd`; needed with `oid`'),
  PARAPH_UPSTREAM_CREATES: z
    .stringbool('must be true or false')
    .default(false)
    .describe('Whether someone who signs in there and has no account here gets one'),
  PARAPH_UPSTREAM_ACR: list
    .optional()
    .describe('The `acr` values to ask that provider for, separated by commas; its ID token must have one of them'),
  PARAPH_UPSTREAM_AMR: list
    .optional()
    .describe('`amr` values such as `mfa`, separated by commas; its ID token must have one of them'),
  PARAPH_UPSTREAM_BINDS: z
    .enum(['first-device', 'any-device'])
    .default('first-device')
    .describe(
      'With `first-device`, an [upstream sign-in](upstream.md) opens only an account that has no way to sign in yet. With `any-device` it opens others too, unless some client uses Paraph as a second factor',
    ),
  PARAPH_SMTP_URL: z
    .url({ protocol: /^smtps?$/, hostname: /./, error: 'must be an smtp:// or smtps:// URL' })
    .refine(hasSoundCredentials, ESCAPE_ADVICE)
    .optional()
    .describe('The mail server, such as `smtp://USER:PASSWORD@mail.example.org:587`; without one, no mail is sent'),
  PARAPH_MAIL_FROM: z
    .email('must be an email address, with no name')
    .optional()
    .describe("The address that mail comes from, under the site's name; needed with `PARAPH_SMTP_URL`"),
  PARAPH_MAX_REQUESTS: whole
    .min(1)
    .default(256)
    .describe('How many requests one gateway works on at once; it answers more with 503'),
  PARAPH_VERIFIER_CACHE_MB: whole
    .min(1)
    .default(32)
    .describe('How many MiB of decrypted gestures each verifier keeps in memory, for people who soon sign in again'),
  PARAPH_DRAIN_SECONDS: whole
    .min(0)
    .default(0)
    .describe("How long a stopping gateway waits for idle connections to close; set it above the proxy's idle timeout"),
  PARAPH_AUDIT_DAYS: whole
    .min(1)
    .default(400)
    .describe('The days for which audit events and sign-in statistics are kept'),
  PARAPH_LOG_EVENTS: z
    .stringbool('must be true or false')
    .default(false)
    .describe("Whether the gateway writes every event to its log, which then holds people's names and addresses"),
  PARAPH_WEBHOOK_NETWORKS: networks.describe(
    'The addresses or networks, separated by commas, that webhooks may reach although they are private, or without TLS',
  ),
  PARAPH_METRICS_PORT: port
    .optional()
    .describe("A private port for the process's `/metrics`, `/healthz` and `/readyz`; without one they are not served"),
  PARAPH_METRICS_HOST: z.string().default('127.0.0.1').describe('The address that `PARAPH_METRICS_PORT` listens on'),
  OTEL_EXPORTER_OTLP_ENDPOINT: webUrl
    .optional()
    .describe('An OpenTelemetry collector that takes traces over HTTP, such as `http://collector:4318`'),
  PARAPH_SITE_NAME: z.string().max(60).default('Paraph').describe("The site's name, as the pages show it"),
  PARAPH_SITE_LOGO: z
    .string()
    .regex(/\.(svg|png|jpe?g|webp)$/i, 'must name an SVG, PNG, JPEG or WebP file')
    .optional()
    .describe("An SVG, PNG, JPEG or WebP file with the site's logo"),
  PARAPH_SITE_COLOUR: z
    .string()
    .regex(/^#[\da-f]{6}$/i, 'must be a colour such as #4f46e5')
    .default('#4f46e5')
    .describe("The pages' accent colour, which they darken or lighten until text on it can be read"),
  PARAPH_LANGUAGE: z
    .string()
    .default('en')
    .describe('The language for someone whose own is unknown, or is not one that the site has'),
  PARAPH_LANGUAGES_FOLDER: z
    .string()
    .optional()
    .describe('A folder of files that add [languages](languages.md), or correct messages; it is read at each start'),
  PARAPH_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'])
    .default('info')
    .describe('The lowest level that is logged: `debug`, `info`, `warn`, `error` or `silent`'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a postgres:// URL')
    .refine(isSoundDatabaseUrl, ESCAPE_ADVICE)
    .optional()
    .describe('A Postgres server; without one, `paraph up` embeds its own'),
  NATS_URL: list
    .pipe(
      z.array(
        z
          .url({ protocol: /^(nats|tls)$/, error: 'must be nats:// or tls:// URLs' })
          .refine(hasSoundCredentials, ESCAPE_ADVICE),
      ),
    )
    .optional()
    .describe(
      'NATS servers, separated by commas, with credentials in the first; without any, `paraph up` has a bus in its process',
    ),
  NATS_CA: pem.optional().describe("The authority that signed NATS's certificates, in PEM, if it is not a public one"),
  NATS_CERT: pem.optional().describe('A client certificate for NATS, in PEM'),
  NATS_KEY: pem.optional().describe('The private key of `NATS_CERT`, in PEM'),
  PARAPH_URL: webUrl
    .optional()
    .describe('The address of a remote site, for the command line to use instead of the local one'),
  PARAPH_TOKEN: z.string().optional().describe('The API token that the command line sends to `PARAPH_URL`'),
});
export type Settings = z.output<typeof Settings>;

export const revocationsFolderOf = ({ PARAPH_REVOCATIONS, PARAPH_DATA }: Settings): string =>
  PARAPH_REVOCATIONS ?? join(PARAPH_DATA, 'revocations');

function valueOf(name: string, environment: NodeJS.ProcessEnv): string | undefined {
  const file = environment[`${name}_FILE`];
  if (!file) return environment[name] === '' ? undefined : environment[name];
  if (environment[name]) throw new Error(`${name} and ${name}_FILE are both set; keep one`);
  try {
    return readFileSync(file, 'utf8').trim();
  } catch (error) {
    // The value itself may have been put there by mistake, so neither it nor the error that quotes it is passed on.
    // eslint-disable-next-line preserve-caught-error
    throw new Error(`${name}_FILE: the file that it names cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
}

/** Throws a message that names each wrong setting, and never its value, which may be a secret. */
export function readSettings(environment: NodeJS.ProcessEnv = process.env): Settings {
  const result = Settings.safeParse(
    Object.fromEntries(Object.keys(Settings.shape).map((name) => [name, valueOf(name, environment)])),
  );
  if (result.success) return result.data;
  throw new Error(result.error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`).join('\n'));
}
