let timer: ReturnType<typeof setInterval> | undefined;

onmessage = ({ data: periodMs }: MessageEvent<number | null>): void => {
  clearInterval(timer);
  if (periodMs !== null) timer = setInterval(() => postMessage(null), periodMs);
};
