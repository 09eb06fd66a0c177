import {
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace as traceApi,
  TraceFlags,
  type Tracer,
  type TracerProvider,
} from '@opentelemetry/api';
import { parseTraceParent } from '@opentelemetry/core';
import { RandomIdGenerator } from '@opentelemetry/sdk-trace-base';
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

const ids = new RandomIdGenerator();

/** Unset until there is a collector. A request then has only its ids, for the log, since a whole span takes time to make. */
let tracer: Tracer | undefined;

export function useTracerProvider(provider: TracerProvider): void {
  tracer = provider.getTracer('paraph');
}

/** The time that one service spends on one request. Ending it records a metric, a span and a log line. */
export class Span {
  /** What to send along with the requests that this one causes. */
  readonly trace: Trace;
  readonly traceId: string;
  private readonly span;
  private readonly startedMs = performance.now();

  /** Continues the caller's trace, or starts a new one if `traceparent` is missing or malformed. */
  constructor(traceparent: unknown) {
    const parent = typeof traceparent === 'string' ? parseTraceParent(traceparent) : null;
    const context =
      parent && tracer ? traceApi.setSpanContext(ROOT_CONTEXT, { ...parent, isRemote: true }) : ROOT_CONTEXT;
    this.span = tracer?.startSpan('request', { kind: SpanKind.SERVER }, context);
    const { traceId, spanId, traceFlags } = this.span?.spanContext() ?? {
      traceId: parent?.traceId ?? ids.generateTraceId(),
      spanId: ids.generateSpanId(),
      traceFlags: parent?.traceFlags ?? TraceFlags.SAMPLED,
    };
    this.traceId = traceId;
    this.trace = `00-${traceId}-${spanId}-0${traceFlags & TraceFlags.SAMPLED}`;
  }

  end(result: SpanResult, level: 'info' | 'debug'): void {
    const { stage, outcome, method } = result;
    const elapsedMs = Math.round((performance.now() - this.startedMs) * 100) / 100;
    stageSeconds.observe({ stage, outcome }, elapsedMs / 1000);

    this.span?.updateName(stage).setAttributes({ 'paraph.outcome': outcome, 'paraph.method': method });
    if (SERVER_FAULTS.includes(outcome)) this.span?.setStatus({ code: SpanStatusCode.ERROR });
    this.span?.end();

    log[level]({ traceId: this.traceId, ...result, elapsedMs }, 'Answered');
  }
}
