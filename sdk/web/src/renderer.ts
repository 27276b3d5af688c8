import { Attribute, linkProgram } from "./shader";

// The layouts of stage.Vertex and stage.Batch, in bytes, and stage.MaxBatchQuads.
export const vertexLayout = { size: 20, position: 0, source: 8, color: 16 } as const;
export const batchLayout = { size: 8, texture: 0, quads: 4 } as const;
const maxBatchQuads = 16384;

const verticesPerQuad = 4;
const quadTriangles = [0, 1, 2, 0, 2, 3];

/** Draws the core's draw lists with WebGL 1. All colours have premultiplied alpha. */
export class Renderer {
  private readonly textures: WebGLTexture[] = [];
  private readonly screenUniform: WebGLUniformLocation | null;

  constructor(private readonly gl: WebGLRenderingContext) {
    const program = linkProgram(gl);
    gl.useProgram(program);
    this.screenUniform = gl.getUniformLocation(program, "screen");
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, quadIndices(), gl.STATIC_DRAW);
    for (const location of Object.values(Attribute)) {
      gl.enableVertexAttribArray(location);
    }
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  newTexture(width: number, height: number, pixels: Uint8Array | null): number {
    const gl = this.gl;
    const limit: number = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    if (Math.max(width, height) > limit) {
      throw new Error(`a texture of ${width}x${height} is over this device's limit of ${limit}; split it`);
    }
    const handle = this.textures.push(gl.createTexture()) - 1;
    this.bind(handle);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    // With these settings WebGL 1 takes sizes that are not powers of two.
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return handle;
  }

  writePixels(
    texture: number,
    x: number,
    y: number,
    width: number,
    height: number,
    pixels: Uint8Array,
  ): void {
    const gl = this.gl;
    this.bind(texture);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  }

  writeCanvas(texture: number, x: number, y: number, canvas: HTMLCanvasElement): void {
    const gl = this.gl;
    this.bind(texture);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  }

  /** Starts a frame. The channels run from 0 to 1. */
  clear(red: number, green: number, blue: number): void {
    const gl = this.gl;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.uniform2f(this.screenUniform, gl.canvas.width, gl.canvas.height);
    gl.clearColor(red, green, blue, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  draw(vertices: Uint8Array, batches: DataView): void {
    const gl = this.gl;
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
    let start = 0;
    for (let batch = 0; batch < batches.byteLength; batch += batchLayout.size) {
      const quads = batches.getUint32(batch + batchLayout.quads, true);
      this.bind(batches.getUint32(batch + batchLayout.texture, true));
      // Pointing the attributes at the batch lets every batch use the same 16-bit indices.
      const { size, position, source, color } = vertexLayout;
      gl.vertexAttribPointer(Attribute.position, 2, gl.FLOAT, false, size, start + position);
      gl.vertexAttribPointer(Attribute.source, 2, gl.FLOAT, false, size, start + source);
      gl.vertexAttribPointer(Attribute.color, 4, gl.UNSIGNED_BYTE, true, size, start + color);
      gl.drawElements(gl.TRIANGLES, quads * quadTriangles.length, gl.UNSIGNED_SHORT, 0);
      start += quads * verticesPerQuad * size;
    }
  }

  private bind(texture: number): void {
    this.gl.bindTexture(this.gl.TEXTURE_2D, this.textures[texture] ?? null);
  }
}

function quadIndices(): Uint16Array {
  const indices = new Uint16Array(maxBatchQuads * quadTriangles.length);
  let next = 0;
  for (let quad = 0; quad < maxBatchQuads; quad++) {
    for (const corner of quadTriangles) {
      indices[next++] = quad * verticesPerQuad + corner;
    }
  }
  return indices;
}
