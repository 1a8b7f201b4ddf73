import type { Problem } from '../../../shared/problem.ts';

/** A statement that can be read in two ways, which the Statements tab shows side by side. */
export const isQuestion = ({ code }: Problem) => code === 'date-order' || code === 'sign';
