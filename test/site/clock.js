// Preloaded into a server under test, so that a test can move its clock and the product needs no hook for that.

const RealDate = Date;

/** With no offset the real clock is used, so that benchmarks do not pay for this one. */
function setOffset(offsetMs) {
  globalThis.Date = RealDate;
  if (offsetMs === 0) return;
  const now = () => RealDate.now() + offsetMs;
  globalThis.Date = new Proxy(RealDate, {
    construct: (_, args, target) => Reflect.construct(RealDate, args.length ? args : [now()], target),
    get: (_, key) => (key === 'now' ? now : RealDate[key]),
  });
}
setOffset(Number(process.env.TEST_CLOCK_OFFSET_MS ?? 0));

if (process.channel) {
  const realUptime = process.uptime;
  let passedMs = 0;
  process.on('message', (message) => {
    setOffset(message.offsetMs);
    // Time that truly passes shows in the uptime too. A clock that is merely set leaves the uptime alone.
    passedMs += message.passedMs;
    process.uptime = () => realUptime() + passedMs / 1000;
    process.send('set');
  });
  // A server must not outlive its test, nor be kept alive by this channel.
  process.on('disconnect', () => process.exit(1));
  process.channel.unref();
}
