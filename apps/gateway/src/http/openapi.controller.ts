import { Controller, Get } from '@nestjs/common';
import { openApi } from '@paraph/contracts';
import { Site } from '../site/site';

@Controller()
export class OpenApiController {
  private document?: object;

  constructor(private readonly site: Site) {}

  @Get('v1/openapi.json')
  describeApi(): object {
    return (this.document ??= openApi(this.site.publicUrl));
  }
}
