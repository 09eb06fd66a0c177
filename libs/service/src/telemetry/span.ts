import {
  defaultTextMapGetter,
  defaultTextMapSetter,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace as traceApi,
  type TracerProvider,
} from '@opentelemetry/api';
import { parseTraceParent, W3CTraceContextPropagator } from '@opentelemetry/core';
import { BasicTracerProvider } from '@opentelemetry/sdk-trace-base';
import { log } from '../log';
import { stageSeconds } from './metrics';

/** The value of a W3C `traceparent` header. A service hands it on as an argument, and in each request on the bus. */
export type Trace = string;

export const traceIdOf = (trace?: Trace): string | undefined => (trace ? parseTraceParent(trace)?.traceId : undefined);

/** All that a log line, a metric or a span says about a request. None of it may be text from a client. */
export interface SpanResult {
  /** A route or a bus subject. */
  stage: string;
  /** `ok`, a verdict, or a problem's code. */
  outcome: string;
  method?: string;
}

const SERVER_FAULTS = ['internal', 'unavailable'];

const propagator = new W3CTraceContextPropagator();

/** Until a collector is set, spans are sent nowhere, and serve only to give log lines their trace id. */
let tracer = new BasicTracerProvider().getTracer('paraph');

export function useTracerProvider(provider: TracerProvider): void {
  tracer = provider.getTracer('paraph');
}

/** The time that one service spends on one request. Ending it records a metric, a span and a log line. */
export class Span {
  /** What to send along with the requests that this one causes. */
  readonly trace: Trace;
  private readonly span;
  private readonly startedMs = performance.now();

  /** Continues the caller's trace, or starts a new one if `traceparent` is missing or malformed. */
  constructor(traceparent: unknown) {
    const parent = propagator.extract(ROOT_CONTEXT, { traceparent }, defaultTextMapGetter);
    this.span = tracer.startSpan('request', { kind: SpanKind.SERVER }, parent);
    const headers = { traceparent: '' };
    propagator.inject(traceApi.setSpan(parent, this.span), headers, defaultTextMapSetter);
    this.trace = headers.traceparent;
  }

  end(result: SpanResult, level: 'info' | 'debug'): void {
    const { stage, outcome, method } = result;
    const elapsedMs = Math.round((performance.now() - this.startedMs) * 100) / 100;
    stageSeconds.observe({ stage, outcome }, elapsedMs / 1000);

    this.span.updateName(stage).setAttributes({ 'paraph.outcome': outcome, 'paraph.method': method });
    if (SERVER_FAULTS.includes(outcome)) this.span.setStatus({ code: SpanStatusCode.ERROR });
    this.span.end();

    log[level]({ traceId: this.span.spanContext().traceId, ...result, elapsedMs }, 'Answered');
  }
}
