import { Download } from "lucide-preact";
import { download } from "../../lib/download";
import { useTask } from "../../lib/useTask";
import { Problem } from "../../ui";
import { fetchFile } from "../../wire/api";

interface Props {
  href: string;
  class?: string;
  children: string;
}

/** It fetches the file itself, since a browser would not say why the server refused it. */
export function DownloadLink({ href, class: look, children }: Props) {
  const { busy, error, run } = useTask();
  function save(click: Event): void {
    click.preventDefault();
    run(() => fetchFile(href).then((file) => download(file, file.name)));
  }
  return (
    <>
      <a href={href} class={look} download aria-busy={busy} onClick={save}>
        {busy ? <span class="spinner" /> : <Download aria-hidden />}
        {children}
      </a>
      {error && <Problem error={error} />}
    </>
  );
}
