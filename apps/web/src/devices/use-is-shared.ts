import { useLoad } from '../ui/loaded';
import { knownDevices } from './known-devices';

/** Whether this browser is a shared device. It is undefined until its keys have been read. */
export const useIsShared = (): boolean | undefined => useLoad(knownDevices).value?.some(({ person }) => !person);
