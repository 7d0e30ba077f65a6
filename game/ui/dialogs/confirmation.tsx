import type { JSX } from 'preact';
import { useAppState } from '../app-state.ts';
import { Dialog } from '../card.tsx';

export function Confirmation(): JSX.Element | null {
  const { question } = useAppState();
  if (!question.value) return null;
  const { title, detail, yes, act } = question.value;
  const close = (): void => void (question.value = null);
  function goAhead(): void {
    close();
    act();
  }
  return (
    <Dialog key={title} title={title} close={close}>
      <div class="question">
        <p>{detail}</p>
        <div class="row">
          <button onClick={close}>Cancel</button>
          <button class="main" onClick={goAhead}>
            {yes}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
