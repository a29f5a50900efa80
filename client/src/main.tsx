import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import { render } from "preact";
import { App } from "./shell/App";
import { closeLayersOnEscapeAndBack } from "./ui/layers";
import { ignoreStrayTaps } from "./ui/strayTaps";

ignoreStrayTaps();
closeLayersOnEscapeAndBack();
render(<App />, document.getElementById("app") as HTMLElement);
