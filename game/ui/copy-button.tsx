import copy from 'copy-text-to-clipboard';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Icon } from './icon.tsx';

/** It copies by selecting the text, since a page on plain HTTP, as on a LAN, has no `navigator.clipboard`. */
export function CopyButton({ label, text }: { label: string; text: () => string }): JSX.Element {
  const [status, setStatus] = useState<string | null>(null);
  useEffect(() => {
    if (!status) return;
    const timer = setTimeout(() => setStatus(null), 2000);
    return () => clearTimeout(timer);
  }, [status]);
  return (
    <button
      aria-label={label}
      // Outside an open dialog, nothing can be selected.
      onClick={({ currentTarget }) =>
        setStatus(
          copy(text(), { target: currentTarget.closest('dialog') ?? document.body })
            ? 'Copied'
            : 'Could not copy',
        )
      }
    >
      <Icon name={status === 'Copied' ? 'check' : 'copy'} />
      <span aria-live="polite">{status ?? label}</span>
    </button>
  );
}
