import type { TicketKind } from '@paraph/store';

/** Paper gets lost and photographed, so these bind no device, and work only where a pool's device stands. */
export const SHARED_ONLY_KINDS: TicketKind[] = ['sheet', 'supervised'];
/** Those that an admin or the holder of a role has issued. */
export const ISSUED_KINDS: TicketKind[] = ['invitation', ...SHARED_ONLY_KINDS];
export const INVITATION_KINDS: TicketKind[] = [...ISSUED_KINDS, 'first-admin', 'upstream', 'self-enrolment'];
