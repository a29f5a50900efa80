import { profilePath } from "../../domain/match/stakes";

export function PlayerLink({ name }: { name: string }) {
  return (
    <a href={profilePath(name)}>
      <bdi>{name}</bdi>
    </a>
  );
}
