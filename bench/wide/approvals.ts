import type { Gesture, Response } from '@paraph/client';
import { range, typicalMs, type Figures } from '../timing';
import { runCommand } from './run-command';
import { gesturesOf, type Ward } from './ward';

/** Asks for one signature under 3 fields of 200 characters, times `scale`. An approval may have 30. */
export const askApproval = ({ orders }: Ward, scale: number): Promise<Response<'createApproval'>> =>
  orders.call('createApproval', {
    title: 'Give morphine',
    fields: range(3 * scale).map((n) => ({ label: `Field ${n}`, value: 'Five mg.'.repeat(25) })),
    signers: [{ meaning: 'given' }],
  });

/** From the app's request, through a badge and a gesture at the kiosk, to the receipt in the app's hands. */
export async function timeApprovals(ward: Ward, scale: number): Promise<Figures> {
  const { site, kiosk, nurse, orders } = ward;
  let receipt: string | undefined;
  async function approve(gesture: Gesture): Promise<void> {
    const { id, code } = await askApproval(ward, scale);
    const { position, pending } = await kiosk.inspectApproval(code);
    if (!pending) throw new Error('The approval cannot be signed');
    await kiosk.scanBadge(nurse.badge, { signOutOthers: false });
    const challenge = await kiosk.challenge({ badge: nurse.badge, approval: pending.digest });
    await kiosk.signApproval(
      challenge,
      { code, position, shown: { content: pending.content, meaning: 'given' } },
      gesture,
    );
    ({ receipt } = await orders.call('getApproval', { id }));
  }
  return {
    approvalMs: await typicalMs(gesturesOf(ward, 18), approve),
    receiptCommandMs: await typicalMs(range(3), () => runCommand(site, ['receipt', 'verify', '-'], { input: receipt })),
  };
}
