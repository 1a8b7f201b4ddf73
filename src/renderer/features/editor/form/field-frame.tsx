import type { ReactNode } from 'react';
import field from '../../../ui/field.module.css';

/** Help from the schema, where `backticks` mark code. */
export function Help({ text }: { text: string }) {
  return text.split('`').map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}

interface FieldFrameProps {
  label: string;
  hideLabel?: boolean;
  help?: string;
  error?: string;
  children: ReactNode;
}

/** A label, help and a problem around a control that names itself to screen readers. */
export function FieldFrame({ label, hideLabel, help, error, children }: FieldFrameProps) {
  return (
    <div className={field.field}>
      {!hideLabel && <span className={field.label}>{label}</span>}
      {children}
      {help && !hideLabel && (
        <span className={field.description}>
          <Help text={help} />
        </span>
      )}
      {error && <output className={field.error}>{error}</output>}
    </div>
  );
}
