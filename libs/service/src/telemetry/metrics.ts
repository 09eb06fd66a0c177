import { Counter, Histogram } from 'prom-client';

export const stageSeconds = new Histogram({
  name: 'paraph_stage_seconds',
  help: 'Time to answer a route or a bus subject, with the stages that it calls',
  labelNames: ['stage', 'outcome'],
  buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5],
});

export const shedRequests = new Counter({
  name: 'paraph_shed_requests_total',
  help: 'Requests refused because this process had too many under way',
});
