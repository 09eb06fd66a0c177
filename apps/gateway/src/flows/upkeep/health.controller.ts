import { Controller, Get } from '@nestjs/common';
import { Bus } from '@paraph/service';
import { MaintenanceRepository } from '@paraph/store';

@Controller()
export class HealthController {
  constructor(
    private readonly database: MaintenanceRepository,
    private readonly bus: Bus,
  ) {}

  @Get('healthz')
  health(): object {
    return { status: 'alive' };
  }

  /** Ready means that a sign-in would work: the ping travels the same chain. */
  @Get('readyz')
  async readiness(): Promise<object> {
    await Promise.all([this.database.ping(), this.bus.request('preprocess.ping', {})]);
    return { status: 'ready' };
  }
}
