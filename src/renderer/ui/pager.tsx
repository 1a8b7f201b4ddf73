import { ChevronLeft, ChevronRight } from 'lucide-react';
import { IconButton } from './button.tsx';
import { formatCount } from './format.ts';
import { Row } from './layout.tsx';

interface PagerProps {
  /** How many items come before this page. */
  offset: number;
  pageSize: number;
  shown: number;
  hasMore: boolean;
  total?: number;
  onChange: (offset: number) => void;
}

/** Shows nothing while one page holds everything. */
export function Pager({ offset, pageSize, shown, hasMore, total, onChange }: PagerProps) {
  if (offset === 0 && !hasMore) return null;
  return (
    <Row gap={1}>
      <span className="muted figures">
        {shown > 0 && `${formatCount(offset + 1)}–${formatCount(offset + shown)}`}
        {total !== undefined && ` of ${formatCount(total)}`}
      </span>
      <IconButton
        icon={ChevronLeft}
        label="Previous page"
        isDisabled={offset === 0}
        onPress={() => onChange(Math.max(0, offset - pageSize))}
      />
      <IconButton
        icon={ChevronRight}
        label="Next page"
        isDisabled={!hasMore}
        onPress={() => onChange(offset + pageSize)}
      />
    </Row>
  );
}
