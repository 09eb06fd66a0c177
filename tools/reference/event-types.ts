import { eventCatalogue } from '@paraph/gateway/events';

export const REFERENCE_FILE = 'docs/reference/event-types.md';

export const eventReference = (): string => `# Event types

<!-- Made from the audit log's sentences by \`npm run reference\`. -->

This page lists every type of [event](audit.md#an-event) that the audit log records. Use it to choose what a SIEM receives and alerts on.
\`paraph events types\` and \`GET /v1/event-types\` give the same list.

In the examples, \`{name}\` stands for the name of what the event is about. Any other word in braces is a field of the event's \`data\`
or of its \`detail\`.

<!-- prettier-ignore -->
| Type | Says, for example |
| --- | --- |
${eventCatalogue()
  .map(({ type, example }) => `| \`${type}\` | ${example} |`)
  .join('\n')}
`;
