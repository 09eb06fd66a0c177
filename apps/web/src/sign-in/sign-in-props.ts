import type { SignedIn } from '@paraph/client';
import type { MethodName, Strictness } from '@paraph/contracts';
import type { ComponentChildren } from 'preact';

export interface SignInProps {
  /** Nobody else may sign in. */
  username?: string;
  /** Whom to begin with, if they have a key here or the device is shared. */
  suggestedUsername?: string;
  strictness?: Strictness;
  /** Another provider has identified them: a drawn one-time code will do, and a password will not. */
  allowCode?: boolean;
  /** `code` begins with that code. */
  purpose?: 'passcode' | 'code';
  supplements?: MethodName[];
  /** What to begin with, instead of what was last used here. */
  method?: MethodName;
  /** Ignore that this browser is also a shared device. */
  personalOnly?: boolean;
  title?: string;
  lead?: string;
  /** What it throws is shown, and the person can try again. */
  onSignedIn: (signedIn: SignedIn) => unknown;
  /** Further buttons, beneath the first screen. */
  children?: ComponentChildren;
}
