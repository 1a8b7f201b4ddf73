import type { Sign } from '../../../../../shared/bank-reading.ts';
import type { Chain } from '../rows/balances.ts';
import type { Entry, RowReader } from '../rows/entries.ts';
import { type Decision, fromSiblings } from '../table/clues.ts';
import { isDoubtfulPair } from '../words/directions.ts';
import { gatherSignClues, type SignClues } from './sign-clues.ts';

const SAYS: Record<Sign, string> = {
  'out-negative': 'Money out is negative',
  'out-positive': 'Money out is positive',
};
const WORDS_FIT = 'the descriptions fit that';
const OPEN: Decision<Sign> = {
  value: 'out-negative',
  basis: 'open',
  rivals: ['out-negative', 'out-positive'],
};

function decided(value: Sign, basis: 'proof' | 'habit', reason: string): Decision<Sign> {
  return { value, basis, reason: `${SAYS[value]}: ${reason}.` };
}

/** `chains` are the balances of the file's accounts, chained with the amounts as written. */
export function decideSign(entries: readonly Entry[], reader: RowReader, chains: Chain[]): Decision<Sign> {
  const { clues } = reader;
  if (clues.choices.sign) return { value: clues.choices.sign, basis: 'proof' };
  const rows = entries.filter(({ fate, amount }) => fate === 'transaction' && amount !== 0n);
  if (rows.length === 0 || statesDirection(reader)) return { value: 'out-negative', basis: 'habit' };
  const signs = gatherSignClues(rows, reader, chains);
  const own = signs.negative > signs.positive ? whenMostlyNegative(signs) : whenMostlyPositive(signs);
  if (own?.basis === 'proof') return own.value === (clues.known?.sign ?? own.value) ? own : OPEN;
  if (clues.known?.sign) return decided(clues.known.sign, 'habit', `${clues.known.bank} writes it so`);
  // An account and a card may share a plain header, so other files count only if these rows do not speak against them.
  const settled = fromSiblings(clues, 'sign');
  const contrary = isLopsided(signs) && (settled === 'out-negative') === signs.positive > signs.negative;
  if (settled && !contrary) return decided(settled, 'habit', 'other files of this layout have it so');
  return own ?? OPEN;
}

/** Named debit and credit columns, and flags, leave nothing to decide. */
function statesDirection({ roles, clues, amounts }: RowReader): boolean {
  const column = (number: number | null | undefined) => clues.columns[(number ?? 0) - 1];
  if (roles.direction)
    return roles.direction === roles.balance || !isDoubtfulPair(column(roles.direction)?.values ?? []);
  if (roles.amount) return amounts.flagged;
  const chosen = clues.choices.columns?.debit ?? clues.choices.columns?.credit;
  return Boolean(chosen) || [roles.debit, roles.credit].some((side) => column(side)?.role);
}

function isLopsided({ positive, negative }: SignClues): boolean {
  return positive + negative >= 3 && Math.max(positive, negative) >= 2 * Math.min(positive, negative);
}

function votes({ fits }: SignClues, sign: Sign): number {
  return fits[sign].moneyIn + fits[sign].moneyOut;
}

/** This is the usual account. It is in doubt only if the negative rows may all be payments and refunds to a card. */
function whenMostlyNegative(signs: SignClues): Decision<Sign> | undefined {
  const { negative, positive, cardPayments, card, fits } = signs;
  const [usual, flipped] = [votes(signs, 'out-negative'), votes(signs, 'out-positive')];
  if (card && cardPayments.negative > cardPayments.positive && usual < negative / 2) return undefined;
  if (cardPayments.positive > 0 || usual > 2 * flipped) return decided('out-negative', 'proof', WORDS_FIT);
  const paidIn = cardPayments.negative + signs.barePayments + fits['out-positive'].moneyIn;
  if ((card || cardPayments.negative > 0 || positive === 0) && Math.round(paidIn) >= negative)
    return undefined;
  if (card && (negative < 2 || (flipped > usual && !isLopsided(signs)))) return undefined;
  return decided(
    'out-negative',
    isLopsided(signs) ? 'proof' : 'habit',
    'most rows are spending, and most amounts are negative',
  );
}

/** This is a card that prints charges as positive, or an account that mostly takes money in. */
function whenMostlyPositive(signs: SignClues): Decision<Sign> | undefined {
  const { negative, positive, cardPayments, card, fits, balance } = signs;
  const [usual, flipped] = [votes(signs, 'out-negative'), votes(signs, 'out-positive')];
  const income = fits['out-negative'].moneyIn + cardPayments.positive;
  const even = negative > 0 && positive <= 2 * negative;
  if (cardPayments.negative > 0 && income * 3 < positive) {
    const payment = 'this is a card, and the payment to it is negative';
    return positive > negative || card ? decided('out-positive', 'proof', payment) : undefined;
  }
  if (signs.cardRowsNegative) return decided('out-negative', 'habit', 'the purchases by card are');
  // One `credit` or `interest` among many purchases does not make a card an account.
  const vouched =
    income * 2 > positive ||
    (!card && (balance === 'with' || even || (negative > 0 && income * 3 >= positive)));
  if (usual + cardPayments.positive > 2 * flipped && vouched)
    return decided('out-negative', 'proof', WORDS_FIT);
  const { moneyIn, moneyOut } = fits['out-positive'];
  const purchases = (moneyIn > 0 && moneyOut > 0) || (moneyOut > 1 && moneyOut * 2 > positive);
  if (purchases && usual === 0 && balance !== 'with') return decided('out-positive', 'proof', WORDS_FIT);
  if (card) {
    const spendsPositive =
      (isLopsided(signs) && income * 4 <= positive + flipped) || (flipped > 1 && usual === 0);
    return spendsPositive
      ? decided('out-positive', 'habit', `this is a card (${card}), and most amounts are`)
      : undefined;
  }
  if (flipped > usual) return undefined;
  if (balance === 'with') return decided('out-negative', 'habit', 'the balance moves with the amounts');
  return even || signs.explicitPlus ? decided('out-negative', 'habit', 'nothing suggests a card') : undefined;
}
