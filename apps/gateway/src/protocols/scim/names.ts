import type { Site } from '../../site/site';

export const SCIM_PATH = '/scim/v2';
export const MEDIA_TYPE = 'application/scim+json';

export const baseUrlOf = ({ publicUrl }: Site): string => publicUrl + SCIM_PATH;

export const coreSchema = (name: string): string => `urn:ietf:params:scim:schemas:core:2.0:${name}`;
export const messageSchema = (name: string): string => `urn:ietf:params:scim:api:messages:2.0:${name}`;

/** Attribute names ignore case (RFC 7643, 2.1), and a core one may carry its schema in front (RFC 7644, 3.10). */
export const plainName = (name: string): string =>
  name.toLowerCase().replace(/^urn:ietf:params:scim:schemas:core:2\.0:(user|group):/, '');
