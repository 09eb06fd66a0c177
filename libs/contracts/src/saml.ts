// What the pages and the command line know of SAML too. It imports nothing, so that a page can load it.

export const SAML_PATHS = {
  metadata: '/saml/metadata',
  certificate: '/saml/certificate',
  signIn: '/saml/sso',
  logout: '/saml/slo',
  soapLogout: '/saml/soap',
  /** Beneath it, by an app's id, a sign-in that the app has not asked for. */
  launch: '/saml/launch',
  /** Beneath it, the page of each request that waits for a person. */
  requests: '/saml/requests',
  /** Beneath it, where a browser fetches the assertion for a sign-in that it has handed in. */
  answers: '/saml/answers',
  /** Takes the browser to each app that only it can tell of a session's end. */
  frontChannel: '/saml/logouts',
} as const;

export const NAME_ID_FORMATS = {
  persistent: 'urn:oasis:names:tc:SAML:2.0:nameid-format:persistent',
  transient: 'urn:oasis:names:tc:SAML:2.0:nameid-format:transient',
  email: 'urn:oasis:names:tc:SAML:1.1:nameid-format:emailAddress',
  unspecified: 'urn:oasis:names:tc:SAML:1.1:nameid-format:unspecified',
} as const;
export type NameIdFormat = keyof typeof NAME_ID_FORMATS;

/**
 * Only SOAP can tell a SAML app that a kiosk's session has ended once its person has walked away. An app without it could
 * stay open for the next person, so it is kept off shared devices unless an admin says otherwise.
 */
export const defaultMinimumAcr = (app: { type: string; backchannelLogoutUri?: string }): 'personal' | 'shared' =>
  app.type === 'saml' && !app.backchannelLogoutUri ? 'personal' : 'shared';
