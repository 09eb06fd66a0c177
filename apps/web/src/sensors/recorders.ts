// A file of its own, so that the trackers' code is fetched only by someone who uses one.
export { openRecorder } from '@paraph/capture';
