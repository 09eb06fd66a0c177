import { eventCatalogue } from '@paraph/gateway/events';

export const REFERENCE_FILE = 'docs/reference/event-types.md';

export const eventReference = (): string => `# Event types

<!-- Made from the audit log's sentences by \`npm run reference\`. -->

These are all the types of [event](events.md). \`paraph events types\` and \`GET /v1/event-types\` give the same list. \`{name}\` is the name of what the event is about. Any other word in braces is a field of the event's \`data\`, or of its \`detail\`.

<!-- prettier-ignore -->
| Type | Says, for example |
| --- | --- |
${eventCatalogue()
  .map(({ type, example }) => `| \`${type}\` | ${example} |`)
  .join('\n')}
`;
