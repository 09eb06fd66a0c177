import * as z from 'zod';
import { boundedRecord, FieldName } from '../attributes';
import type { MessageId } from '../messages';
import { isSafeRedirect, isWebAddress } from '../redirect-addresses';
import { defaultMinimumAcr } from '../saml';
import { line } from '../text';
import { Acr, MethodName, Strictness } from '../vocabulary';
import { ApiAccess } from './apis';
import { Code, Instant, KeepPrevious, Label, listOf, Nothing, Slug } from './fields';
import { SamlSettings, WebAddress } from './saml';

/** Each way for a client to get tokens, and its `grant_type`. */
export const GRANT_TYPES = {
  code: 'authorization_code',
  refresh: 'refresh_token',
  device: 'urn:ietf:params:oauth:grant-type:device_code',
  gesture: 'urn:paraph:grant-type:sign-in',
  'client-credentials': 'client_credentials',
} as const;

const ClientId = Slug;
const Address = line(2000).refine(
  (text) => URL.canParse(text) && !/[#*\s]/.test(text),
  'must be a whole URL, with no fragment and no wildcard',
);
/** No code is sent to it, so it may have the fragment that a single page routes by. */
const PostLogoutAddress = line(2000).refine(
  (text) => URL.canParse(text) && !/[*\s]/.test(text),
  'must be a whole URL, with no wildcard',
);

/** The claims that say what a token is and how far to trust it. No attribute may stand in for one. */
const RESERVED_CLAIMS = `iss sub aud exp nbf iat jti azp nonce auth_time acr amr sid at_hash c_hash s_hash events
  client_id scope cnf act may_act active token_type device_id pool_id email email_verified
  _claim_names _claim_sources __proto__ constructor`.split(/\s+/);

const Entra = z.strictObject({
  tenantId: z.guid().toLowerCase(),
  appId: z.guid().toLowerCase().describe('Of the app registration, which is the audience of its hints'),
  authority: z.url({ protocol: /^https$/, error: 'must be an https URL' }).default('https://login.microsoftonline.com'),
});

const fields = {
  id: ClientId,
  name: Label.optional().describe('What people are shown; by default the id'),
  type: z.enum(['web', 'spa', 'native', 'entra', 'saml']).default('web').describe('Only a `web` client has a secret'),
  grants: z
    .array(z.enum(Object.keys(GRANT_TYPES) as (keyof typeof GRANT_TYPES)[]))
    .max(5)
    .default(['code', 'refresh']),
  redirectUris: z.array(Address).max(50).default([]),
  postLogoutRedirectUris: z.array(PostLogoutAddress).max(50).default([]),
  allowHttp: z.boolean().default(false).describe('Let it be given plain http addresses that are not on loopback'),
  backchannelLogoutUri: Address.optional(),
  requirePkce: z.boolean().default(true),
  groups: z
    .array(Label)
    .max(100)
    .default([])
    .describe('Who may sign in, by group name; everyone, if empty. A renamed group stays in'),
  releasedGroups: z
    .array(Label)
    .max(100)
    .default(['*'])
    .describe("Which of a person's groups it is told of, by name; * stands for any text. None, if empty"),
  attributes: boundedRecord(line(200), FieldName, 50)
    .default({})
    .describe("What else it is told: its own name for each, and the person's attribute or field that gives the value"),
  apis: ApiAccess.default({}).describe('The scopes that it may ask for, by the id of their API; * stands for all'),
  minimumAcr: Acr.default('shared'),
  strictness: Strictness.default('standard'),
  supplements: z.array(MethodName).max(2).default([]).describe('Methods asked for in addition to the passcode'),
  secondFactor: z.boolean().default(false).describe('It names a person, and Paraph verifies only them'),
  selfEnrolment: z
    .boolean()
    .default(false)
    .describe('A person with no way in yet may enrol on its word, if the request is pushed or signed by Entra'),
  approvals: z.boolean().optional().describe('Its back end may ask people to sign things'),
  approvalCallbackUri: WebAddress.optional().describe('Where it is told that an approval has closed'),
  entra: Entra.optional(),
  saml: SamlSettings.optional(),
  launchUrl: WebAddress.optional().describe('Where the launcher opens it, if not where it would by itself'),
  unlisted: z.boolean().optional().describe('Leave it out of the launcher'),
};

/** The default of `minimumAcr` depends on other fields, so it is filled in last. Its type is that of any field with a default. */
const Fields = z
  .strictObject({
    ...fields,
    minimumAcr: Acr.optional().describe(
      'By default shared, or personal for a SAML app with no SOAP logout',
    ) as unknown as typeof fields.minimumAcr,
  })
  .overwrite((client) => {
    const given: { minimumAcr?: Acr } = client;
    return { ...client, minimumAcr: given.minimumAcr ?? defaultMinimumAcr(client) };
  });
export type ClientSettings = z.output<typeof Fields>;

export const isSecondFactor = ({ secondFactor, type }: ClientSettings): boolean => secondFactor || type === 'entra';

type Fault = [field: keyof ClientSettings, broken: boolean, message: string, messageId?: MessageId];

function faultsOf(client: ClientSettings): Fault[] {
  const { type, grants, backchannelLogoutUri } = client;
  const isOpenId = ['web', 'spa', 'native', 'entra'].includes(type);
  const takesSchemes = isOpenId && type !== 'entra';
  const suits = takesSchemes ? isSafeRedirect : isWebAddress;
  const unsuitable: [string, MessageId] = takesSchemes
    ? ["must be https, http, or an app's own scheme such as com.example.app:", 'field-not-native-address']
    : ['must be http or https', 'field-not-web-address'];
  const reserved = isOpenId && Object.keys(client.attributes).find((name) => RESERVED_CLAIMS.includes(name));
  return [
    ['entra', (type === 'entra') !== Boolean(client.entra), 'goes with the type entra, which needs it'],
    ['saml', (type === 'saml') !== Boolean(client.saml), 'goes with the type saml, which needs it'],
    ['redirectUris', type === 'saml' && !client.redirectUris.length, 'needs at least one', 'field-missing'],
    ['secondFactor', type === 'saml' && client.secondFactor, 'is only for OpenID Connect'],
    [
      'saml',
      Boolean(client.saml?.requireSignedRequests && !client.saml.certificates.length),
      'requireSignedRequests needs a certificate to check them with',
      'saml-certificate-needed',
    ],
    [
      'redirectUris',
      type !== 'entra' && grants.includes('code') && !client.redirectUris.length,
      'needs at least one',
      'field-missing',
    ],
    ['redirectUris', type === 'entra' && client.redirectUris.length > 1, 'Entra has only one'],
    ['redirectUris', !client.redirectUris.every(suits), ...unsuitable],
    ['postLogoutRedirectUris', !client.postLogoutRedirectUris.every(suits), ...unsuitable],
    [
      'backchannelLogoutUri',
      !!backchannelLogoutUri && !isWebAddress(backchannelLogoutUri),
      'must be http or https',
      'field-not-web-address',
    ],
    ['approvals', Boolean(client.approvals) && type !== 'web', 'needs the type web, which has a secret'],
    ['attributes', Boolean(reserved), `${String(reserved)} is a claim that Paraph sets itself`, 'app-claim-reserved'],
    ['requirePkce', !client.requirePkce && type !== 'web', 'only a client with a secret can do without PKCE'],
    ['grants', grants.includes('client-credentials') && type !== 'web', 'client-credentials needs the type web'],
    ['grants', grants.includes('gesture') && type !== 'native', 'gesture needs the type native'],
    [
      'grants',
      isSecondFactor(client) && (grants.includes('gesture') || grants.includes('device')),
      'a second factor is asked for in a browser, not by gesture or device',
      'app-second-factor-grants',
    ],
    [
      'selfEnrolment',
      client.selfEnrolment && !isSecondFactor(client),
      'is only for a second factor',
      'app-self-enrolment',
    ],
  ];
}

export const ClientSettings = Fields.superRefine(
  (client, context) => {
    for (const [field, broken, message, messageId] of faultsOf(client)) {
      if (broken) context.addIssue({ code: 'custom', path: [field], message, params: { messageId } });
    }
  },
  { when: ({ issues }) => !issues.length },
);

const Client = z
  .object({
    ...fields,
    source: z.enum(['api', 'file', 'demo']).describe('Only one from the API can be changed through it'),
    createdAt: Instant,
  })
  .meta({ id: 'Client' });

const ByClientId = z.object({ id: ClientId });

type Change<Field extends z.ZodType> = z.ZodOptional<z.ZodNullable<z.ZodType<z.output<Field>, z.input<Field>>>>;

/** Without their defaults, so that a setting which is left out stays as it is. Null returns one to its default. */
const ClientChanges = z.strictObject({
  ...(Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [
      name,
      (field instanceof z.ZodDefault ? field.unwrap() : field).nullish(),
    ]),
  ) as unknown as { [Name in keyof typeof fields]: Change<(typeof fields)[Name]> }),
  id: ClientId,
});

const SigningKey = z.object({
  id: z.string(),
  algorithm: z.string(),
  state: z.enum(['next', 'current', 'retiring']),
  createdAt: Instant,
  signsFrom: Instant,
});

export const CLIENT_SCHEMAS = {
  listClients: {
    summary: 'List OpenID Connect clients',
    input: Nothing,
    output: listOf(Client).extend({
      issuer: z.string(),
      rotating: z.array(ClientId).describe('Those whose previous secret still works, until the new one is confirmed'),
    }),
  },
  getClient: { summary: 'One client', input: ByClientId, output: Client },
  createClient: {
    summary: 'Register a client; its secret is shown once',
    input: ClientSettings,
    output: Client.extend({ secret: z.string().optional(), issuer: z.string() }),
  },
  replaceClient: {
    summary: "Replace a client's settings; asking more of a sign-in ends its sessions",
    input: ClientSettings,
    output: Client,
  },
  updateClient: {
    summary: "Change some of a client's settings; null unsets one",
    input: ClientChanges,
    output: Client,
  },
  replaceClientSecret: {
    summary: "Replace a client's secret; it is shown once",
    input: ByClientId.extend({
      keepPrevious: KeepPrevious,
      secret: z
        .string()
        .min(32, 'needs 32 characters or more; try `openssl rand -hex 32`')
        .max(200)
        .optional()
        .describe('One of your own, in place of a new random one'),
    }),
    output: z.object({ secret: z.string() }),
  },
  confirmClientSecret: {
    summary: 'End the secret that was kept beside the new one',
    input: ByClientId.extend({
      secret: Code.optional().describe('The new one, to be sure that it is still the latest'),
    }),
    output: Nothing,
  },
  deleteClient: { summary: 'Delete a client, and end its sessions and tokens', input: ByClientId, output: Nothing },
  listSigningKeys: { summary: 'List the keys that sign tokens', input: Nothing, output: listOf(SigningKey) },
  rotateSigningKeys: {
    summary: 'Publish new signing keys, which take over in two days',
    input: z.object({
      compromised: z.boolean().default(false).describe('Sign with them at once, and withdraw all others'),
    }),
    output: listOf(SigningKey),
  },
};
