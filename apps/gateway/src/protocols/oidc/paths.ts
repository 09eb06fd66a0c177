/** The provider's endpoints, by `oidc-provider`'s names for them. */
export const OIDC_ROUTES = {
  authorization: '/oidc/authorize',
  pushed_authorization_request: '/oidc/par',
  token: '/oidc/token',
  userinfo: '/oidc/userinfo',
  introspection: '/oidc/introspect',
  revocation: '/oidc/revoke',
  end_session: '/oidc/logout',
  jwks: '/oidc/jwks',
  device_authorization: '/oidc/device',
  code_verification: '/activate',
};

/** Where a person answers an app's request. */
export const INTERACTIONS = '/sso';

export const DISCOVERY = ['/.well-known/openid-configuration', '/.well-known/oauth-authorization-server'];

/** Whether a path is that endpoint's, as routers see it: whatever its case, and with or without a last slash. */
export const isAt = (path: string, route: string): boolean => path.toLowerCase().replace(/\/+$/, '') === route;
