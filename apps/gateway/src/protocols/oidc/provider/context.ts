import type { Request } from 'express';
import type { KoaContextWithOIDC } from 'oidc-provider';

export type Context = KoaContextWithOIDC;
type Next = () => Promise<void>;

/** Runs around the library's endpoints. `ctx.oidc` exists only after `next`, and only if one of them matched. */
export type Middleware = (ctx: Context, next: Next) => Promise<void>;

export const addressOf = (ctx: Context): string => (ctx.req as Request).ip ?? '';

export const routeOf = (ctx: Context): string | undefined => (ctx as Partial<Context>).oidc?.route;
