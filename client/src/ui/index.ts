export { BoardPage } from "./BoardPage";
export { confirmed } from "./confirmed";
export { Button, Choice, Problem, Spinner, Switch } from "./controls";
export { copyText } from "./copy";
export { Dialog } from "./Dialog";
export { askingFirst } from "./discarding";
export { useLayer } from "./layers";
export { announce, Overlays, openOverlay, toast } from "./overlays";
export { Page, useTitle, waiting } from "./Page";
