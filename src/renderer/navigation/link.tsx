import type { ComponentProps } from 'react';
import styles from './link.module.css';
import { navigate } from './navigate.ts';
import { type Route, toHash } from './routes.ts';

export function Link({ to, children, ...props }: ComponentProps<'a'> & { to: Route }) {
  return (
    <a
      className={styles.link}
      {...props}
      href={toHash(to)}
      onClick={(event) => {
        event.preventDefault();
        navigate(to);
      }}
    >
      {children}
    </a>
  );
}
