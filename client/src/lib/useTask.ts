import { useRef, useState } from "preact/hooks";

/** Runs one request at a time, so that a double tap asks once, and keeps its error. */
export function useTask() {
  const running = useRef(false);
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  async function run(task: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await task();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: error as Error });
    }
    running.current = false;
  }
  return { ...state, run };
}
