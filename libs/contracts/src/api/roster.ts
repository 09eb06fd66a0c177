import * as z from 'zod';
import { boundedList } from '../bounded-list';
import { COLUMN_USES, IMPORT_FAULTS, ROSTER_LIMITS, SKIP_REASONS } from '../roster';
import { line } from '../text';
import { Id, Instant, IssuedCode, Nothing, pageOf, Paging } from './fields';
import { Addressee, PersonSummary } from './records';

const ColumnUse = z.enum(COLUMN_USES);

const ImportFile = z.object({
  csv: z.string().max(ROSTER_LIMITS.fileBytes).optional().describe('The file as text'),
  base64: z
    .base64()
    .max(4 * Math.ceil(ROSTER_LIMITS.fileBytes / 3))
    .optional()
    .describe('Or its bytes, in whichever encoding it was saved'),
  encoding: line(40)
    .optional()
    .describe('For `base64` that is neither UTF-8, UTF-16 nor Windows-1252, such as `windows-1250`'),
  columns: boundedList(z.object({ header: z.string().max(1000), use: ColumnUse }), 0, ROSTER_LIMITS.columns)
    .default([])
    .describe('How to read the columns whose headers do not tell'),
  exact: z
    .boolean()
    .default(false)
    .describe('Let an empty cell clear a value, and take people out of the groups that their row does not list'),
});

const hasOneFile = ({ csv, base64 }: { csv?: string; base64?: string }): boolean =>
  (csv === undefined) !== (base64 === undefined);
const ONE_FILE = { path: ['csv'], error: 'give the file as either csv or base64' };

const ImportFault = z
  .object({
    code: z.enum(IMPORT_FAULTS),
    line: z.int().optional().describe('Of the file, counted from 1. Unset if the whole file is at fault'),
    column: z.string().optional().describe('Its header'),
    value: z.string().optional(),
    other: z.string().optional().describe('The line, column, username or limit that it conflicts with'),
    detail: z.string().describe('The fault in English, without its line'),
  })
  .meta({ id: 'ImportFault' });

const ImportChange = z.object({
  field: z.string().describe("One of a person's fields, `groups`, `badge`, or the name of an attribute"),
  from: z.string().nullable(),
  to: z.string().nullable(),
});

const ImportTotals = z.object({
  created: z.int(),
  changed: z.int(),
  unchanged: z.int(),
  deactivated: z.int().describe('Of those who are changed'),
  newGroups: z.array(z.string()),
});

const Choice = z.object({
  groupId: Id.optional().describe('The members of this group'),
  personIds: boundedList(Id, 1, 1000).optional().describe('Or these people'),
  everyone: z.literal(true).optional().describe('Or everybody whom the caller may see'),
  preview: z.boolean().default(false).describe('Only count, and issue nothing'),
});

const hasOneChoice = ({ groupId, personIds, everyone }: z.output<typeof Choice>): boolean =>
  [groupId, personIds, everyone].filter(Boolean).length === 1;
const ONE_CHOICE = { path: ['groupId'], error: 'give exactly one of groupId, personIds and everyone' };

const Invitees = Choice.extend({
  days: z.int().min(1).max(ROSTER_LIMITS.lifetimeDays).default(14).describe('How long each code works'),
  again: z.boolean().default(false).describe('Also those who still hold such a code, which then stops working'),
  enrolled: z.boolean().default(false).describe('Also those who have a way in already'),
});

const Batch = z.object({
  count: z.int().describe('How many people get one'),
  replaced: z.int().describe('How many of them held one, which stops working'),
  skipped: z.array(z.object({ username: z.string(), reason: z.enum(SKIP_REASONS) })),
});

const PrintedBadge = z.object({ text: z.string().describe("The QR code's content"), validUntil: Instant.nullable() });
const Printout = Batch.extend({ siteName: z.string() });

const MailState = z.enum(['waiting', 'sent', 'failed']);

const DeviceRefusals = z.object({
  id: Id,
  name: z.string().nullable(),
  pool: z.string().nullable().describe("Its pool's name, if it is shared"),
  refused: z.int(),
  accepted: z.int(),
});

export const ROSTER_SCHEMAS = {
  previewImport: {
    summary: 'Read a CSV file of people, and tell what importing it would change',
    input: ImportFile.refine(hasOneFile, ONE_FILE),
    output: ImportTotals.extend({
      encoding: z.string().optional().describe('What `base64` was read as'),
      columns: z.array(z.object({ header: z.string(), use: ColumnUse, attribute: z.string().optional() })),
      rows: z
        .array(z.object({ line: z.int(), username: z.string(), isNew: z.boolean(), changes: z.array(ImportChange) }))
        .describe('Those that would change something'),
      faults: z.array(ImportFault).describe('While there is any, nothing can be imported'),
      digest: z.string().describe('Stands for these changes: see `importPeople`'),
    }),
  },
  importPeople: {
    summary: 'Create and change the people of a CSV file: all of them, or none',
    input: ImportFile.extend({
      digest: z.string().max(100).optional().describe("A preview's. The import is refused if it would now differ"),
    }).refine(hasOneFile, ONE_FILE),
    output: ImportTotals,
  },

  issueSheets: {
    summary: 'Issue the codes for printed sheets, which enrol people at a shared device; they are shown once',
    input: Invitees.extend({
      badges: z
        .enum(['none', 'missing', 'replace'])
        .default('none')
        .describe('Also issue QR badges: to those of them who have none, or to all in place of their old ones'),
    }).refine(hasOneChoice, ONE_CHOICE),
    output: Printout.extend({
      badges: z.int().describe('How many of the sheets come with one'),
      replacedBadges: z.int(),
      items: z.array(IssuedCode.extend({ person: Addressee, badge: PrintedBadge.optional() })),
    }),
  },
  issueBadges: {
    summary: 'Issue QR badges to those who have none; they are shown once',
    input: Choice.extend({
      days: z.int().min(1).max(3650).optional().describe('How long each badge works; by default until it is revoked'),
      again: z.boolean().default(false).describe('Also those who have one, which then stops working'),
    }).refine(hasOneChoice, ONE_CHOICE),
    output: Printout.extend({ items: z.array(PrintedBadge.extend({ person: Addressee })) }),
  },
  mailInvitations: {
    summary: 'Issue invitations, and queue a mail with each',
    input: Invitees.refine(hasOneChoice, ONE_CHOICE),
    output: Batch,
  },
  getMailStatus: {
    summary: 'Whether the site can send mail, and how that is going',
    input: Nothing,
    output: z.object({
      configured: z.boolean(),
      waiting: z.int(),
      failed: z.int(),
      holdUp: z.string().nullable().describe('Why the latest try at a waiting mail failed'),
    }),
  },

  listUnenrolled: {
    summary: 'List the active people who have no way in yet, by username',
    input: Paging.extend({
      groupId: Id.optional(),
      mail: MailState.optional().describe('Only those whose invitation mail is in this state'),
    }),
    output: pageOf(
      z.object({
        person: PersonSummary.extend({ email: z.string().nullable() }),
        sheetExpiresAt: Instant.nullable().describe('If they hold a sheet that works'),
        invitationExpiresAt: Instant.nullable().describe('If they hold a link that works'),
        mail: z.object({ state: MailState, failure: z.string().nullable() }).nullable().describe('With that link'),
        hasBadge: z.boolean().describe('They have a QR badge that works'),
      }),
    ).extend({ people: z.int().describe('All the active people of the group'), unenrolled: z.int() }),
  },
  listExpiring: {
    summary: 'List the active people whose unused gestures will soon be destroyed, by username',
    input: Paging.extend({ groupId: Id.optional() }),
    output: pageOf(
      z.object({ person: PersonSummary.extend({ email: z.string().nullable() }), gesturesExpireAt: Instant }),
    ),
  },
  listFailing: {
    summary: 'The people and the shared devices whose sign-ins keep failing, worst first',
    input: z.object({
      groupId: Id.optional(),
      days: z.coerce.number<number>().int().min(1).max(90).default(7),
      limit: Paging.shape.limit,
    }),
    output: z.object({
      people: z.array(
        z.object({
          person: PersonSummary,
          refused: z.int(),
          accepted: z.int(),
          refusedInARow: z.int().describe('Since their last accepted sign-in'),
          lastRefusedAt: Instant,
          causes: z.array(z.object({ cause: z.string(), words: z.string(), count: z.int() })),
          devices: z.array(DeviceRefusals).describe('Where they were refused, most often first'),
        }),
      ),
      devices: z.array(DeviceRefusals.extend({ people: z.int().describe('How many people it refused') })),
    }),
  },
};
