import { Controller, Get, Res } from '@nestjs/common';
import { openApi } from '@paraph/contracts';
import { VERSION } from '@paraph/service/version';
import type { Response } from 'express';
import { Site } from '../site/site';

@Controller()
export class OpenApiController {
  /** Anybody may ask for it and it is large, so all answers share its bytes. */
  private document?: Buffer;

  constructor(private readonly site: Site) {}

  @Get('v1/openapi.json')
  describeApi(@Res() response: Response): void {
    this.document ??= Buffer.from(JSON.stringify(openApi(this.site.publicUrl, VERSION)));
    response.type('json').send(this.document);
  }
}
