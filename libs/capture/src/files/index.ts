export { indexTipOf } from '../skeletons/joints';
export { FILE_LIMITS, mayHoldRecording } from './limits';
export type { NamedBytes, OpenOption, ReadOptions } from './options';
export { readCapture } from './read-capture';
export { Unreadable } from './unreadable';
