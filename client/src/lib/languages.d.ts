/** Made by `client/languages.ts`: for each language, what loads its messages, folder by folder. */
declare module "virtual:languages" {
  export type Catalogues = Record<string, Record<string, string>>;
  const loaders: Record<string, () => Promise<{ default: Catalogues }>>;
  export default loaders;
}
