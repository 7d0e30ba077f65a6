import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Icon } from './icon.tsx';

/** Fallback for insecure origins, such as a LAN address, which have no `navigator.clipboard`. */
function copyBySelecting(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return copied;
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelecting(text);
  }
}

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
      onClick={() => void copy(text()).then((done) => setStatus(done ? 'Copied' : 'Could not copy'))}
    >
      <Icon name={status === 'Copied' ? 'check' : 'copy'} />
      <span aria-live="polite">{status ?? label}</span>
    </button>
  );
}
