import * as z from 'zod';
import { REQUIREMENT_NAMES } from '../assurance';
import { PROBLEMS } from '../problem-codes';
import { Problem, REFUSAL_REASONS } from '../problems';
import { EXAMPLES } from './examples';
import { tagOf, tags } from './openapi-tags';
import { PROBLEM_MEANINGS } from './problem-meanings';
import {
  hasBody,
  IDEMPOTENCY_HEADER,
  IDEMPOTENT_ROUTES,
  ROUTES,
  SIGNATURE_HEADER,
  type Access,
  type RouteName,
} from './routes';
import { SCHEMAS } from './schemas';

type JsonSchema = z.core.JSONSchema.JSONSchema;

const CODES = Object.entries(PROBLEM_MEANINGS).map(([code, meaning]) => `- \`${code}\`: ${meaning}`);

const ProblemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.enum(Object.keys(PROBLEMS)).describe(`Stable, and the thing to branch on.\n\n${CODES.join('\n')}`),
    detail: z.string(),
    messageId: z.string().describe('Names the message, for a client that has words of its own'),
    parameters: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
    gesture: z.int().optional().describe("Which of the request's gestures is at fault, counted from 0"),
    sample: z.int().optional().describe("Which of that gesture's captures, counted from 0"),
    reason: z.enum(REFUSAL_REASONS).optional(),
    missing: z.enum(REQUIREMENT_NAMES).optional(),
    retryAfterSeconds: z.int().optional(),
  })
  .meta({ id: 'Problem' });

const IDEMPOTENCY_PARAMETER = {
  name: IDEMPOTENCY_HEADER,
  in: 'header',
  description: 'A random value. The same request with the same value gets the first answer again, for 30 minutes',
  schema: { type: 'string' },
};

const INTRODUCTION = `Paraph signs people in by how they move. A device makes a P-256 key and registers it, with \`joinPool\` if it is \
shared or \`acceptInvitation\` if it is somebody's own. A sign-in is then \`createChallenge\` and \`attempt\`.

A request with a field that its route does not have is refused. Answers may gain fields, which a client should ignore. \
The page docs/reference/api.md of the manual walks through each flow.`;

const PROBLEM_EXAMPLE = new Problem('bad-request', 'context: unknown field', {
  messageId: 'field-unknown',
  parameters: { field: 'context' },
});

/** Says what the server really does with further fields, and drops what only hinders readers and code generators. */
function adjust(schema: JsonSchema, io: 'input' | 'output'): void {
  if (schema.properties && io === 'input') schema.additionalProperties ??= false;
  if (io === 'output' && schema.additionalProperties === false) delete schema.additionalProperties;
  if (schema.format === 'uuid' || schema.format === 'date-time') delete schema.pattern;
  // Python's and many other regular expressions have no Unicode properties, and would refuse the whole document.
  if (schema.pattern?.includes('\\p{')) delete schema.pattern;
  if (schema.prefixItems && new Set(schema.prefixItems.map((item) => JSON.stringify(item))).size === 1) {
    [schema.items] = schema.prefixItems;
    delete schema.prefixItems;
  }
}

function securityOf(access: Access): Record<string, string[]>[] {
  if (access === 'anyone') return [];
  if (access === 'app') return [{ clientSecret: [] }];
  return [access === 'device' ? { deviceSignature: [] } : { bearer: [access] }];
}

/** The API as an OpenAPI 3.1 document. */
export function openApi(serverUrl: string, version: string): object {
  const schemas: Record<string, unknown> = {};

  /** Moves named schemas to the document's components. */
  function convert(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
    const text = JSON.stringify(
      z.toJSONSchema(z.object({ schema }), {
        io,
        unrepresentable: 'any',
        override: ({ jsonSchema }) => adjust(jsonSchema, io),
      }),
    );
    const { $defs, properties } = JSON.parse(text.replaceAll('#/$defs/', '#/components/schemas/')) as JsonSchema;
    // One that requests and answers share must stay open, as it is in answers.
    Object.assign(schemas, $defs, io === 'input' ? { ...schemas } : {});
    return properties?.schema as JsonSchema;
  }

  function operation(name: RouteName): object {
    const [verb, path, access] = ROUTES[name];
    const { summary, input, output } = SCHEMAS[name];
    const example = EXAMPLES[name];
    const { properties = {}, required = [] } = convert(input, 'input');
    const inPath = (field: string): boolean => path.split('/').includes(`:${field}`);
    const fields = Object.entries(properties);
    const bodyFields = fields.filter(([field]) => hasBody(verb) && !inPath(field));
    const body = {
      type: 'object',
      properties: Object.fromEntries(bodyFields),
      required: required.filter((field) => !inPath(field)),
      additionalProperties: false,
    };
    const given = Object.entries<unknown>(example?.request ?? {});
    const exampleBody = example && Object.fromEntries(given.filter(([field]) => !inPath(field)));
    const answer = convert(output, 'output');
    return {
      operationId: name,
      tags: [tagOf(name)],
      summary,
      description: example?.notes,
      security: securityOf(access),
      parameters: [
        ...fields
          .filter((entry) => !bodyFields.includes(entry))
          .map(([field, schema]) => ({
            name: field,
            in: inPath(field) ? 'path' : 'query',
            required: required.includes(field),
            schema,
            example: given.find(([each]) => each === field)?.[1],
          })),
        ...(IDEMPOTENT_ROUTES.includes(name) ? [IDEMPOTENCY_PARAMETER] : []),
      ],
      requestBody: bodyFields.length
        ? { required: true, content: { 'application/json': { schema: body, example: exampleBody } } }
        : undefined,
      responses: {
        200: {
          description: 'Done',
          content: { [answer.contentMediaType ?? 'application/json']: { schema: answer, example: example?.answer } },
        },
        default: { $ref: '#/components/responses/Problem' },
      },
    };
  }

  const paths: Record<string, Record<string, object>> = {};
  for (const [name, [verb, path]] of Object.entries(ROUTES)) {
    (paths[path.replace(/:(\w+)/g, '{$1}')] ??= {})[verb.toLowerCase()] = operation(name as RouteName);
  }
  const securitySchemes = {
    bearer: { type: 'http', scheme: 'bearer', description: "A sign-in's `session`, or an API token" },
    clientSecret: { type: 'http', scheme: 'basic', description: "An app's client id and secret" },
    deviceSignature: {
      type: 'apiKey',
      in: 'header',
      name: SIGNATURE_HEADER,
      description:
        "ECDSA with P-256 and SHA-256, by the device's key, over the exact bytes of the body, which holds a challenge's `nonce`. Send r and s side by side (64 bytes) or in DER, as base64url",
    },
  };
  const problem = { schema: convert(ProblemSchema, 'output'), example: PROBLEM_EXAMPLE.toJSON() };
  const responses = {
    Problem: { description: 'An RFC 9457 problem', content: { 'application/problem+json': problem } },
  };
  return {
    openapi: '3.1.0',
    info: { title: 'Paraph', version, description: INTRODUCTION },
    servers: [{ url: serverUrl }],
    tags: tags(),
    paths,
    components: { schemas, responses, securitySchemes },
  };
}
