import { useLoad } from '../ui/loaded';
import { sharedDevice } from './known-devices';

const isShared = (): Promise<boolean> => sharedDevice().then(Boolean, () => false);

/** Whether this browser is a shared device. It is undefined until its keys have been read. */
export const useIsShared = (): boolean | undefined => useLoad(isShared).value;
