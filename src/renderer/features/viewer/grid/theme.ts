import { themeQuartz } from 'ag-grid-community';

export const ROW_HEIGHT = 28;

const RULE = '1px solid var(--border)';

export const gridTheme = themeQuartz.withParams({
  accentColor: 'var(--accent)',
  backgroundColor: 'var(--bg)',
  foregroundColor: 'var(--text)',
  borderColor: 'var(--border)',
  browserColorScheme: 'inherit',
  fontFamily: 'inherit',
  fontSize: 13,
  dataFontSize: 13,
  cellHorizontalPadding: 10,
  rowHeight: ROW_HEIGHT,
  rowHoverColor: 'var(--bg-hover)',
  columnBorder: RULE,
  headerHeight: 32,
  headerBackgroundColor: 'var(--bg-subtle)',
  headerFontSize: 12,
  headerFontWeight: 500,
  headerColumnBorder: RULE,
  headerColumnResizeHandleColor: 'transparent',
  pinnedColumnBorder: '1px solid var(--border-strong)',
  pinnedRowBorder: '1px solid var(--border-strong)',
  pinnedRowBackgroundColor: 'var(--bg-subtle)',
  pinnedRowFontWeight: 600,
  wrapperBorder: false,
  wrapperBorderRadius: 0,
});
