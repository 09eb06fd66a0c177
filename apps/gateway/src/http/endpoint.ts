import { Injectable, type StreamableFile, type Type } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { SCHEMAS, type Input, type Output, type RouteName } from '@paraph/contracts';
import type { DecoratorOf } from '@paraph/service';
import type { CallerOf } from './callers';

type Handler<Name extends RouteName> = (
  input: Input<Name>,
  caller: CallerOf<Name>,
) =>
  | Output<Name>
  | StreamableFile
  | Promise<Output<Name>>
  | (Output<Name> extends Record<string, never> ? Promise<void> : never);

type AnyHandler = (input: unknown, caller: unknown) => unknown;

const marked = new Map<RouteName, { controller: Type; method: AnyHandler }>();

/** Marks the controller's method that answers a route of the contracts. `ApiRouter` serves it. */
export function Endpoint<Name extends RouteName>(name: Name): DecoratorOf<Handler<Name>> {
  return (target, _, descriptor: PropertyDescriptor) => {
    marked.set(name, { controller: target.constructor as Type, method: descriptor.value as AnyHandler });
  };
}

@Injectable()
export class Endpoints {
  constructor(private readonly modules: ModuleRef) {}

  /**
   * What answers a route, once its access rule and its input have been checked. The answer passes through the route's
   * schema, so no field leaves that the contract does not name.
   */
  handlerOf(name: RouteName): (input: unknown, caller: unknown) => Promise<unknown> {
    const endpoint = marked.get(name);
    if (!endpoint) throw new Error(`Nothing serves ${name}`);
    const controller = this.modules.get<unknown>(endpoint.controller, { strict: false });
    const { output } = SCHEMAS[name];
    return async (input, caller) => {
      const answer = await endpoint.method.call(controller, input, caller);
      return output.type === 'file' ? answer : output.parse(answer ?? {});
    };
  }
}
