import { All, Controller, Req, Res } from '@nestjs/common';
import { LazyModuleLoader } from '@nestjs/core';
import type { Request, Response } from 'express';
import { DISCOVERY, INTERACTIONS, OIDC_ROUTES } from './paths';
import type { OpenIdProvider } from './provider/openid-provider';

/** Hands its paths to the OpenID provider, which is loaded at the first of them so that start-up does not wait for it. */
@Controller()
export class OidcController {
  private provider?: Promise<OpenIdProvider>;

  constructor(private readonly modules: LazyModuleLoader) {}

  @All(['/oidc/*path', `${INTERACTIONS}/*path`, `${OIDC_ROUTES.code_verification}{/*path}`, ...DISCOVERY])
  async serve(@Req() request: Request, @Res() response: Response): Promise<void> {
    await (await (this.provider ??= this.load())).serve(request, response);
  }

  private async load(): Promise<OpenIdProvider> {
    const { OpenIdProvider, ProviderModule } = await import('./provider/provider.module');
    return (await this.modules.load(() => ProviderModule)).get(OpenIdProvider);
  }
}
