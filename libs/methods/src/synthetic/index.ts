// Generated people, for tests and benchmarks.
export * from './digit-writer';
export * from './disguises';
export * from './hand';
export * from './slider-user';
export * from './writer';
