declare module "subset-font" {
  export default function subsetFont(
    font: Buffer,
    characters: string,
    options: { targetFormat: "sfnt" | "woff" | "woff2"; preserveNameIds: number[] },
  ): Promise<Buffer>;
}
