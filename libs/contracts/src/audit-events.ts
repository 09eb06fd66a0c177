/** Everything that the audit log records. The gateway has a sentence for each. */
export type AuditEventName =
  | `api-token.${'created' | 'expiring' | 'revoked'}`
  | `approval.${'created' | 'signed' | 'refused' | 'declined' | 'cancelled' | 'expired' | 'undelivered'}`
  | `backup.${'made' | 'restored'}`
  | 'clock.confirmed'
  | `badge.${'issued' | 'changed' | 'revoked'}`
  | `api.${'created' | 'changed' | 'deleted'}`
  | `client.${'created' | 'changed' | 'deleted' | 'secret-replaced' | 'secret-confirmed'}`
  | `device.${'bound' | 'shared' | 'confirmed' | 'renamed' | 'revoked'}`
  | `device.${'registered' | 'serial-set' | 'restored' | `key-${'added' | 'replaced' | 'vouched' | 'revoked'}`}`
  | `enrolment.${'approved' | 'requested' | 'seconded' | 'cancelled'}`
  | `gesture.${'enrolled' | 'confirmed' | 'tries-confirmed' | 'id-refused' | 'rolled-back' | 'revoked'}`
  | `gestures.${'erased' | 'expiring' | 'expired'}`
  | `consent.${'given' | 'cohort-changed' | 'notice-published'}`
  | 'revocations.applied'
  | 'grant.approved'
  | `group.${'created' | 'renamed' | 'deleted' | 'joined' | 'left'}`
  | `invitation.${'issued' | 'accepted'}`
  | 'mail.undelivered'
  | `model.${'requested' | 'rolled-back'}`
  | `notice.${'disputed' | 'resolved'}`
  | 'pairing.issued'
  | `passkey.${'added' | 'renamed' | 'confirmed' | 'suspended' | 'removed'}`
  | `password.${'set' | 'removed'}`
  | `person.${'created' | 'changed' | 'erased' | 'exported' | 'first-admin' | 'reset' | 'unlocked'}`
  | `pin.${'set' | 'removed'}`
  | 'policy.changed'
  | `pool.${'created' | 'changed' | 'deleted' | 'token-issued' | 'token-confirmed' | 'token-revoked'}`
  | `receipt-key.${'rotated' | 'compromised'}`
  | `recovery-codes.${'issued' | 'confirmed'}`
  | `role.${'given' | 'taken'}`
  | 'self-enrolment.issued'
  | 'sessions.ended'
  | 'sheet.issued'
  | `sign-in.${'accepted' | 'rejected' | 'approved' | 'vouched' | 'tries-spent'}`
  | 'sign-out'
  | 'signing-keys.rotated'
  | 'site-key.rotated'
  | `sso.${'granted' | 'refused' | 'logout-undelivered' | 'refresh-token-reused'}`
  | `webhook.${'created' | 'changed' | 'deleted' | 'secret-replaced' | 'event-skipped'}`
  | `webhook.${'failing' | 'recovered' | 'gone'}`
  | `upstream.${'issued' | 'refused'}`;
