import { Span, traceIdOf } from './span';

const TRACE_ID = '0af7651916cd43dd8448eb211c80319c';
const PARENT_ID = 'b7ad6b7169203331';

it.each(['00', '01'])("continues a caller's trace as its child, and keeps the sampling flags %s", (flags) => {
  const { trace } = new Span(`00-${TRACE_ID}-${PARENT_ID}-${flags}`);
  expect(trace).toMatch(new RegExp(`^00-${TRACE_ID}-(?!${PARENT_ID})[\\da-f]{16}-${flags}$`));
  expect(traceIdOf(trace)).toBe(TRACE_ID);
});

it.each([
  undefined,
  7,
  'a name\nand a line',
  `00-${'0'.repeat(32)}-${PARENT_ID}-01`,
  `00-${TRACE_ID}-${'0'.repeat(16)}-01`,
  `00-${TRACE_ID}-${PARENT_ID}-01-more`,
])('starts a new trace when it is offered %j', (offered) => {
  const [first, second] = [new Span(offered), new Span(offered)].map(({ trace }) => traceIdOf(trace));
  expect(first).toMatch(/^[\da-f]{32}$/);
  expect(first).not.toBe(second);
});
