import { Injectable } from '@nestjs/common';
import { parse, SCHEMAS, ROUTES, type Request, type Response, type RouteName, type Scope } from '@paraph/contracts';
import { requireScope } from '../../assurance/administration';
import type { Administrator } from '../../http/callers';
import { Endpoints } from '../../http/endpoint';

type AdminRoute = { [Name in RouteName]: (typeof ROUTES)[Name][2] extends Scope ? Name : never }[RouteName];

export type Call = <Name extends AdminRoute>(name: Name, input: Request<Name>) => Promise<Response<Name>>;

/**
 * Calls the admin API from within the gateway, and so within the caller's transaction. Each call meets the same scope,
 * checks and audit entries as it would over HTTP.
 */
@Injectable()
export class AdminCalls {
  constructor(private readonly endpoints: Endpoints) {}

  as(administrator: Administrator): Call {
    return async <Name extends AdminRoute>(name: Name, input: Request<Name>) => {
      requireScope(administrator, ROUTES[name][2]);
      const handle = this.endpoints.handlerOf(name);
      return (await handle(parse(SCHEMAS[name].input, input), administrator)) as Response<Name>;
    };
  }
}
