import { useState } from 'react';
import type { Routes } from '../../navigation/routes.ts';
import { declaredNodes } from './model/nodes.ts';
import type { Outline } from './model/outline.ts';

/** A request to bring a place into view and put the cursor there. Each is a new object. */
export interface Focus {
  pointer: string;
}

function startingPlace({ node, pointer }: Routes['editor'], config: Outline) {
  if (pointer !== undefined) return { pointer, focus: { pointer } };
  const nodes = declaredNodes(config);
  const named = nodes.filter(({ id }) => id === node);
  const candidates = named.length > 0 ? named : nodes;
  const first = candidates.find(({ kind }) => kind === 'mapping' || kind === 'promotion') ?? candidates[0];
  return { pointer: first?.pointer ?? '' };
}

/** What is selected: at first the place that the route names, else the node where most is decided. */
export function useSelection(route: Routes['editor'], config: Outline) {
  const [place, setPlace] = useState<{ pointer: string; focus?: Focus }>(() => startingPlace(route, config));
  const asked = JSON.stringify([route.node, route.pointer]);
  const [answered, setAnswered] = useState(asked);
  if (asked !== answered) {
    setAnswered(asked);
    setPlace(startingPlace(route, config));
  }
  return {
    ...place,
    select: (pointer: string) => setPlace({ pointer }),
    reveal: (pointer: string) => setPlace({ pointer, focus: { pointer } }),
  };
}
