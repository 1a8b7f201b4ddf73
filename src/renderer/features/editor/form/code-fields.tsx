import { completeFromList } from '@codemirror/autocomplete';
import { sql, SQLDialect } from '@codemirror/lang-sql';
import { EditorView, keymap } from '@codemirror/view';
import { use, useMemo } from 'react';
import { exprNode } from '../../../../shared/config/node.ts';
import { pointerSegments, valueAt } from '../../../../shared/json/value.ts';
import { jsonPointer } from '../../../../shared/problem.ts';
import { CodeEditor, type Mark } from '../../../ui/code-editor.tsx';
import { PAUSE, useSettled } from '../draft/use-settled.ts';
import { formulaLanguage, type Scope } from '../formula/formula-language.ts';
import { type ParsedFormula, parseFormula } from '../formula/parse.ts';
import { printFormula } from '../formula/print.ts';
import { FormulaError, type Span } from '../formula/tokens.ts';
import { FieldFrame } from './field-frame.tsx';
import { type ControlProps, explain, FormContext, useError, useProblemsWithin } from './form-context.ts';
import { useUnfinished } from './unfinished.ts';
import { useTyped } from './use-typed.ts';

const ONE_LINE = [
  keymap.of([{ key: 'Enter', run: () => true }]),
  EditorView.clipboardInputFilter.of((text) => text.replace(/\s*[\r\n]\s*/g, ' ')),
];

/** The same value for as long as it is equal, so that an editor is not set up again at each key. */
function useSteady<Value>(value: Value): Value {
  const json = JSON.stringify(value);
  return useMemo(() => JSON.parse(json) as Value, [json]);
}

/** Where the innermost node on the way to a problem is written. */
function spanOf({ node, spans }: ParsedFormula, path: string): Span {
  const segments = pointerSegments(path);
  const found = segments.map((_, depth) =>
    spans.get(valueAt(node, jsonPointer(...segments.slice(0, depth + 1)))),
  );
  return found.findLast(Boolean) ?? spans.get(node)!;
}

function printed(value: unknown): string {
  const { data } = exprNode.safeParse(value);
  return data ? printFormula(data) : '';
}

function readFormula(text: string, required?: boolean): ParsedFormula | FormulaError | undefined {
  if (!required && text.trim() === '') return undefined;
  const parsed = parseFormula(text);
  if (parsed instanceof FormulaError) return parsed;
  const issue = exprNode.safeParse(parsed.node).error?.issues[0];
  return issue ? new FormulaError(issue.message, spanOf(parsed, jsonPointer(...issue.path))) : parsed;
}

type FormulaProps = Omit<ControlProps, 'schema'> & { help?: string; placeholder?: string };

export function FormulaField({ value, onChange, pointer, required, placeholder, ...frame }: FormulaProps) {
  const { columns, lookups } = use(FormContext);
  const scope = useSteady<Scope>({ columns, lookups });
  const extensions = useMemo(() => [formulaLanguage(scope), ONE_LINE], [scope]);
  const own = useMemo(() => printed(value), [value]);
  const { text, type } = useTyped(own, (typed) => {
    const read = readFormula(typed, required);
    if (read instanceof FormulaError) return undefined;
    onChange(read?.node);
    return printed(read?.node);
  });
  const read = useMemo(() => readFormula(text, required), [text, required]);
  const isUnfinished = read instanceof FormulaError && text !== own;
  useUnfinished(isUnfinished);

  const problems = useProblemsWithin(pointer).map((problem) => ({
    ...(read && !(read instanceof FormulaError)
      ? spanOf(read, problem.path!.slice(pointer.length))
      : { from: 0, to: 0 }),
    message: explain(problem),
  }));
  const hasPaused = useSettled(text, PAUSE.toRest) === text;
  const slips = isUnfinished && hasPaused ? [{ ...read.span, message: read.message }] : [];
  const marks = useSteady<Mark[]>(isUnfinished ? slips : problems);
  return (
    <FieldFrame {...frame} error={marks[0]?.message}>
      <CodeEditor
        variant="field"
        label={frame.label}
        value={text}
        onChange={type}
        extensions={extensions}
        marks={marks}
        placeholder={placeholder}
        undo={false}
      />
    </FieldFrame>
  );
}

const SPARK = SQLDialect.define({
  keywords:
    'and as between case cast distinct else end false from ilike in interval is like not null or rlike then true when',
  identifierQuotes: '`',
  doubleQuotedStrings: true,
  backslashEscapes: true,
});

const quoteForSpark = (name: string) =>
  /^[a-z_]\w*$/i.test(name) ? name : `\`${name.replaceAll('`', '``')}\``;

export function SqlField({ schema, value, onChange, pointer, ...frame }: ControlProps) {
  const columns = useSteady(use(FormContext).columns);
  const isSpark = schema.format === 'spark-sql';
  const extensions = useMemo(() => {
    if (!isSpark) return sql();
    const options = columns.map(({ name, type }) => ({
      label: name,
      detail: type,
      apply: quoteForSpark(name),
      boost: 1,
    }));
    return [sql({ dialect: SPARK }), SPARK.language.data.of({ autocomplete: completeFromList(options) })];
  }, [columns, isSpark]);
  return (
    <FieldFrame {...frame} help={schema.description} error={useError(pointer)}>
      <CodeEditor
        variant="field"
        label={frame.label}
        value={typeof value === 'string' ? value : ''}
        onChange={(text) => onChange(text === '' && !frame.required ? undefined : text)}
        extensions={extensions}
        placeholder={isSpark ? 'Spark SQL' : 'SELECT …'}
        undo={false}
      />
    </FieldFrame>
  );
}
