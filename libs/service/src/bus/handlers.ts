import { Catch, type RpcExceptionFilter } from '@nestjs/common';
import { EventPattern, MessagePattern, Payload } from '@nestjs/microservices';
import {
  EVENTS,
  parse,
  REQUESTS,
  type BusEvent,
  type EventName,
  type Message,
  type Reply,
  type Subject,
} from '@paraph/contracts';
import { throwError, type Observable } from 'rxjs';
import { overload, problemOf } from '../problem-of';
import { Span, type Trace } from '../telemetry/span';

/** A method decorator that compiles only on a method of the given type. */
export type DecoratorOf<Handler> = <Method extends Handler>(
  target: object,
  key: string,
  descriptor: TypedPropertyDescriptor<Method>,
) => void;

/** A last guard against overload. The gateways' own limits come first, unless they far outnumber this service. */
const MOST_UNDER_WAY = 1024;
let underWay = 0;

/** Answers a subject's requests, which the service's replicas share as a queue group. */
export function Answer<Name extends Subject>(
  subject: Name,
): DecoratorOf<(message: Message<Name>, trace: Trace) => Reply<Name> | Promise<Reply<Name>>> {
  return (target, key, descriptor: PropertyDescriptor) => {
    const handle = descriptor.value as (message: unknown, trace: Trace) => Promise<{ outcome?: string }>;
    descriptor.value = async function (this: unknown, data: { trace?: unknown } | null | undefined) {
      const span = new Span(data?.trace);
      let outcome = 'ok';
      try {
        if (++underWay > MOST_UNDER_WAY) throw overload();
        const reply = await handle.call(this, parse(REQUESTS[subject].message, data), span.trace);
        outcome = reply.outcome ?? outcome;
        return reply;
      } catch (error) {
        const problem = problemOf(error, span.trace);
        outcome = problem.code;
        throw problem;
      } finally {
        underWay--;
        if (!subject.endsWith('.ping')) span.end({ stage: subject, outcome }, data?.trace ? 'info' : 'debug');
      }
    };
    Payload()(target, key, 0);
    MessagePattern(subject, { queue: subject.split('.')[0] })(target, key, descriptor);
  };
}

/** Hears an event, on every replica. */
export function Hear<Name extends EventName>(event: Name): DecoratorOf<(data: BusEvent<Name>) => unknown> {
  return (target, key, descriptor: PropertyDescriptor) => {
    Payload({ transform: (data: unknown) => parse(EVENTS[event], data) })(target, key, 0);
    EventPattern(event)(target, key, descriptor);
  };
}

/** Hands errors to `BusServer` as they are. Nest's own filter would replace each with "Internal server error". */
@Catch()
export class PassErrorsOn implements RpcExceptionFilter {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}
