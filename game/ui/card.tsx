import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from './icon.tsx';

/** A page's heading. It takes focus when it mounts, so that keyboard navigation and screen readers start there. */
export function Heading({ children }: { children: ComponentChildren }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (!(document.activeElement instanceof HTMLInputElement))
      heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}

interface DialogProps {
  title: string;
  /** Controls shown beside the title. */
  tools?: ComponentChildren;
  close: () => void;
  children: ComponentChildren;
}

/** A modal dialog. The browser traps focus inside it, and restores focus when it closes. */
export function Dialog({ title, tools, close, children }: DialogProps): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current as HTMLDialogElement;
    dialog.showModal();
    return () => dialog.close();
  }, []);
  return (
    <dialog class="card paper" ref={ref} aria-label={title} onClose={() => ref.current && close()}>
      <header>
        <Heading>{title}</Heading>
        {tools}
        <button class="round" aria-label="Close" onClick={close}>
          <Icon name="close" />
        </button>
      </header>
      <div class="body">{children}</div>
    </dialog>
  );
}
