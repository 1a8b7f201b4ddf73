import type { Sign } from '../../../../../shared/bank-reading.ts';
import { type Chain, holds } from '../rows/balances.ts';
import type { Entry, RowReader } from '../rows/entries.ts';
import { type Decision, fromSiblings } from '../table/clues.ts';
import { withRole } from '../table/columns.ts';
import { count } from '../tally.ts';
import { isDoubtfulPair, readFlags } from '../words/directions.ts';
import { gatherSignClues, type SignClues } from './sign-clues.ts';

const SAYS: Record<Sign, string> = {
  'out-negative': 'Money out is negative',
  'out-positive': 'Money out is positive',
};
const FEW_ROWS = 6;
const FEW_REFUNDS = 4;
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
  if (rows.length === 0 || statesDirection(reader))
    return seemsSwapped(rows, chains) ? OPEN : { value: 'out-negative', basis: 'habit' };
  const lettered = byInitials(reader);
  if (lettered) return lettered;
  const signs = gatherSignClues(rows, reader, chains);
  const own = (clues.known?.sign ? undefined : whenWordsAgree(signs)) ?? byMajority(signs);
  if (own?.basis === 'proof') return own.value === (clues.known?.sign ?? own.value) ? own : OPEN;
  if (clues.known?.sign) return decided(clues.known.sign, 'habit', `${clues.known.bank} writes it so`);
  // An account and a card may share a plain header, so other files count only if these rows do not speak against them.
  const settled = fromSiblings(clues, 'sign');
  const lean = isLopsided(signs)
    ? signs.positive - signs.negative
    : signs.shops.positive - signs.shops.negative;
  const contrary = settled === 'out-negative' ? lean > 0 : lean < 0;
  if (settled && !contrary) return decided(settled, 'habit', 'other files of this layout have it so');
  // Under names that are not known, money in may as well stand before money out.
  const unknownPair = !reader.roles.amount && clues.table.headers.length > 0 && !signs.balance;
  return unknownPair && own?.basis === 'habit' ? OPEN : (own ?? OPEN);
}

/** Named debit and credit columns, flags and net amounts leave nothing to decide. */
export function statesDirection({ roles, clues, amounts }: RowReader): boolean {
  const column = (number: number | null | undefined) => clues.columns[(number ?? 0) - 1];
  if (roles.direction)
    return roles.direction === roles.balance || !isDoubtfulPair(column(roles.direction)?.values ?? []);
  // What is left after a fee is a seller's takings, though the rows name the buyers' cards.
  const isNet =
    /\bnet(?:to)?\b/i.test(column(roles.amount)?.header ?? '') && withRole(clues.columns, 'fee').length > 0;
  if (roles.amount) return amounts.flagged || isNet;
  const chosen = clues.choices.columns?.debit ?? clues.choices.columns?.credit;
  return (
    Boolean(chosen) ||
    [roles.debit, roles.credit].some((side) =>
      ['debit', 'credit', 'payment'].includes(column(side)?.role ?? ''),
    )
  );
}

/** `A` and `B` are read as in and out, and a header such as `Af/Bij` says whether that is so. */
function byInitials({ roles, clues }: RowReader): Decision<Sign> | undefined {
  const word = /\bb\p{L}+/iu.exec(clues.columns[(roles.direction ?? 0) - 1]?.header ?? '')?.[0];
  const direction = word && readFlags([word])?.get(word);
  if (!direction) return undefined;
  return decided(direction < 0 ? 'out-negative' : 'out-positive', 'proof', `B stands for ${word}`);
}

/** A balance that falls with credits is a card's debt, but a card has few credits: the bank may have swapped the names. */
function seemsSwapped(rows: Entry[], chains: Chain[]): boolean {
  const credits = count(rows, ({ amount }) => amount > 0n);
  return (
    credits > 1 && credits * 3 >= rows.length * 2 && chains.every((chain) => holds(chain) && chain.sense < 0n)
  );
}

function isLopsided({ positive, negative }: SignClues): boolean {
  return positive + negative >= 3 && Math.max(positive, negative) >= 2 * Math.min(positive, negative);
}

/** Two rows against one are too few to outweigh a doubt, unless the one is the largest, as a payment to a card is. */
function isClear(signs: SignClues): boolean {
  const { positive, negative, largestIsPositive } = signs;
  if (positive !== negative && largestIsPositive === positive < negative) return true;
  return isLopsided(signs) && Math.max(positive, negative) > 2;
}

function votes({ fits }: SignClues, sign: Sign): number {
  return fits[sign].moneyIn + fits[sign].moneyOut;
}

/** Most rows say which way they go, some each way, and none against the rest. */
function whenWordsAgree(signs: SignClues): Decision<Sign> | undefined {
  const rows = signs.positive + signs.negative;
  const all = votes(signs, 'out-negative') + votes(signs, 'out-positive');
  const agreed = OPEN.rivals!.find((sign) => {
    const { moneyIn, moneyOut } = signs.fits[sign];
    return moneyIn > 0 && moneyOut > 0 && moneyIn + moneyOut === all && all > 2 && all * 3 >= rows * 2;
  });
  return agreed && decided(agreed, 'proof', WORDS_FIT);
}

function byMajority(signs: SignClues): Decision<Sign> | undefined {
  const usual = signs.negative > signs.positive ? whenMostlyNegative(signs) : whenMostlyPositive(signs);
  return usual?.value === 'out-negative' && mayBeDebt(signs) ? undefined : usual;
}

/** Nothing speaks of an account, and the rows would do as well for a loan, or a card's purchases and a few credits. */
function mayBeDebt(signs: SignClues): boolean {
  const { positive, negative, cardPayments, barePayments, shops } = signs;
  if (signs.loan) return true;
  const spoken = votes(signs, 'out-negative') + cardPayments.positive > 0;
  if (spoken || signs.accountBusiness || signs.explicitPlus || signs.cardRowsNegative) return false;
  const refunds = negative - cardPayments.negative - barePayments.negative;
  if (positive === 0) return cardPayments.negative > 0 && refunds * 2 <= FEW_REFUNDS;
  const isSpending = shops.negative > 0 && cardPayments.negative === 0 && positive <= refunds;
  const isSaving = signs.balance === 'with' && positive > 2 && positive >= 2 * signs.positiveTexts;
  if (signs.mayBePay || (shops.positive === 0 && (isSpending || isSaving))) return false;
  return refunds <= FEW_REFUNDS && (positive >= refunds || shops.positive > shops.negative);
}

/** This is the usual account. It is in doubt only if the negative rows may all be payments and refunds to a card. */
function whenMostlyNegative(signs: SignClues): Decision<Sign> | undefined {
  const { negative, positive, cardPayments, card, fits } = signs;
  const [usual, flipped] = [votes(signs, 'out-negative'), votes(signs, 'out-positive')];
  const mayBeCard = card ? usual < negative / 2 : usual === 0 && positive > 1 && negative <= 3 * positive;
  if (mayBeCard && cardPayments.negative > cardPayments.positive) return undefined;
  if (cardPayments.positive > 0 || usual > 2 * flipped) return decided('out-negative', 'proof', WORDS_FIT);
  const paidIn = cardPayments.negative + signs.barePayments.negative + fits['out-positive'].moneyIn;
  if ((card || cardPayments.negative > 0 || positive === 0) && Math.round(paidIn) >= negative)
    return undefined;
  if (card && negative < 2) return undefined;
  const isContested = card
    ? flipped >= usual + signs.barePayments.positive
    : fits['out-positive'].moneyIn > usual;
  if (isContested && positive > 0 && !isClear(signs)) return undefined;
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
  const { shops, barePayments } = signs;
  // Payments and purchases with one sign: what tells them apart was not understood.
  if (card && negative === 0 && cardPayments.positive > 0) return undefined;
  if (card && barePayments.positive > barePayments.negative && positive <= 3 * negative) return undefined;
  if (
    shops.positive > Math.max(1, shops.negative) &&
    shops.positive * 4 >= positive &&
    income * 3 < positive
  ) {
    // A supplier's account is paid by shops too, but it has many bills of its own.
    // A few refunds to an account, with its balance rising, look the same.
    const mayBeAccount =
      signs.explicitPlus ||
      signs.mayBePay ||
      (balance === 'with' && (positive <= FEW_ROWS || !signs.mayBePaidOff));
    const isCard = card ? isClear(signs) : negative > 0 && positive >= 3 * negative && !mayBeAccount;
    const basis = shops.positive > 2 && barePayments.negative > 0 ? 'proof' : 'habit';
    if (isCard) return decided('out-positive', basis, 'most amounts are, and they name shops');
    if (!card && flipped === 0) return undefined;
  }
  // One `credit` or `interest` among many purchases does not make a card an account.
  const vouched =
    income * 2 > positive ||
    (!card &&
      ((balance === 'with' && (signs.positiveTexts <= 3 || income * 4 > positive)) ||
        even ||
        (negative > 0 && income * 3 >= positive)));
  if (usual + cardPayments.positive > 2 * flipped && vouched)
    return decided('out-negative', 'proof', WORDS_FIT);
  const { moneyIn, moneyOut } = fits['out-positive'];
  // A shop's takings and a club's dues are also called sales and fees, but their bills are not called refunds.
  const mayBeTakings = !card && negative > moneyIn + barePayments.negative;
  const purchases =
    (moneyIn > 0 && moneyOut > 0) || (moneyOut > 1 && moneyOut * 2 > positive && !mayBeTakings);
  if (purchases && usual === 0 && balance !== 'with') return decided('out-positive', 'proof', WORDS_FIT);
  if (card) {
    const spendsPositive =
      (isClear(signs) && income * 4 <= positive + flipped) || (flipped > 1 && usual === 0);
    return spendsPositive
      ? decided('out-positive', 'habit', `this is a card (${card}), and most amounts are`)
      : undefined;
  }
  if (flipped > usual) return undefined;
  // A card's debt also rises with its positive amounts.
  const mayBePurchases = signs.positiveTexts > 3 || (negative === 0 && shops.positive > 0);
  if (mayBePurchases && !even && income === 0 && !signs.explicitPlus) return undefined;
  if (balance === 'with') return decided('out-negative', 'habit', 'the balance moves with the amounts');
  return even || signs.explicitPlus ? decided('out-negative', 'habit', 'nothing suggests a card') : undefined;
}
