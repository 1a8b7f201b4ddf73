import { useEffect, useRef } from 'react';
import type { ExprNode } from '../../../../shared/config/node.ts';
import { valueAt } from '../../../../shared/json/value.ts';
import { call } from '../../../api/client.ts';
import { useEditor } from '../editor-context.ts';
import { retypeColumn, tableOf } from '../model/mapping-columns.ts';
import type { OutlineOf } from '../model/outline.ts';

/**
 * Gives the function to call when a column's formula changes. When the formula comes to give another type,
 * the table's column takes that type; a type that the user chose stays for as long as the formula's does.
 */
export function useTypeFollowing(pointer: string, name: string) {
  const { slug, text, config, change } = useEditor();
  const asking = useRef<AbortController>(undefined);
  /** The last formula that had a type: those typed on the way to the next often have none. */
  const lastTyped = useRef<{ name: string; formula: unknown }>(undefined);
  useEffect(() => () => asking.current?.abort(), []);

  async function follow(before: unknown, after: unknown, signal: AbortSignal) {
    const mapping = valueAt(config, pointer) as OutlineOf<'mappings'>;
    if (lastTyped.current?.name !== name) lastTyped.current = { name, formula: before };
    const formulas = [lastTyped.current.formula, after] as ExprNode[];
    const source = mapping.source_container_id ?? '';
    const [was, is] = await call('preview.types', { slug, text, source, formulas }, signal);
    if (!is) return;
    lastTyped.current = { name, formula: after };
    if (was?.type !== is.type && tableOf(config, mapping))
      change((now) => retypeColumn(now, pointer, { name, ...is }));
  }

  return (before: unknown, after: unknown) => {
    asking.current?.abort();
    asking.current = new AbortController();
    // With no answer the type stays, and validation says if it no longer fits.
    follow(before, after, asking.current.signal).catch(() => {});
  };
}
