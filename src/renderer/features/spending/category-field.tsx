import { useQuery } from '../../api/use-query.ts';
import { ComboBox } from '../../ui/select.tsx';

export const useCategories = (slug: string) =>
  useQuery('spending.categories', { slug }, ['tables.changed']).data ?? [];

/** "groceries" is the category Groceries, and not a second one. */
export const asCategory = (typed: string, categories: readonly string[]) =>
  categories.find((known) => known.toLowerCase() === typed.trim().toLowerCase()) ?? typed.trim();

interface CategoryFieldProps {
  categories: readonly string[];
  description?: string;
  value: string;
  onChange: (text: string) => void;
}

export function CategoryField({ categories, ...props }: CategoryFieldProps) {
  return (
    <ComboBox
      label="Category"
      placeholder="Choose one, or type a new one"
      suggestions={categories}
      {...props}
    />
  );
}
