import type { OpenOption, ReadOptions } from '@paraph/capture/files';
import * as t from '../text';
import { Field, Form, Tick, type Values } from '../ui/form';

const words = t.playground.questions;

function Question({ option }: { option: OpenOption }) {
  if (option === 'rate' || option === 'aspect') {
    return <Field name={option} label={words[option]} pattern="\d*[1-9]\d*([.,]\d+)?" optional />;
  }
  if (option === 'columns') {
    return (
      <>
        {Object.entries(words.columns).map(([role, label]) => (
          <Field key={role} name={role} label={label} optional />
        ))}
      </>
    );
  }
  return (
    <fieldset>
      <legend>{words[option].label}</legend>
      {Object.entries(words[option].choices).map(([value, label]) => (
        <Tick key={value} type="radio" name={option} value={value} label={label} />
      ))}
    </fieldset>
  );
}

function answerTo(option: OpenOption, { text }: Values): unknown {
  if (option === 'columns') {
    const named = Object.keys(words.columns).filter((role) => text(role));
    return Object.fromEntries(named.map((role) => [role, text(role)]));
  }
  if (!text(option)) return undefined;
  return option === 'rate' || option === 'aspect' ? Number(text(option).replace(',', '.')) : text(option);
}

/** Asks for what a recording leaves open. */
export const Questions = ({ open, onAnswered }: { open: OpenOption[]; onAnswered: (answers: ReadOptions) => void }) => (
  <Form
    submit={words.submit}
    onSubmit={(values) => onAnswered(Object.fromEntries(open.map((option) => [option, answerTo(option, values)])))}
  >
    {open.map((option) => (
      <Question key={option} option={option} />
    ))}
  </Form>
);
