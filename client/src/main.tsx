import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import { render } from "preact";
import { App } from "./shell/App";
import { ignoreStrayTaps } from "./ui/strayTaps";

ignoreStrayTaps();
render(<App />, document.getElementById("app") as HTMLElement);
