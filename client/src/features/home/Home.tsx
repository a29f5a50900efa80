import { Board, START } from "../../board";
import { Page } from "../../ui";

export default function Home() {
  return (
    <Page title="barpoint" hideTitle narrow>
      <Board position={START} />
    </Page>
  );
}
