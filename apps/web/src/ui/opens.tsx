import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import * as t from '../text';
import { Quiet } from './choice';
import { Dialog } from './dialog';
import { Form, type Submitted } from './form';
import { Screen } from './screen';

interface OpensProps {
  label: string;
  class?: string;
  initiallyOpen?: boolean;
  onOpened?: () => void;
  onClosed?: () => void;
  children: (close: () => void) => ComponentChildren;
}

/** A button that opens a dialog. */
export function Opens({ label, initiallyOpen = false, onOpened, onClosed, children, ...button }: OpensProps) {
  const [open, setOpen] = useState(initiallyOpen);
  function show(): void {
    setOpen(true);
    onOpened?.();
  }
  function close(): void {
    setOpen(false);
    onClosed?.();
  }
  return (
    <>
      <button type="button" {...button} aria-haspopup="dialog" onClick={show}>
        {label}
      </button>
      {open && (
        <Dialog label={label} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

interface AsksProps<Answer> extends Pick<OpensProps, 'label' | 'class' | 'onOpened' | 'onClosed'> {
  title?: string;
  lead?: string;
  submit?: string;
  danger?: boolean;
  run: (values: Submitted) => Promise<Answer>;
  /** What to show of the answer, such as a secret. Without it the dialog closes. */
  then?: (answer: Answer, close: () => void) => ComponentChildren;
  /** The form's fields. */
  children?: ComponentChildren;
}

function Question<Answer>({ close, ...props }: AsksProps<Answer> & { close: () => void }) {
  const { label, title = label, submit = label, lead, danger, run, then } = props;
  const [answered, setAnswered] = useState<{ answer: Answer }>();
  async function send(values: Submitted): Promise<void> {
    const answer = await run(values);
    if (then) setAnswered({ answer });
    else close();
  }
  if (answered) return <>{then?.(answered.answer, close)}</>;
  return (
    <Screen title={title} lead={lead}>
      <Form submit={submit} danger={danger} onSubmit={send}>
        {props.children}
      </Form>
      <Quiet onClick={close}>{t.shell.cancel}</Quiet>
    </Screen>
  );
}

/** A button that asks for confirmation, or for a few values, before it acts. */
export function Asks<Answer>(props: AsksProps<Answer>) {
  const { label, onOpened, onClosed, danger } = props;
  return (
    <Opens {...{ label, onOpened, onClosed }} class={`${props.class ?? ''} ${danger ? 'danger' : ''}`}>
      {(close) => <Question {...props} close={close} />}
    </Opens>
  );
}
