import "./prose.css";

const MARKUP = /\[([^\]]+)\]\(([\w-]+)\)|`([^`]+)`|\*\*([^*]+)\*\*|\*([^*]+)\*|\d+[-–]\w+/g;

interface Props {
  text: string;
  onTerm: (term: string) => void;
}

/** The course's markup: [words](term), `notation`, **strong** and *foreign words*. */
export function Markup({ text, onTerm }: Props) {
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(MARKUP)) {
    const [whole, words, term, notation, strong, foreign] = match;
    parts.push(text.slice(end, match.index));
    end = match.index + whole.length;
    if (term) {
      const open = (event: Event) => {
        event.preventDefault();
        event.stopPropagation();
        onTerm(term);
      };
      parts.push(
        <a class="term" href={`/reference#${term}`} onClick={open}>
          {words}
        </a>,
      );
    } else if (notation) parts.push(<span class="notation">{notation}</span>);
    else if (strong) parts.push(<strong>{strong}</strong>);
    else if (foreign) parts.push(<i>{foreign}</i>);
    else parts.push(<span class="unbroken">{whole}</span>);
  }
  return <>{[...parts, text.slice(end)]}</>;
}
