import { METHOD_ICONS } from '../methods/method-icons';

/**
 * Whether a sign-in shows that its person has a gesture of their own, which their account takes at a kiosk. A `pin` in
 * `amr` tells nothing either way, since some gestures come with one.
 */
export const isByGesture = (amr: string[]): boolean => amr.some((proof) => Object.hasOwn(METHOD_ICONS, proof));
