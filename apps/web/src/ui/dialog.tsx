import { X } from 'lucide-preact';
import { createContext, type ComponentChildren } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import * as t from '../text';
import { InDialog } from './heading';

const HoldOpen = createContext<((isHeld: boolean) => void) | undefined>(undefined);

/** For what is shown only once: while it is, Esc does not close the dialog around it, so it needs a button that does. */
export function useHeldOpen(): void {
  const hold = useContext(HoldOpen);
  useLayoutEffect(() => {
    hold?.(true);
    return () => hold?.(false);
  }, []);
}

/** Modal for as long as it is rendered. */
export function Dialog(props: { label: string; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [isHeld, setHeld] = useState(false);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  // Browsers let a page refuse only the first Esc, so a held dialog opens again instead.
  const onClose = () => (isHeld ? dialog.current?.showModal() : props.onClose());
  return (
    <dialog class="card" ref={dialog} aria-label={props.label} onClose={onClose}>
      <HoldOpen.Provider value={setHeld}>
        <InDialog.Provider value={true}>{props.children}</InDialog.Provider>
      </HoldOpen.Provider>
      {!isHeld && (
        <button class="quiet close" aria-label={t.shell.close} onClick={props.onClose}>
          <X />
        </button>
      )}
    </dialog>
  );
}
