import { type RefObject, useEffect, useRef } from "react";
import { useLocation } from "wouter";
import { recall, remember } from "../api/visit.ts";

/** As after a real page load: the keyboard starts at the new content, and Back returns to the place that was left. */
export function useArrival(main: RefObject<HTMLElement | null>): void {
  const [path] = useLocation();
  const lastPath = useRef(path);
  useEffect(() => {
    const notePlace = ({ target }: MouseEvent): void => {
      if (target instanceof Element && target.closest("a")) remember("scroll", String(scrollY));
    };
    addEventListener("click", notePlace, true);
    return () => removeEventListener("click", notePlace, true);
  }, []);
  useEffect(() => {
    if (lastPath.current === path) return;
    lastPath.current = path;
    main.current?.focus({ preventScroll: true });
    const top = Number(recall("scroll"));
    scrollTo(0, top);
    if (top === 0) return;
    // The page grows as its data arrives, and is followed until the reader takes over.
    const growth = new ResizeObserver(() => (Math.abs(scrollY - top) < 1 ? growth.disconnect() : scrollTo(0, top)));
    growth.observe(document.body);
    const leaving = new AbortController();
    for (const input of ["wheel", "keydown", "pointerdown"])
      addEventListener(input, () => growth.disconnect(), { signal: leaving.signal });
    return () => {
      leaving.abort();
      growth.disconnect();
    };
  }, [path, main]);
}
