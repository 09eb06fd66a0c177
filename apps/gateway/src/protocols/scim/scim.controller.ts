import { All, Controller, Next, Req, Res } from '@nestjs/common';
import { LazyModuleLoader } from '@nestjs/core';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { SCIM_PATH } from './names';

/** Hands its paths to the SCIM service, which is loaded at the first of them so that start-up does not wait for it. */
@Controller()
export class ScimController {
  private router?: Promise<RequestHandler>;

  constructor(private readonly modules: LazyModuleLoader) {}

  @All(`${SCIM_PATH}{/*path}`)
  async serve(@Req() request: Request, @Res() response: Response, @Next() next: NextFunction): Promise<void> {
    (await (this.router ??= this.load()))(request, response, next);
  }

  private async load(): Promise<RequestHandler> {
    const { ROUTER, ScimRouterModule } = await import('./router.module');
    return (await this.modules.load(() => ScimRouterModule)).get<RequestHandler>(ROUTER);
  }
}
