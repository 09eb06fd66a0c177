import { Controller } from '@nestjs/common';
import type { Input, Output } from '@paraph/contracts';
import type { Administrator } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';
import { SigningKeys } from '../../sessions/signing-keys';

@Controller()
export class SigningKeysController {
  constructor(private readonly keys: SigningKeys) {}

  @Endpoint('listSigningKeys')
  async list(): Promise<Output<'listSigningKeys'>> {
    return { items: await this.keys.all() };
  }

  @Endpoint('rotateSigningKeys')
  async rotate(options: Input<'rotateSigningKeys'>, { actor }: Administrator): Promise<Output<'rotateSigningKeys'>> {
    await this.keys.rotate(options, actor);
    return { items: await this.keys.all() };
  }
}
