import { useMemo } from 'react';
import type { Problem } from '../../../../shared/problem.ts';
import { useQuery } from '../../../api/use-query.ts';
import { PAUSE, useSettled } from './use-settled.ts';

const placeOf = ({ path, code }: Problem) => `${code} ${path}`;

/** A draft's problems. One goes as soon as it is mended, but comes only once it has outlasted a pause. */
export function useProblems(slug: string, text: string, atFirst: Problem[]): Problem[] {
  const found = useQuery('config.validate', { slug, text }, ['pipeline.changed']).data ?? atFirst;
  const lasting = useSettled(JSON.stringify(found), PAUSE.toRest);
  return useMemo(() => {
    const places = new Set((JSON.parse(lasting) as Problem[]).map(placeOf));
    return found.filter((problem) => places.has(placeOf(problem)));
  }, [found, lasting]);
}
