import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { useLocation } from "wouter";
import { useSignal } from "../api/signal.ts";
import { theme } from "../shell/theme.tsx";
import { pathTo } from "../ui/links.tsx";

export interface Cell {
  id: string;
  name: string;
  describe: () => string;
}

const IDEAL_HEIGHT = 150;
const [MIN_PITCH, MAX_PITCH] = [4, 20];

/** One square for each cluster, on a canvas, since thousands of elements would make every update slow. */
export function CellGrid({ cells, label }: { cells: Cell[]; label: string }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [, navigate] = useLocation();
  const [width, setWidth] = useState(300);
  // Kept by cluster id, so that the selection does not jump when clusters change group.
  const [chosenId, setChosenId] = useState<string | null>(null);
  const colours = useSignal(theme);
  const total = cells.length;
  const pitch = Math.min(Math.max(Math.floor(Math.sqrt((width * IDEAL_HEIGHT) / total)), MIN_PITCH), MAX_PITCH);
  const across = Math.max(Math.floor(width / pitch), 1);
  const height = Math.ceil(total / across) * pitch;
  const chosen = cells.findIndex(({ id }) => id === chosenId);

  useEffect(() => {
    const watcher = new ResizeObserver(([entry]) => setWidth(Math.max(Math.floor(entry?.contentRect.width ?? 0), 1)));
    if (canvas.current) watcher.observe(canvas.current);
    return () => watcher.disconnect();
  }, []);

  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    pen.canvas.width = width * devicePixelRatio;
    pen.canvas.height = height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.fillStyle = getComputedStyle(pen.canvas).color;
    const side = pitch - (pitch > 10 ? 2 : 1);
    for (let index = 0; index < total; index++)
      pen.fillRect((index % across) * pitch, Math.floor(index / across) * pitch, side, side);
  }, [total, width, height, pitch, across, colours]);

  function cellUnder({ nativeEvent: { offsetX, offsetY } }: MouseEvent): Cell | undefined {
    const column = Math.floor(offsetX / pitch);
    return column < across ? cells[Math.floor(offsetY / pitch) * across + column] : undefined;
  }

  function open(cell: Cell | undefined): void {
    if (cell) navigate(pathTo("clusters", cell.id));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter") return open(cells[chosen]);
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across, Home: -total, End: total }[
      event.key
    ];
    if (step === undefined) return;
    event.preventDefault();
    setChosenId(cells[Math.min(Math.max(chosen + step, 0), total - 1)]?.id ?? null);
  }

  return (
    <div className="cells">
      <canvas
        ref={canvas}
        role="application"
        aria-label={`${label}. Move with the arrow keys, and open one with Enter.`}
        tabIndex={0}
        style={{ height }}
        onFocus={() => chosen < 0 && setChosenId(cells[0]?.id ?? null)}
        onKeyDown={onKeyDown}
        onMouseMove={(event) => setChosenId(cellUnder(event)?.id ?? null)}
        onMouseLeave={() => setChosenId(null)}
        onClick={(event) => open(cellUnder(event))}
      />
      {chosen >= 0 && (
        <span
          className="cursor"
          style={{
            left: (chosen % across) * pitch,
            top: Math.floor(chosen / across) * pitch,
            width: pitch - 1,
            height: pitch - 1,
          }}
        />
      )}
      <p className="muted" aria-live="polite">
        {cells[chosen]?.describe() ?? "One square is one cluster."}
      </p>
    </div>
  );
}
