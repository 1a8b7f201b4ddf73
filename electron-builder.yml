# Package on each target platform: the native modules are those that npm installed for it.
appId: app.tarn.desktop
productName: Tarn
copyright: Copyright © The Tarn contributors
icon: resources/icons/icon.png
artifactName: tarn-${version}-${os}-${arch}.${ext}

# The native modules are Node-API builds, which serve Node and Electron alike.
npmRebuild: false
# Worker threads and native libraries need real files.
asar: false

files:
  - out
  - resources
  - LICENSE
  - '!node_modules/node-{bin-darwin,darwin,linux,win}-*{,/**}'
  - '!node_modules/better-sqlite3/{deps,src}{,/**}'
  - '!node_modules/parquet-wasm/{bundler,esm}{,/**}'
  - '!**/*.{map,d.ts,d.mts,d.cts}'

mac:
  target: dmg
  category: public.app-category.finance
win:
  target: nsis
linux:
  target: AppImage
  executableName: tarn-desktop
  category: Office
