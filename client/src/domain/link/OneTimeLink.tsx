import { useEffect } from "preact/hooks";
import { useLoad } from "../../lib/useLoad";
import { Problem, Spinner } from "../../ui";
import { SharedLink } from "./SharedLink";

interface Props {
  /** Asks the server for the link, once. */
  make: () => Promise<{ path: string; seconds: number }>;
  describe: (minutes: number) => string;
  onExpired: () => void;
}

/** A link for another device that works once, and only for a while. */
export function OneTimeLink({ make, describe, onExpired }: Props) {
  const { data, error, reload } = useLoad(make, []);
  useEffect(() => {
    if (!data) return;
    const timer = setTimeout(onExpired, 1000 * data.seconds);
    return () => clearTimeout(timer);
  }, [data]);
  if (error) return <Problem error={error} onRetry={reload} />;
  if (!data) return <Spinner />;
  return (
    <>
      <p>{describe(data.seconds / 60)}</p>
      <SharedLink path={data.path} />
    </>
  );
}
