import type { ComponentType } from "preact";

export interface PageProps {
  params: Record<string, string>;
  query: Record<string, string>;
}

export type PageLoader = () => Promise<{ default: ComponentType<PageProps> }>;

/** What a feature's `routes.ts` exports: patterns such as "/learn/:lesson", and their pages. */
export type Routes = Record<string, PageLoader>;
