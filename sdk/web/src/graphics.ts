import type { CoreMemory } from "./memory";
import { batchLayout, Renderer, vertexLayout } from "./renderer";

/** Where the core draws. */
export interface Surface {
  readonly gl: WebGLRenderingContext;
  /** The context of a spare canvas, on which glyphs are rasterised. */
  readonly scratch: CanvasRenderingContext2D;
}

const bytesPerPixel = 4;

/** The host's half of stage.Device, and the call that draws a frame. */
export function graphicsImports(surface: Surface, memory: CoreMemory) {
  const renderer = new Renderer(surface.gl);
  const scratch = surface.scratch;
  const setFont = (size: number, bold: number) => {
    scratch.font = `${bold ? "bold" : "normal"} ${size}px system-ui, sans-serif`;
  };
  const pixelsAt = (address: number, width: number, height: number) =>
    memory.bytes(address, width * height * bytesPerPixel);

  return {
    newTexture: (width: number, height: number, pixels: number) =>
      renderer.newTexture(width, height, pixels === 0 ? null : pixelsAt(pixels, width, height)),

    writePixels(texture: number, x: number, y: number, width: number, height: number, pixels: number) {
      renderer.writePixels(texture, x, y, width, height, pixelsAt(pixels, width, height));
    },

    measureText(text: number, length: number, size: number, bold: number) {
      setFont(size, bold);
      return scratch.measureText(memory.text(text, length)).width;
    },

    writeText(
      texture: number,
      x: number,
      y: number,
      width: number,
      height: number,
      penX: number,
      penY: number,
      text: number,
      length: number,
      size: number,
      bold: number,
    ) {
      // Resizing clears the canvas and resets its font and colour.
      scratch.canvas.width = width;
      scratch.canvas.height = height;
      setFont(size, bold);
      scratch.fillStyle = "#fff";
      scratch.fillText(memory.text(text, length), penX, penY);
      renderer.writeCanvas(texture, x, y, scratch.canvas);
    },

    clear: renderer.clear.bind(renderer),

    draw(vertices: number, vertexCount: number, batches: number, batchCount: number) {
      renderer.draw(
        memory.bytes(vertices, vertexCount * vertexLayout.size),
        new DataView(memory.view().buffer, batches, batchCount * batchLayout.size),
      );
    },
  };
}
