import {
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import type { z } from 'zod';
import { type PipelineConfig, pipelineConfig } from '../../../shared/config/pipeline.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { suggest } from '../../../shared/nearest.ts';
import { jsonPointer, type Problem, ProblemError } from '../../../shared/problem.ts';
import { configError, type Findings } from '../compile/config-problem.ts';

/** The objects of a config that stand above an expression. */
const DEPTH_ABOVE_EXPRESSIONS = 3;

/** Reads JSON as people type it, with comments and trailing commas. Throws the first syntax error. */
export function parseJson(given: string, findings: Findings): unknown {
  const text = given.replace(/^\uFEFF/, '');
  if (text.length > LIMITS.configBytes) {
    throw configError('limit', `The config is larger than ${LIMITS.configBytes / 2 ** 20} MiB.`);
  }
  checkDepth(text);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error || !tree) {
    const cause = error
      ? printParseErrorCode(error.error)
          .replaceAll(/\B[A-Z]/g, ' $&')
          .toLowerCase()
      : 'it is empty';
    const line = text.slice(0, error?.offset).split('\n').length;
    throw new ProblemError({
      code: 'config-syntax',
      message: `The config is not valid JSON: ${cause} on line ${line}.`,
      line,
    });
  }
  checkKeys(tree, '', findings);
  return getNodeValue(tree);
}

function checkDepth(text: string): void {
  const depth = { objects: 0, arrays: 0 };
  const enter = (kind: keyof typeof depth) => () => {
    if (++depth[kind] <= LIMITS.expressionDepth + DEPTH_ABOVE_EXPRESSIONS) return;
    throw configError(
      'limit',
      `An expression is nested more than ${LIMITS.expressionDepth} levels deep.`,
      'A lookup can replace a long chain of `if` nodes.',
    );
  };
  visit(text, {
    onObjectBegin: enter('objects'),
    onArrayBegin: enter('arrays'),
    onObjectEnd: () => depth.objects--,
    onArrayEnd: () => depth.arrays--,
  });
}

/** Finds the keys that would be lost without a word: a repeated one, and the one that Zod leaves out. */
function checkKeys({ type, children = [] }: Node, path: string, findings: Findings): void {
  const seen = new Set<unknown>();
  children.forEach((child, index) => {
    const [key, value = child] = type === 'object' ? child.children! : [];
    const at = path + jsonPointer(key ? String(key.value) : index);
    if (key && seen.has(key.value))
      findings.add(at, configError('duplicate', `The key "${key.value}" appears twice.`));
    if (key?.value === '__proto__') {
      const hint = 'If it names a column, write "__PROTO__": column names match in any case.';
      findings.add(at, configError('shape', 'The key "__proto__" is reserved.', hint));
    }
    seen.add(key?.value);
    if (value.children) checkKeys(value, at, findings);
  });
}

export interface ShapeProblem {
  problem: Problem;
  path: PropertyKey[];
}

/** Checks a value against the config's schema, and says what is wrong in the config's own words. */
export function checkShape(value: unknown): { config?: PipelineConfig; wrong: ShapeProblem[] } {
  const choices = new Map<string, string[]>();
  const result = pipelineConfig.safeParse(value, {
    reportInput: true,
    error: (issue) => {
      if (issue.code === 'unrecognized_keys') {
        choices.set(jsonPointer(...(issue.path ?? [])), Object.keys((issue.inst as z.ZodObject).shape));
      }
      return undefined;
    },
  });
  const wrong = (result.error?.issues ?? []).flatMap((issue): ShapeProblem[] => {
    const at = (path: PropertyKey[], code: string, message: string, hint?: string) => ({
      path,
      problem: { code: `config-${code}`, message, hint, path: jsonPointer(...path) },
    });
    if (issue.code !== 'unrecognized_keys') return [at(issue.path, 'shape', ...describe(issue))];
    const known = choices.get(jsonPointer(...issue.path)) ?? [];
    return issue.keys.map((key) =>
      at([...issue.path, key], 'unknown-key', `Unknown key "${key}".`, suggest(key, known)),
    );
  });
  return { config: result.data, wrong };
}

function describe(issue: z.core.$ZodIssue): [message: string, hint?: string] {
  const key = String(issue.path.findLast((segment) => typeof segment === 'string') ?? 'The config');
  const tagged = issue.code === 'invalid_union' && issue.discriminator;
  const given = tagged ? (issue.input as Record<string, unknown>)[tagged] : issue.input;
  const options =
    issue.code === 'invalid_value' ? issue.values : 'options' in issue ? issue.options : undefined;
  if (given === undefined && issue.code !== 'custom') return [`"${key}" is missing.`];
  if (Array.isArray(options)) {
    return [
      `${JSON.stringify(given).slice(0, 60)} is not a known ${key}.`,
      suggest(JSON.stringify(given).replaceAll('"', ''), options.map(String)),
    ];
  }
  if (issue.code === 'invalid_type')
    return [`"${key}" must be ${/^[aeiou]/.test(issue.expected) ? 'an' : 'a'} ${issue.expected}.`];
  if (issue.code === 'too_small' && issue.message.startsWith('Too small')) {
    return [
      issue.origin === 'array'
        ? `"${key}" needs at least one entry.`
        : issue.origin === 'string'
          ? `"${key}" cannot be empty.`
          : `"${key}" must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}.`,
    ];
  }
  if (issue.code === 'too_big') return [`"${key}" is past its limit of ${issue.maximum}.`];
  return [issue.message];
}
