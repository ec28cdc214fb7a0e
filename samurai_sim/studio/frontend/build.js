// Bundles src/ into ../static/. With --check it writes nothing, and fails if what is committed is stale.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import { build } from "esbuild";

const shared = { bundle: true, write: false, outdir: "../static", target: "es2022", minify: true, lineLimit: 160 };
const builds = await Promise.all([
  build({ ...shared, entryPoints: ["src/app.js", "src/widget.js"], format: "esm" }),
  build({ ...shared, entryPoints: ["src/page.js"].filter(existsSync), format: "iife" }),
  build({ ...shared, entryPoints: ["src/studio.css", "src/index.html"], loader: { ".html": "copy" } }),
]);

for (const { path, text } of builds.flatMap((result) => result.outputFiles)) {
  if (!process.argv.includes("--check")) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, "utf8").replaceAll("\r\n", "\n") !== text) {
    console.error(`${relative(".", path)} is stale. Run "npm run build", and commit it.`);
    process.exitCode = 1;
  }
}
