// The pack and the command read the real clock, by which releases go out of support and the data grows old. Every
// process of a test loads this file, so that no test fails on a later day. `Date.now()` stays real, for timeouts.
globalThis.Date = new Proxy(Date, {
  construct: (RealDate, given, newTarget) =>
    Reflect.construct(RealDate, given.length > 0 ? given : ["2026-12-01T00:00:00Z"], newTarget),
});
